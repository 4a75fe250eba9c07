#include "judge/store/queries.hpp"

#include <fmt/core.h>

#include "judge/model/errors.hpp"
#include "judge/store/submissions.hpp"

namespace judge::store {
namespace {

/// A WHERE clause, and the values for its parameters.
struct Conditions {
  Strings clauses{"1"};  ///< True, so that it is valid SQL without any other.
  Values values;

  /// Does nothing without a value.
  template <class T>
  void add(const std::string& clause, const std::optional<T>& value) {
    if (!value) return;
    clauses.push_back(clause);
    values.emplace_back(*value);
  }
  [[nodiscard]] std::string sql() const { return join(clauses, " AND "); }
};

/// Ends a query over one user's submissions to one problem, so that it gives the best or the latest.
const char* choice_of(Pick pick) {
  if (pick == Pick::Best) return "AND score IS NOT NULL ORDER BY score DESC, verdict = 'AC' DESC, at, id LIMIT 1";
  return "ORDER BY at DESC, id DESC LIMIT 1";
}

/// The parts of a filter within which the best or the latest is chosen. `prefix` goes before each column.
Conditions scope_of(const Filter& filter, const std::string& prefix) {
  Conditions scope;
  scope.add(prefix + "batch = ?", filter.batch);
  scope.add(prefix + "assignment = ?", filter.assignment);
  scope.add(prefix + "at >= ?", filter.since);
  scope.add(prefix + "at < ?", filter.until);
  return scope;
}

/// SQLite has no statistics here, so by itself it might walk all of a problem's submissions to find one user's.
const char* index_for(const Filter& filter) {
  if (filter.user) return filter.problem ? "submissions_by_pair" : "submissions_by_user";
  if (filter.batch) return "submissions_by_batch";
  if (filter.assignment) return "submissions_by_assignment";
  if (filter.unmarked) return "submissions_unmarked";
  if (filter.verdict) return "submissions_by_verdict";
  return filter.problem ? "submissions_by_problem" : "submissions_by_time";
}

std::string submissions_table_for(const Filter& filter) {
  if (filter.id) return "submissions s";
  return fmt::format("submissions s INDEXED BY {}", index_for(filter));
}

/// Keeps only the submissions that are their user's best or latest within the filter's scope.
void add_pick_within_scope(Conditions& where, const Filter& filter) {
  constexpr const char* kIsPicked = R"sql(
    s.id = (
      SELECT id FROM submissions INDEXED BY {index}
      WHERE user = s.user AND problem = s.problem AND {scope}
      {choice}))sql";
  const Conditions scope = scope_of(filter, "");
  const char* index = filter.batch ? "submissions_in_batch" : "submissions_by_pair";
  where.clauses.push_back(fmt::format(kIsPicked, fmt::arg("index", index), fmt::arg("scope", scope.sql()),
                                      fmt::arg("choice", choice_of(filter.pick))));
  append(where.values, scope.values);
}

/// A cursor is the time and the id of the last submission on a page.
std::string cursor_after(const Submission& last) {
  const Time at = last.submitted_at.value_or(last.received_at);
  return fmt::format("{}_{}", at.time_since_epoch().count(), last.id);
}

void add_cursor(Conditions& where, const std::string& table, const std::string& cursor) {
  const Strings parts = split(cursor, '_');
  const auto at = parse_integer(parts.front());
  const auto id = parse_integer(parts.back());
  if (parts.size() != 2 || !at || !id)
    throw InputError{"`" + cursor + "` is not a cursor; pass on the `next` of an answer"};
  where.clauses.push_back(fmt::format("({0}.at, {0}.id) < (?, ?)", table));
  append(where.values, {*at, *id});
}

/// What a query needs to find the submissions of a filter, as `s`.
struct Selection {
  std::string from;
  Conditions where;
  std::string order;  ///< Newest first.
};

Selection selection_for(const Filter& filter) {
  Conditions where = scope_of(filter, "s.");
  // The table `picks` has the best and the latest of the whole course, so it is of no use within a narrower scope.
  const bool has_scope = !where.values.empty();
  const bool uses_picks = filter.pick != Pick::All && !has_scope;
  if (uses_picks)
    where.add("p.pick = ?", std::optional{filter.pick});
  else if (filter.pick != Pick::All)
    add_pick_within_scope(where, filter);

  const std::string from =
      uses_picks ? "picks p CROSS JOIN submissions s ON s.id = p.id" : submissions_table_for(filter);
  const std::string table = uses_picks ? "p" : "s";
  where.add(table + ".user = ?", filter.user);
  where.add(table + ".problem = ?", filter.problem);
  where.add("s.verdict = ?", filter.verdict);
  where.add("s.id = ?", filter.id);
  where.add("(SELECT section FROM users WHERE id = s.user) = ? COLLATE NOCASE", filter.section);
  if (filter.unmarked) where.clauses.emplace_back("s.unmarked");
  if (filter.cursor) add_cursor(where, table, *filter.cursor);

  // The plus keeps SQLite from walking everyone's picks by time, to save sorting one user's few.
  const char* plus = uses_picks && filter.user ? "+" : "";
  return {.from = from, .where = std::move(where), .order = fmt::format("{0}{1}.at DESC, {1}.id DESC", plus, table)};
}

}  // namespace

std::vector<SubmissionId> matching_ids(Connection& db, const Filter& filter, int64_t skip) {
  constexpr int64_t kNoLimit = -1;
  constexpr const char* kQuery = R"sql(
    SELECT s.id FROM {}
    WHERE {}
    ORDER BY {}
    LIMIT ? OFFSET ?)sql";
  auto [from, where, order] = selection_for(filter);
  append(where.values, {filter.limit.value_or(kNoLimit), skip});
  return db.all<SubmissionId>(fmt::format(kQuery, from, where.sql(), order), where.values);
}

int64_t count_matching(Connection& db, const Filter& filter) {
  const Selection selection = selection_for(filter);
  const std::string sql = fmt::format("SELECT count(*) FROM {} WHERE {}", selection.from, selection.where.sql());
  return db.one<int64_t>(sql, selection.where.values).value();
}

Page query(Connection& db, const Filter& filter) {
  // Asking for one more than the limit shows whether there is a next page.
  Filter one_more = filter;
  if (one_more.limit) ++*one_more.limit;
  std::vector<SubmissionId> ids = matching_ids(db, one_more);
  const bool more = one_more.limit && std::ssize(ids) == *one_more.limit;
  if (more) ids.pop_back();

  Page page;
  for (const SubmissionId id : ids) page.submissions.push_back(listed_submission(db, id));
  if (more && !ids.empty()) page.next = cursor_after(page.submissions.back());
  return page;
}

void update_pick(Connection& db, Pick pick, const std::string& user, const std::string& problem) {
  constexpr const char* kReplace = R"sql(
    INSERT OR REPLACE INTO picks SELECT ?, user, problem, at, id FROM submissions
    WHERE user = ? AND problem = ?
    {})sql";
  const Values values{pick, user, problem};
  const int64_t picked = db.run(fmt::format(kReplace, choice_of(pick)), values);
  if (picked == 0) db.run("DELETE FROM picks WHERE pick = ? AND user = ? AND problem = ?", values);
}

}  // namespace judge::store
