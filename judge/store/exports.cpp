#include "judge/store/exports.hpp"

#include "judge/wire/json.hpp"

namespace judge::store {

void add_export(Connection& db, const std::string& assignment, const GradeExport& made, const std::string& by,
                Time moment) {
  db.run("INSERT INTO exports SELECT NULL, ?, ?, ?, coalesce(max(id), 0) FROM decisions", {assignment, by, moment});
  const int64_t id = db.last_id();
  for (const auto& [user, total] : made.totals) db.run("INSERT INTO exported VALUES (?, ?, ?)", {id, user, total});
}

std::optional<Published> published(Connection& db, const std::string& assignment) {
  const auto at =
      db.one<Time>("SELECT made_at FROM exports WHERE assignment = ? ORDER BY id DESC LIMIT 1", {assignment});
  if (!at) return {};
  Published last{.at = *at};
  // An export that left a grade blank left the one before it standing in the gradebook.
  constexpr const char* kTotals = R"sql(
    SELECT user, total FROM exported JOIN exports ON id = export
    WHERE assignment = ?
    ORDER BY id)sql";
  db.each(kTotals, {assignment}, [&](Row& row) {
    const auto user = row.next<std::string>();
    if (const auto total = row.next<std::optional<double>>()) {
      last.totals[user] = total;
      last.left_blank.erase(user);
    } else {
      last.left_blank.insert(user);
    }
  });
  return last;
}

bool has_export(Connection& db, const std::string& assignment) {
  return db.one<bool>("SELECT 1 FROM exports WHERE assignment = ? LIMIT 1", {assignment}).has_value();
}

void add_published_mark(Connection& db, const std::string& assignment, const PublishedMark& mark) {
  db.run(R"sql(
    INSERT INTO published_marks VALUES (?1, ?2, ?3, ?4)
    ON CONFLICT DO UPDATE SET share = ?3, published_at = ?4 WHERE share < ?3)sql",
         {assignment, mark.submission, mark.share, mark.at});
}

std::vector<PublishedMark> published_marks(Connection& db, const std::string& assignment, const std::string& user) {
  constexpr const char* kQuery = R"sql(
    SELECT submission, share, published_at
    FROM submissions INDEXED BY submissions_by_user CROSS JOIN published_marks AS marks ON submission = id
    WHERE user = ? AND marks.assignment = ?
    ORDER BY id)sql";
  std::vector<PublishedMark> marks;
  db.each(kQuery, {user, assignment}, [&](Row& row) {
    PublishedMark& mark = marks.emplace_back();
    row.read(mark.submission, mark.share, mark.at);
  });
  return marks;
}

std::optional<double> published_share(Connection& db, const Strings& assignments, const std::string& user) {
  return db.one<double>("SELECT share FROM published_totals WHERE user = ? AND assignments = ?",
                        {user, to_json(assignments)});
}

void publish_share(Connection& db, const Strings& assignments, const std::string& user, double share) {
  db.run("INSERT OR REPLACE INTO published_totals VALUES (?, ?, ?)", {user, to_json(assignments), share});
}

}  // namespace judge::store
