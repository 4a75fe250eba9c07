#include "judge/store/offers.hpp"

namespace judge::store {

std::vector<Path> served_problem_dirs(Connection& db) {
  const Strings folders = db.all<std::string>("SELECT folder FROM shelves ORDER BY rowid");
  return {folders.begin(), folders.end()};
}

void set_served_problem_dirs(Connection& db, const std::vector<Path>& problem_dirs) {
  db.run("DELETE FROM shelves");
  for (const Path& folder : problem_dirs) db.run("INSERT INTO shelves VALUES (?)", {Blob{folder.native()}});
}

Strings restored_offers(Connection& db) { return db.all<std::string>("SELECT problem FROM restored_offers"); }

void add_restored_offer(Connection& db, const std::string& problem) {
  db.run("INSERT OR IGNORE INTO restored_offers SELECT id FROM problems WHERE id = ?", {problem});
}

void remove_restored_offer(Connection& db, const std::string& problem) {
  db.run("DELETE FROM restored_offers WHERE problem = ?", {problem});
}

}  // namespace judge::store
