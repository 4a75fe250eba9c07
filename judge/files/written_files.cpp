#include "judge/files/written_files.hpp"

#include <fmt/core.h>
#include <sys/file.h>

#include <fstream>
#include <set>

#include "judge/files/hash.hpp"
#include "judge/files/spool.hpp"
#include "judge/model/errors.hpp"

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

/// As `entries_of`, without those that have these names, which are sorted.
std::vector<Path> entries_other_than(const Path& folder, const Strings& names) {
  std::vector<Path> others;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator{folder, missing}) {
    const std::string name = entry.path().filename();
    if (!name.starts_with('.') && !std::ranges::binary_search(names, name)) others.push_back(entry.path());
  }
  std::ranges::sort(others, natural_less, [](const Path& path) -> std::string_view { return path.native(); });
  return others;
}

}  // namespace

Fd take_turn_at(const Path& folder, const std::function<void()>& on_wait) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw InputError{fmt::format("cannot write {}: {}", folder.native(), error.message())};
  Fd turn{::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
  if (turn && ::flock(turn.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    on_wait();
    sandbox::check(TEMP_FAILURE_RETRY(::flock(turn.get(), LOCK_EX)), "cannot lock", folder.native());
  }
  return turn;
}

Leftovers clear_leftovers(const Path& folder, Strings written, const Path& list) {
  std::ranges::sort(written);
  const std::vector<Path> others = entries_other_than(folder, written);
  std::set<Hash> earlier;
  std::ifstream lines{list};
  for (Hash mark; !others.empty() && lines >> mark;) earlier.insert(mark);

  Leftovers leftovers;
  for (const Path& file : others) {
    std::error_code ignored;
    if (earlier.contains(mark_of_written(file)) && fs::remove(file, ignored))
      leftovers.removed.push_back(file);
    else
      leftovers.kept.push_back(file);
  }
  Spool marks;
  for (const std::string& name : written) marks.append(mark_of_written(folder / name) + "\n");
  write_file(list, marks);
  return leftovers;
}

}  // namespace judge
