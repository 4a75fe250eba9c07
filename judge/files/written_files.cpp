#include "judge/files/written_files.hpp"

#include <fstream>
#include <set>

#include "judge/files/hash.hpp"

namespace judge {
namespace {

/// Stands for a file's name and bytes. Empty for a link, a folder, or what cannot be read.
Hash mark_of_written(const Path& file) {
  try {
    if (!fs::is_regular_file(fs::symlink_status(file))) return {};
    return hash_of_parts({file.filename(), hash_of(open_regular(file, UINT64_MAX))});
  } catch (const std::runtime_error&) {
    return {};
  }
}

}  // namespace

Leftovers clear_leftovers(const Path& folder, const std::vector<Path>& written, const Path& list) {
  std::set<Hash> earlier;
  std::ifstream lines{list};
  for (Hash mark; lines >> mark;) earlier.insert(mark);

  const std::set<Path> fresh{written.begin(), written.end()};
  Leftovers leftovers;
  std::string marks;
  for (const Path& file : entries_of(folder)) {
    const Hash mark = mark_of_written(file);
    if (fresh.contains(file)) {
      marks += mark + "\n";
      continue;
    }
    std::error_code ignored;
    bool removed = false;
    if (earlier.contains(mark)) removed = fs::remove(file, ignored);
    if (removed)
      leftovers.removed.push_back(file);
    else
      leftovers.kept.push_back(file);
  }
  write_file(list, marks);
  return leftovers;
}

}  // namespace judge
