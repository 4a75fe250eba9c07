#include "judge/service/problems/problem_dirs.hpp"

#include "judge/problem/formats.hpp"
#include "judge/problem/uploaded.hpp"
#include "judge/store/offers.hpp"

namespace judge {

void add_problems_in(const Path& problem_dir, std::map<std::string, Path>& problems) {
  const bool is_one = is_problem(problem_dir);
  const bool may_hold_more = !is_one || (fs::is_directory(problem_dir) && may_list(problem_dir));
  const std::vector<Path> inside = may_hold_more ? entries_of(problem_dir) : std::vector<Path>{};
  // Problems with ids like `src` or `input` can make the folder that holds them look like one.
  if (is_one && std::ranges::none_of(inside, was_added_to_course)) {
    problems.try_emplace(id_of_problem(problem_dir), problem_dir);
    return;
  }
  for (const Path& folder : inside) {
    if (was_added_to_course(folder))
      problems[id_of_problem(folder)] = folder;
    else if (is_unmistakable_problem(folder))
      problems.try_emplace(id_of_problem(folder), folder);
  }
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
