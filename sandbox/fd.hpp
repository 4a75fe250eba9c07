#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace sandbox {

using Path = std::filesystem::path;

/// Throws with the operation, its object if it has one, and the error.
[[noreturn]] inline void throw_system_error(int error, std::string_view operation, std::string_view object = {}) {
  std::string what{operation};
  if (!object.empty()) what.append(" ").append(object);
  throw std::system_error{error, std::generic_category(), what};
}

/// Passes on the result of a system call, or throws with the operation, its object and errno.
template <class Result>
Result check(Result result, std::string_view operation, std::string_view object = {}) {
  if (result < 0) throw_system_error(errno, operation, object);
  return result;
}

/// The owner of a file descriptor.
class Fd {
 public:
  Fd() = default;
  explicit Fd(int raw) noexcept : raw_{raw} {}
  Fd(Fd&& from) noexcept : raw_{std::exchange(from.raw_, -1)} {}
  Fd& operator=(Fd from) noexcept {
    std::swap(raw_, from.raw_);
    return *this;
  }
  ~Fd() {
    if (raw_ >= 0) ::close(raw_);
  }

  static Fd open(const Path& path, int flags, mode_t mode = 0) {
    return Fd{check(::open(path.c_str(), flags | O_CLOEXEC, mode), "cannot open", path.native())};
  }

  [[nodiscard]] int get() const noexcept { return raw_; }
  explicit operator bool() const noexcept { return raw_ >= 0; }

  [[nodiscard]] Fd duplicate() const {
    return Fd{check(::fcntl(raw_, F_DUPFD_CLOEXEC, 0), "cannot duplicate a descriptor")};
  }

  /// A name by which this process can open the file anew.
  [[nodiscard]] Path path() const { return "/proc/self/fd/" + std::to_string(raw_); }

 private:
  int raw_ = -1;
};

struct Pipe {
  Fd reader, writer;

  static Pipe make() {
    int ends[2];  // NOLINT(modernize-avoid-c-arrays): the system call's own type
    check(::pipe2(ends, O_CLOEXEC), "cannot make a pipe");
    return {.reader = Fd{ends[0]}, .writer = Fd{ends[1]}};
  }
};

inline void write_all(const Fd& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file.get(), bytes.data(), bytes.size());
    if (written < 0 && errno == EINTR) continue;
    bytes.remove_prefix(static_cast<size_t>(check(written, "cannot write a file")));
  }
}

}  // namespace sandbox
