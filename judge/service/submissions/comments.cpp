#include "judge/service/submissions/comments.hpp"

#include <fmt/core.h>

#include "judge/language/source_text.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/marks.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/assignments/admission.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/store/comments.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

using store::Connection;

std::string checked_line_comment(const std::string& typed) {
  std::string text = checked_remark("a comment", typed);
  if (text.empty()) throw InputError{"the comment is empty; write what the student should read"};
  return text;
}

/// A name is matched as it is shown, since nobody can type what is not printable in it.
const File& file_to_comment_on(const Submission& submission, const std::string& name) {
  const Files& files = *submission.files;
  if (name.empty() && files.size() == 1) return files.front();
  Strings names;
  for (const File& file : files) {
    if (file.name == name || printable_lines(file.name) == name) return file;
    names.push_back(file.name);
  }
  if (name.empty())
    throw InputError{fmt::format("submission {} has several files; name one of {}", submission.id, join(names, ", "))};
  throw InputError{fmt::format("submission {} has no file `{}`; {}", submission.id, name, suggest(name, names)),
                   Refusal::NotFound};
}

LineComment known_comment(Connection& db, int64_t id) {
  if (auto found = store::find_comment(db, id)) return std::move(*found);
  throw InputError{fmt::format("there is no comment {}; each submission lists its own", id), Refusal::NotFound};
}

RecordEntry entry_about_comment(Connection& db, const std::string& deed, const LineComment& comment) {
  return entry_about(
      store::listed_submission(db, comment.submission),
      fmt::format("{} line {} of {} in submission {}", deed, comment.line, comment.file, comment.submission));
}

}  // namespace

LineComment add_comment(Course& course, const Viewer& viewer, LineComment comment) {
  require(viewer, Action::Mark);
  comment.text = checked_line_comment(comment.text);
  comment.by = viewer.user;
  comment.at = course.clock();
  const Submission submission = show_submission(course, viewer, comment.submission, {.files = true, .tests = false});
  const File& file = file_to_comment_on(submission, comment.file);
  comment.file = file.name;
  const int64_t lines =
      std::max<int64_t>(1, std::ssize(lines_of(shown_source(file, stated_encoding(course, submission.problem)))));
  if (comment.line < 1 || comment.line > lines)
    throw InputError{fmt::format("{} has no line {}; choose one from 1 to {}", file.name, comment.line, lines)};

  return course.database.write([&](Connection& db) {
    const std::vector<LineComment> earlier = store::comments_on(db, submission);
    for (const LineComment& other : earlier)
      if (other.file == comment.file && other.line == comment.line && other.text == comment.text) return other;
    if (earlier.size() >= kMostLineComments)
      throw InputError{fmt::format("a submission may have {} comments; remove one first", kMostLineComments),
                       Refusal::Conflict};
    comment.id = store::add_comment(db, comment);
    put_on_record(db, course, viewer, entry_about_comment(db, "commented on", comment));
    return comment;
  });
}

LineComment edit_comment(Course& course, const Viewer& viewer, int64_t id, const std::string& text) {
  require(viewer, Action::Mark);
  const std::string checked = checked_line_comment(text);
  return course.database.write([&](Connection& db) {
    LineComment comment = known_comment(db, id);
    if (comment.text == checked) return comment;
    comment.text = checked;
    comment.by = viewer.user;
    comment.at = course.clock();
    store::rewrite_comment(db, comment);
    put_on_record(db, course, viewer, entry_about_comment(db, "changed a comment on", comment));
    return comment;
  });
}

LineComment remove_comment(Course& course, const Viewer& viewer, int64_t id) {
  require(viewer, Action::Mark);
  return course.database.write([&](Connection& db) {
    LineComment comment = known_comment(db, id);
    store::remove_comment(db, id);
    RecordEntry entry = entry_about_comment(db, "removed a comment on", comment);
    entry.what += ": " + comment.text;
    put_on_record(db, course, viewer, entry);
    return comment;
  });
}

bool are_comments_released(Course& course, const Viewer& viewer, const Submission& submission) {
  require(viewer, Action::Mark);
  return course.database.read([&](Connection& db) { return disclosure_of(db, submission, course.clock()).comments; });
}

}  // namespace judge
