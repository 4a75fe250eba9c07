#include "judge/service/problems/problem_dirs.hpp"

#include "judge/problem/problem.hpp"
#include "judge/store/offers.hpp"

namespace judge {

void add_shelf(const Path& shelf, std::map<std::string, Path>& problems) {
  if (is_problem(shelf)) {
    problems.try_emplace(id_of_problem(shelf), shelf);
    return;
  }
  for (const Path& folder : entries_of(shelf))
    if (is_problem(folder)) problems.try_emplace(id_of_problem(folder), folder);
}

void note_served_shelves(store::Database& database, const std::vector<Path>& shelves) {
  std::vector<Path> folders;
  std::map<std::string, Path> shelved;
  for (const Path& shelf : shelves) {
    folders.push_back(fs::weakly_canonical(fs::absolute(shelf)));
    add_shelf(shelf, shelved);
  }
  Strings back = database.read(store::restored_offers);
  std::erase_if(back, [&](const std::string& id) { return !shelved.contains(id); });
  if (back.empty() && database.read(store::served_shelves) == folders) return;
  database.write([&](store::Connection& db) {
    store::set_served_shelves(db, folders);
    for (const std::string& id : back) store::remove_restored_offer(db, id);
  });
}

}  // namespace judge
