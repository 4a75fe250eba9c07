#include "judge/files/spool.hpp"

#include <unistd.h>

#include <cstdlib>
#include <tuple>

namespace judge {
namespace {

constexpr Bytes kMostSpooledInMemory = 256 * kKiB;
constexpr Bytes kMostSpooledWithoutDisk = 64 * kMiB;

Path folder_for_spools() {
  for (const char* folder : std::initializer_list<const char*>{std::getenv("TMPDIR"), "/var/tmp"})
    if (folder && ::access(folder, W_OK | X_OK) == 0) return folder;
  return "/tmp";
}

/// O_TMPFILE would need no name at all, but not every file system has it.
Fd nameless_file_in(const Path& folder) {
  std::string name = folder / "judge-spool-XXXXXX";
  Fd file{sandbox::check(::mkostemp(name.data(), O_CLOEXEC), "cannot make a file")};
  ::unlink(name.c_str());
  return file;
}

}  // namespace

Spool::Extent Spool::append(std::string_view bytes) {
  const Extent extent{.start = size(), .size = bytes.size()};
  const Bytes steps_before = tail_.size() / kMostSpooledInMemory;
  tail_ += bytes;
  // A disk that has failed is tried again only after as many bytes more.
  if (tail_.size() / kMostSpooledInMemory > steps_before) move_tail_to_disk();
  return extent;
}

void Spool::move_tail_to_disk() try {
  if (!file_) file_ = nameless_file_in(folder_for_spools());
  sandbox::check(::lseek(file_.get(), static_cast<off_t>(on_disk_), SEEK_SET), "cannot seek in a file");
  write_all(file_, tail_);
  on_disk_ += tail_.size();
  tail_.clear();
} catch (const std::system_error& error) {
  // Others may need the room that half a write has taken.
  if (file_) std::ignore = ::ftruncate(file_.get(), static_cast<off_t>(on_disk_));
  if (tail_.size() < kMostSpooledWithoutDisk) return;
  throw std::system_error{error.code(), "cannot write a temporary file in " + folder_for_spools().native() +
                                            " (TMPDIR can name another folder)"};
}

std::string Spool::read(Extent extent) const {
  const Bytes end = std::min(extent.start + extent.size, size());
  Bytes at = std::min(extent.start, end);
  std::string bytes;
  while (at < std::min(end, on_disk_)) {
    const size_t known = bytes.size();
    const Bytes wanted = std::min(end, on_disk_) - at;
    bytes.resize(known + wanted);
    const ssize_t got =
        sandbox::check(TEMP_FAILURE_RETRY(::pread(file_.get(), &bytes[known], wanted, static_cast<off_t>(at))),
                       "cannot read a temporary file");
    if (got == 0) throw std::runtime_error{"a temporary file has been cut short"};
    bytes.resize(known + static_cast<size_t>(got));
    at += static_cast<Bytes>(got);
  }
  if (at < end) bytes.append(tail_, at - on_disk_, end - at);
  return bytes;
}

void Spool::read_in_pieces(const std::function<void(std::string_view)>& on_piece) const {
  for (Bytes start = 0; start < size(); start += kMostSpooledInMemory)
    on_piece(read({.start = start, .size = kMostSpooledInMemory}));
}

}  // namespace judge
