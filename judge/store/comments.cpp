#include "judge/store/comments.hpp"

#include "judge/store/submissions.hpp"

namespace judge::store {
namespace {

/// What `twin` calls the file that the comment is on.
std::string name_in_twin(Connection& db, const LineComment& comment, SubmissionId twin) {
  constexpr const char* kQuery = R"sql(
    SELECT twin.name FROM submission_files AS own JOIN submission_files AS twin USING (content)
    WHERE own.submission = ? AND own.name = ? AND twin.submission = ?
    ORDER BY twin.name = own.name DESC
    LIMIT 1)sql";
  return db.one<std::string>(kQuery, {comment.submission, comment.file, twin}).value_or(comment.file);
}

}  // namespace

int64_t add_comment(Connection& db, const LineComment& comment) {
  db.run("INSERT INTO comments (submission, file, line, comment, made_by, made_at) VALUES (?, ?, ?, ?, ?, ?)",
         {comment.submission, comment.file, comment.line, comment.text, comment.by, comment.at});
  return db.last_id();
}

std::optional<LineComment> find_comment(Connection& db, int64_t id) {
  std::optional<LineComment> found;
  db.each("SELECT submission, file, line, comment, made_by, made_at, withheld FROM comments WHERE id = ?", {id},
          [&](Row& row) {
            LineComment& comment = found.emplace(LineComment{.id = id});
            row.read(comment.submission, comment.file, comment.line, comment.text, comment.by, comment.at,
                     comment.withheld);
          });
  return found;
}

void rewrite_comment(Connection& db, const LineComment& comment) {
  db.run("UPDATE comments SET comment = ?, made_by = ?, made_at = ? WHERE id = ?",
         {comment.text, comment.by, comment.at, comment.id});
}

void remove_comment(Connection& db, int64_t id) { db.run("DELETE FROM comments WHERE id = ?", {id}); }

void withhold_comments(Connection& db, const std::string& assignment, bool withheld) {
  db.run("UPDATE comments SET withheld = ? WHERE submission IN (SELECT id FROM submissions WHERE assignment = ?)",
         {withheld, assignment});
}

std::vector<LineComment> comments_on(Connection& db, const Submission& submission) {
  constexpr const char* kOnAnyAttempt = R"sql(
    SELECT comments.id
    FROM submissions INDEXED BY submissions_by_pair CROSS JOIN comments ON submission = submissions.id
    WHERE user = ? AND problem = ? AND assignment IS ?)sql";
  std::vector<LineComment> comments;
  for (const int64_t id :
       db.all<int64_t>(kOnAnyAttempt, {submission.user, submission.problem, submission.assignment})) {
    LineComment comment = find_comment(db, id).value();
    if (comment.submission != submission.id) {
      if (contents_of(db, comment.submission) != contents_of(db, submission.id)) continue;
      comment.file = name_in_twin(db, comment, submission.id);
    }
    comments.push_back(std::move(comment));
  }
  std::ranges::sort(comments, {}, [](const LineComment& own) { return std::tie(own.file, own.line, own.id); });
  return comments;
}

}  // namespace judge::store
