#pragma once

#include <functional>

#include "judge/files/io.hpp"

namespace judge {

/// Bytes that are kept for later, and may be too many for memory. Past a small amount, they go into a file without a
/// name in TMPDIR, or else in /var/tmp, since /tmp is often memory itself. Nothing is left of it when the process ends.
class Spool {
 public:
  struct Extent {
    Bytes start = 0, size = 0;
  };

  Spool() = default;
  explicit Spool(std::string bytes) : tail_{std::move(bytes)} {}

  /// What the disk does not take stays in memory, up to 64 MB. Past that, this throws the disk's std::system_error.
  Extent append(std::string_view bytes);

  [[nodiscard]] Bytes size() const { return on_disk_ + tail_.size(); }
  [[nodiscard]] bool is_in_memory() const { return on_disk_ == 0; }
  /// Gives less than was asked for only at the end.
  [[nodiscard]] std::string read(Extent extent) const;
  /// All of it, in pieces of a modest size.
  void read_in_pieces(const std::function<void(std::string_view)>& on_piece) const;

 private:
  void move_tail_to_disk();

  Fd file_;
  Bytes on_disk_ = 0;
  std::string tail_;  ///< What comes after the file's bytes.
};

/// As `write_file` does with bytes in memory.
void write_file(const Path& path, const Spool& bytes);

}  // namespace judge
