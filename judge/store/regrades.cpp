#include "judge/store/regrades.hpp"

namespace judge::store {
namespace {

std::vector<Regrade> regrades_where(Connection& db, const std::string& condition, const Values& values) {
  const std::string query = R"sql(
    SELECT regrades.id, submission, reason, asked_at, answer, answered_by, answered_at, user, name, problem, assignment
    FROM regrades CROSS JOIN submissions ON submissions.id = submission CROSS JOIN users ON users.id = user
    WHERE )sql" + condition +
                            " ORDER BY regrades.id";
  std::vector<Regrade> regrades;
  db.each(query, values, [&](Row& row) {
    Regrade& own = regrades.emplace_back();
    row.read(own.id, own.submission, own.reason, own.asked_at, own.answer, own.answered_by, own.answered_at);
    row.read(own.user, own.name, own.problem, own.assignment);
  });
  return regrades;
}

}  // namespace

int64_t add_regrade(Connection& db, const Regrade& regrade) {
  db.run("INSERT INTO regrades (submission, reason, asked_at) VALUES (?, ?, ?)",
         {regrade.submission, regrade.reason, regrade.asked_at});
  return db.last_id();
}

void answer_regrade(Connection& db, const Regrade& regrade) {
  db.run("UPDATE regrades SET answer = ?, answered_by = ?, answered_at = ? WHERE id = ?",
         {regrade.answer, regrade.answered_by, regrade.answered_at, regrade.id});
}

std::optional<Regrade> find_regrade(Connection& db, int64_t id) {
  const std::vector<Regrade> found = regrades_where(db, "regrades.id = ?", {id});
  if (found.empty()) return {};
  return found.front();
}

std::vector<Regrade> regrades_for(Connection& db, SubmissionId id) {
  return regrades_where(db, "submission = ?", {id});
}

std::vector<Regrade> regrades_of(Connection& db, const std::optional<std::string>& user, bool only_open) {
  const std::string whose = "user = coalesce(?, user)";
  return regrades_where(db, only_open ? whose + " AND answered_at IS NULL" : whose, {user});
}

}  // namespace judge::store
