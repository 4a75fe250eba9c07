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
  void step_back() { --position_; }

  /// Some of the bytes from here on; none only at the end.
  std::string_view window() {
    if (!is_loaded(position_)) {
      const bool has_more = load(position_);
      if (!has_more) return {};
    }
    const Bytes offset = position_ - start_;
    return {buffer_.data() + offset, filled_ - offset};
  }

  int peek() {
    const std::string_view bytes = window();
    return bytes.empty() ? kEnd : static_cast<uint8_t>(bytes.front());
  }

  /// The byte before this one, or `kEnd` at the start.
  int previous() {
    if (position_ == 0) return kEnd;
    const Bytes place = position_ - 1;
    // With the byte in the middle of the buffer, the cursor can go on in either direction.
    if (!is_loaded(place)) load(place - std::min<Bytes>(place, buffer_.size() / 2));
    return static_cast<uint8_t>(buffer_[place - start_]);
  }

  void skip_while(auto wanted) {
    for (int byte = peek(); byte != kEnd && wanted(byte); byte = peek()) advance();
  }

 private:
  /// For a place before the buffer, the difference wraps around to a huge number.
  [[nodiscard]] bool is_loaded(Bytes place) const { return place - start_ < filled_; }

  /// Returns whether it got any bytes.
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
  Bytes start_ = 0;   ///< Where in the file the buffer's first byte is from.
  Bytes filled_ = 0;  ///< How many bytes the buffer holds.
  Bytes position_ = 0;
};

}  // namespace judge
