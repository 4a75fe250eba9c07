#include "judge/files/io.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <array>
#include <cstring>

#include "judge/files/confinement.hpp"
#include "judge/files/encoding.hpp"
#include "judge/files/hash.hpp"
#include "judge/files/spool.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/text.hpp"

namespace judge {
namespace {

void write_through_draft(const Path& path, const std::function<void(const Fd&)>& fill) {
  const Path draft = path.parent_path() / (".draft-" + random_hex(8));
  try {
    if (path.has_parent_path()) fs::create_directories(path.parent_path());
    fill(Fd::open(draft, O_WRONLY | O_CREAT | O_EXCL, 0666));
    fs::rename(draft, path);
  } catch (const std::system_error& error) {
    ::unlink(draft.c_str());
    throw InputError{fmt::format("cannot write {}: {}", path.native(), error.code().message())};
  }
}

}  // namespace

Fd open_regular(const Path& path, Bytes limit) {
  Confinement::check(path);
  Fd file{::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0)
    throw InputError{fmt::format("cannot read {}: {}", path.native(), std::strerror(errno)), Refusal::NotFound};
  if (!S_ISREG(status.st_mode))
    throw InputError{path.native() + (S_ISDIR(status.st_mode) ? " is a folder, not a file" : " is not a regular file")};
  if (const auto size = static_cast<Bytes>(status.st_size); size > limit)
    throw InputError{
        fmt::format("{} is {}, over the limit of {}", path.native(), format_size(size), format_size(limit)),
        Refusal::TooLarge};
  return file;
}

std::string read_file(const Path& path, Bytes limit) { return read_all(open_regular(path, limit), limit); }

std::string read_text(const Path& path, Bytes limit, const std::string& encoding) {
  return clean_text(read_file(path, limit), encoding);
}

std::string read_stream(int descriptor, Bytes limit) {
  std::string bytes;
  std::array<char, 64 * kKiB> buffer;
  while (true) {
    const ssize_t size =
        sandbox::check(TEMP_FAILURE_RETRY(::read(descriptor, buffer.data(), buffer.size())), "cannot read input");
    if (size == 0) return bytes;
    bytes.append(buffer.data(), static_cast<size_t>(size));
    if (bytes.size() > limit)
      throw InputError{"the input is over the limit of " + format_size(limit), Refusal::TooLarge};
  }
}

void write_file(const Path& path, std::string_view bytes) {
  write_through_draft(path, [&](const Fd& draft) { write_all(draft, bytes); });
}

void write_file(const Path& path, const Spool& bytes) {
  write_through_draft(
      path, [&](const Fd& draft) { bytes.read_in_pieces([&](std::string_view piece) { write_all(draft, piece); }); });
}

std::vector<Path> entries_of(const Path& folder) {
  Confinement::check(folder);
  std::error_code error;
  std::vector<Path> entries;
  for (const auto& entry : fs::directory_iterator{folder, error})
    if (!entry.path().filename().native().starts_with('.')) entries.push_back(entry.path());
  const bool is_no_folder = error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory;
  if (error && !is_no_folder) throw InputError{fmt::format("cannot read {}: {}", folder.native(), error.message())};
  std::ranges::sort(entries, natural_less, [](const Path& path) -> std::string_view { return path.native(); });
  return entries;
}

std::vector<Path> files_below(const Path& folder) {
  std::vector<Path> files;
  for (const Path& entry : entries_of(folder))
    if (fs::is_directory(fs::symlink_status(entry)))
      append(files, files_below(entry));
    else
      files.push_back(entry);
  return files;
}

std::string stamp_of(const Path& path) {
  // Some file systems keep times to two seconds, so another change that soon could leave them as they are.
  constexpr time_t kCoarsestSeconds = 2;
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return {};
  if (std::abs(status.st_ctime - std::time(nullptr)) <= kCoarsestSeconds) return {};
  return fmt::format("{} {} {} {}.{} {}.{}", status.st_dev, status.st_ino, status.st_size, status.st_mtime,
                     status.st_mtim.tv_nsec, status.st_ctime, status.st_ctim.tv_nsec);
}

bool is_disk_full(const std::exception& error) {
  const auto* failure = dynamic_cast<const std::system_error*>(&error);
  return failure && (failure->code().value() == ENOSPC || failure->code().value() == EDQUOT);
}

}  // namespace judge
