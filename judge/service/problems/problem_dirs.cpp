#include "judge/service/problems/problem_dirs.hpp"

#include "judge/problem/problem.hpp"
#include "judge/store/offers.hpp"

namespace judge {

void add_problems_in(const Path& problem_dir, std::map<std::string, Path>& problems) {
  if (is_problem(problem_dir)) {
    problems.try_emplace(id_of_problem(problem_dir), problem_dir);
    return;
  }
  for (const Path& folder : entries_of(problem_dir))
    if (is_unmistakable_problem(folder)) problems.try_emplace(id_of_problem(folder), folder);
}

void note_served_problem_dirs(store::Database& database, const std::vector<Path>& problem_dirs) {
  std::vector<Path> folders;
  std::map<std::string, Path> in_problem_dirs;
  for (const Path& problem_dir : problem_dirs) {
    folders.push_back(fs::weakly_canonical(fs::absolute(problem_dir)));
    add_problems_in(problem_dir, in_problem_dirs);
  }
  Strings back = database.read(store::restored_offers);
  std::erase_if(back, [&](const std::string& id) { return !in_problem_dirs.contains(id); });
  if (back.empty() && database.read(store::served_problem_dirs) == folders) return;
  database.write([&](store::Connection& db) {
    store::set_served_problem_dirs(db, folders);
    for (const std::string& id : back) store::remove_restored_offer(db, id);
  });
}

}  // namespace judge
