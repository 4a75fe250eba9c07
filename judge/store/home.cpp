#include "judge/store/home.hpp"

#include "judge/store/offers.hpp"

namespace judge::store {
namespace {

std::optional<Path> last_home(Connection& db) { return db.one<std::string>("SELECT home FROM course"); }

/// Where a problem's folder is now that the data folder has moved, by the rules in home.hpp.
Path path_after_move(const Path& path, const Path& old_home, const Path& new_home) {
  const Path relative = path.lexically_relative(old_home);
  if (relative.empty()) return path;
  const Path moved_along = (new_home / relative).lexically_normal();
  std::error_code unreadable;
  Path found = fs::canonical(moved_along, unreadable);
  if (!unreadable) return found;
  const bool was_inside = *relative.begin() != "..";
  const bool is_copy = fs::exists(old_home / "judge.db", unreadable);
  return was_inside || is_copy ? moved_along : path;
}

/// Schema 1 did not note the data folder. A problem from any `problems/` is taken to be the one of that name in the
/// data folder's own `problems/`, if there is one.
Path path_without_known_home(const Path& path, const Path& folder) {
  std::error_code missing;
  const Path own = fs::canonical(folder / "problems" / path.filename(), missing);
  return path.parent_path().filename() == "problems" && !missing ? own : path;
}

}  // namespace

bool is_at_home(Connection& db, const Path& folder) {
  const std::optional<Path> home = last_home(db);
  std::error_code gone;
  return home && fs::equivalent(*home, folder, gone);
}

void settle_in(Connection& db, const Path& folder) {
  if (is_at_home(db, folder)) return;
  const std::optional<Path> home = last_home(db);
  const auto new_path_of = [&](const Path& path) {
    return home ? path_after_move(path, *home, folder) : path_without_known_home(path, folder);
  };
  for (const std::string& id : db.all<std::string>("SELECT id FROM problems WHERE NOT bundled")) {
    const Path path = new_path_of(db.one<std::string>("SELECT folder FROM problems WHERE id = ?", {id}).value());
    db.run("UPDATE problems SET folder = ? WHERE id = ?", {Blob{path.native()}, id});
  }
  std::vector<Path> problem_folders = served_problem_dirs(db);
  for (Path& path : problem_folders) path = new_path_of(path);
  set_served_problem_dirs(db, problem_folders);
  db.run("UPDATE course SET home = ?", {Blob{folder.native()}});
}

}  // namespace judge::store
