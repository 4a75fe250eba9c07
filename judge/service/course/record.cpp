#include "judge/service/course/record.hpp"

#include <fmt/core.h>
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/record.hpp"

namespace judge {
namespace {

RecordKind record_kind_from(const std::string& text) {
  if (const auto kind = parse_name<RecordKind>(text)) return *kind;
  throw InputError{"the record has no kind `" + text + "`; choose from " + join(all_names<RecordKind>(), ", ")};
}

int64_t record_number_from(const std::string& name, const std::string& text, int64_t most) {
  const auto number = parse_integer(text);
  if (number && *number >= 1) return std::min(*number, most);
  throw InputError{"`" + name + "` takes a whole number from 1 up, not `" + text + "`"};
}

}  // namespace

void put_on_record(store::Connection& db, const Course& course, const Viewer& viewer, RecordEntry entry) {
  if (entry.what.empty()) return;
  entry.by = viewer.user;
  entry.at = course.clock();
  store::add_to_record(db, entry);
}

void put_on_record(store::Connection& db, const Course& course, const Viewer& viewer,
                   const std::vector<GradeMove>& moves, const std::string& cause) {
  const auto number = [](std::optional<double> score) { return score ? format_score(*score) : "none"; };
  for (const GradeMove& move : moves) {
    const std::string what =
        fmt::format("moved {} from {} to {} {}", move.assignment.empty() ? "the term's total" : "the grade",
                    number(move.before), number(move.after), cause);
    put_on_record(db, course, viewer,
                  {.kind = RecordKind::Grade, .subject = move.assignment, .user = move.user, .what = what});
  }
}

RecordEntry entry_about(const Submission& submission, std::string what) {
  return {.kind = RecordKind::Grade,
          .subject = submission.assignment.value_or(submission.batch.value_or(submission.problem)),
          .user = submission.user,
          .what = std::move(what)};
}

RecordEntry entry_about(const User& user, std::string what) {
  return {.kind = RecordKind::Account, .user = user.id, .what = std::move(what)};
}

std::vector<RecordEntry> user_changes(const User& before, const User& after) {
  return {entry_about(after, change_text("the name", before.name, after.name)),
          entry_about(after, change_text("the section", before.section, after.section)),
          entry_about(after, change_text("the role", name_of(before.role), name_of(after.role)))};
}

std::string change_text(const std::string& what, const std::string& before, const std::string& after) {
  if (before == after) return "";
  if (before.empty()) return fmt::format("set {} to {}", what, after);
  if (after.empty()) return fmt::format("removed {}, which was {}", what, before);
  return fmt::format("changed {} from {} to {}", what, before, after);
}

RecordFilter parse_record_filter(const std::map<std::string, std::string>& text) {
  constexpr int64_t kLongestPage = 10'000;
  const Strings names{"kind", "subject", "user", "by", "before", "limit"};
  RecordFilter filter;
  for (const auto& [name, value] : text) {
    if (!contains(names, name)) throw InputError{"there is no filter `" + name + "`; " + suggest(name, names)};
    if (name == "kind") filter.kind = record_kind_from(value);
    if (name == "subject") filter.subject = normalised(value);
    if (name == "user") filter.user = normalised(value);
    if (name == "by") filter.by = normalised(value);
    if (name == "before") filter.before = record_number_from(name, value, INT64_MAX);
    if (name == "limit") filter.limit = record_number_from(name, value, kLongestPage);
  }
  return filter;
}

RecordPage read_record(Course& course, const Viewer& viewer, RecordFilter filter) {
  require(viewer, Action::ReadRecord);
  return course.database.read([&](store::Connection& db) {
    if (filter.user) filter.user = known_user(db, *filter.user).id;
    if (filter.by) filter.by = user_meant(db, *filter.by).value_or(*filter.by);  // A login on the server is no user.
    return store::read_record(db, filter);
  });
}

}  // namespace judge
