#include "sandbox/launcher/results.hpp"

#include <fcntl.h>

#include "sandbox/streams.hpp"

namespace sandbox {
namespace {

namespace fs = std::filesystem;

/// `fs::copy_file` would report a disk that fills up midway as EIO.
void copy_out(const Path& source, const Path& target) {
  copy_all(Fd::open(source, O_RDONLY), Fd::open(target, O_WRONLY | O_CREAT | O_TRUNC, 0600));
  fs::permissions(target, fs::status(source).permissions());
}

}  // namespace

void copy_times(const Path& original, const Path& copy) {
  for (const auto& entry : fs::recursive_directory_iterator{original})
    if (entry.is_regular_file())
      fs::last_write_time(copy / entry.path().lexically_relative(original), entry.last_write_time());
}

void copy_results_out(const Path& scratch, const Request& request) {
  if (request.leavings == Leavings::Nothing) return;
  if (request.leavings == Leavings::AllChanges)
    for (const auto& entry : fs::directory_iterator{request.folder}) fs::remove_all(entry.path());
  for (fs::recursive_directory_iterator entry{scratch}, end; entry != end; ++entry) {
    const Path name = entry->path().lexically_relative(scratch);
    const Path target = request.folder / name;
    if (!entry->is_directory()) {
      if (!fs::exists(target) || name == request.writable_file) copy_out(entry->path(), target);
    } else if (fs::is_regular_file(target)) {
      entry.disable_recursion_pending();
    } else {
      fs::create_directory(target);
    }
  }
  if (request.leavings == Leavings::AllChanges) copy_times(scratch, request.folder);
}

}  // namespace sandbox
