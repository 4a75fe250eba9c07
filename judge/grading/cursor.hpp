#pragma once

#include <string_view>
#include <vector>

#include "judge/files/io.hpp"

namespace judge {

/// Moves through a file of any size with one small buffer.
class Cursor {
 public:
  static constexpr int kEnd = -1;

  explicit Cursor(const Fd& file) : file_{file}, size_{size_of(file)}, buffer_(std::min<Bytes>(size_, 128 * kKiB)) {}

  [[nodiscard]] Bytes position() const { return position_; }
  void seek(Bytes position) { position_ = position; }
  void advance(Bytes count = 1) { position_ += count; }

  /// Some of the bytes from here on; none only at the end.
  std::string_view window() {
    if (position_ - start_ >= filled_ && !load(position_)) return {};
    return {buffer_.data() + (position_ - start_), filled_ - (position_ - start_)};
  }

  int peek() {
    const std::string_view bytes = window();
    return bytes.empty() ? kEnd : static_cast<uint8_t>(bytes.front());
  }

  /// The byte before this one, or `kEnd` at the start.
  int previous() {
    if (position_ == 0) return kEnd;
    if (position_ - 1 - start_ >= filled_) load(position_ - 1 - std::min<Bytes>(position_ - 1, buffer_.size() / 2));
    return static_cast<uint8_t>(buffer_[position_ - 1 - start_]);
  }

  void skip_while(auto wanted) {
    for (int byte = peek(); byte != kEnd && wanted(byte); byte = peek()) advance();
  }

 private:
  bool load(Bytes from) {
    if (from >= size_) return false;
    const ssize_t got =
        TEMP_FAILURE_RETRY(::pread(file_.get(), buffer_.data(), buffer_.size(), static_cast<off_t>(from)));
    start_ = from;
    filled_ = static_cast<size_t>(sandbox::check(got, "cannot read output or answer"));
    return filled_ > 0;
  }

  const Fd& file_;
  Bytes size_;
  std::vector<char> buffer_;
  Bytes start_ = 0, filled_ = 0, position_ = 0;
};

}  // namespace judge
