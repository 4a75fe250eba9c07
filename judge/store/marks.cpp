#include "judge/store/marks.hpp"

#include "judge/store/submissions.hpp"

namespace judge::store {

std::vector<Mark> given_marks(Connection& db, SubmissionId id) {
  std::vector<Mark> marks;
  db.each("SELECT part, score, comment, made_by, made_at FROM marks WHERE submission = ?", {id}, [&](Row& row) {
    Mark& mark = marks.emplace_back();
    row.read(mark.name, mark.score, mark.comment, mark.by, mark.at);
  });
  return marks;
}

void put_mark(Connection& db, SubmissionId id, const Mark& mark) {
  db.run("INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?, ?, ?)",
         {id, mark.name, mark.score, mark.comment, mark.by, mark.at});
}

void remove_mark(Connection& db, SubmissionId id, const std::string& part) {
  db.run("DELETE FROM marks WHERE submission = ? AND part = ?", {id, part});
}

void inherit_marks(Connection& db, SubmissionId id, const Entry& entry) {
  constexpr const char* kMarked = R"sql(
    SELECT id FROM submissions INDEXED BY submissions_by_pair
    WHERE user = ? AND problem = ? AND EXISTS (SELECT 1 FROM marks WHERE submission = id))sql";
  constexpr const char* kTakeNewer = R"sql(
    INSERT INTO marks SELECT ?, part, score, comment, made_by, made_at FROM marks
    WHERE submission = ?
    ON CONFLICT DO UPDATE
    SET score = excluded.score, comment = excluded.comment, made_by = excluded.made_by, made_at = excluded.made_at
    WHERE excluded.made_at > marks.made_at)sql";
  for (const SubmissionId marked : db.all<SubmissionId>(kMarked, {entry.user, entry.problem}))
    if (contents_of(db, marked) == contents_of(db, id)) db.run(kTakeNewer, {id, marked});
}

}  // namespace judge::store
