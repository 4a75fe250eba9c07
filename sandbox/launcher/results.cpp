#include "sandbox/launcher/results.hpp"

namespace sandbox {
namespace {

namespace fs = std::filesystem;

// Holes in a file take no room in the tmpfs, but a copy fills them in.
bool is_within_bounds(const Path& scratch) {
  constexpr int kMaxDepth = 64;
  constexpr size_t kMaxPathLength = 2048;
  uint64_t room = fs::space(scratch).capacity;
  for (fs::recursive_directory_iterator entry{scratch}, end; entry != end; ++entry) {
    const uint64_t size = entry->is_regular_file() ? entry->file_size() : 0;
    if (size > room || entry.depth() >= kMaxDepth || entry->path().native().size() > kMaxPathLength) return false;
    room -= size;
  }
  return true;
}

}  // namespace

bool bring_back(const Path& scratch, const Request& request) {
  if (!is_within_bounds(scratch)) return false;
  for (fs::recursive_directory_iterator entry{scratch}, end; entry != end; ++entry) {
    const Path name = entry->path().lexically_relative(scratch);
    const Path target = request.folder / name;
    if (!entry->is_directory()) {
      if (!fs::exists(target) || name == request.writable_file)
        fs::copy_file(entry->path(), target, fs::copy_options::overwrite_existing);
    } else if (fs::is_regular_file(target)) {
      entry.disable_recursion_pending();
    } else {
      fs::create_directory(target);
    }
  }
  return true;
}

}  // namespace sandbox
