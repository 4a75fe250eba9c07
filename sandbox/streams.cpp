#include "sandbox/streams.hpp"

#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>

namespace sandbox {
namespace {

Fd memory_file(const char* name) {
  return Fd{check(::memfd_create(name, MFD_CLOEXEC | MFD_ALLOW_SEALING), "cannot make a file in memory")};
}

void seal(const Fd& file) {
  check(::fcntl(file.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL),
        "cannot seal input");
}

}  // namespace

Input::Input(std::string_view bytes) : file_{memory_file("input")} {
  write_all(file_, bytes);
  seal(file_);
}

Input::Input(const Fd& file) : file_{memory_file("input")} {
  copy_all(file, file_);
  seal(file_);
}

Output::Output() : file_{memory_file("output")} { check(::fchmod(file_.get(), 0222), "cannot protect output"); }

uint64_t size_of(const Fd& file) {
  struct stat status{};
  check(::fstat(file.get(), &status), "cannot measure a file");
  return static_cast<uint64_t>(status.st_size);
}

std::string read_all(const Fd& file, uint64_t at_most) {
  std::string bytes(std::min(size_of(file), at_most), '\0');
  size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t got = check(
        TEMP_FAILURE_RETRY(::pread(file.get(), bytes.data() + done, bytes.size() - done, static_cast<off_t>(done))),
        "cannot read a file");
    if (got == 0) break;
    done += static_cast<size_t>(got);
  }
  bytes.resize(done);
  return bytes;
}

void copy_all(const Fd& from, const Fd& to) {
  off_t offset = 0;
  constexpr size_t kMostPerCall = 1 << 30;
  while (true) {
    const ssize_t copied = TEMP_FAILURE_RETRY(::sendfile(to.get(), from.get(), &offset, kMostPerCall));
    if (check(copied, "cannot copy a file") == 0) return;
  }
}

std::string read_kernel_file(const Path& path) {
  std::array<char, 8192> buffer;
  const Fd file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  // A process's `status` lists the user's groups before the memory, and there can be thousands.
  std::string text;
  while (file) {
    const ssize_t size = ::read(file.get(), buffer.data(), buffer.size());
    if (size <= 0) break;
    text.append(buffer.data(), static_cast<size_t>(size));
  }
  return text;
}

}  // namespace sandbox
