#include "judge/store/executions.hpp"

#include "judge/wire/json.hpp"

namespace judge::store {
namespace {

/// As `next_turn` for jobs: whoever arrives with one is ahead of the second of all who came with many.
int64_t next_turn_to_execute(Connection& db, const std::string& user) {
  constexpr const char* kQuery = R"sql(
    SELECT max(
      coalesce((SELECT max(turn) + 1 FROM executions WHERE user = ? AND finished_at IS NULL), 0),
      coalesce((SELECT min(turn) FROM executions WHERE finished_at IS NULL), 0)))sql";
  return *db.one<int64_t>(kQuery, {user});
}

std::vector<ExecutionRow> execution_rows(Connection& db, const std::string& query, const Values& values) {
  std::vector<ExecutionRow> rows;
  db.each(query, values, [&](Row& row) {
    ExecutionRow& found = rows.emplace_back();
    row.read(found.id, found.size);
  });
  return rows;
}

}  // namespace

int64_t add_execution(Connection& db, const NewExecution& execution) {
  db.run(R"sql(
    INSERT INTO executions (token, user, language, language_id, status, turn, created_at, expires_at, size)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?))sql",
         {execution.token, execution.user, execution.language, execution.language_id,
          static_cast<int>(ExecutionStatus::Queued), next_turn_to_execute(db, execution.user), execution.created_at,
          execution.expires_at, execution.json.size()});
  const int64_t id = db.last_id();
  db.run("INSERT INTO execution_requests VALUES (?, ?)", {id, execution.json});
  return id;
}

std::optional<int64_t> next_execution(Connection& db, const AmongLanguages& among, const std::vector<int64_t>& except) {
  constexpr const char* kQuery = R"sql(
    SELECT id FROM executions INDEXED BY executions_in_order
    WHERE finished_at IS NULL AND id NOT IN (SELECT value FROM json_each(?1))
      AND (?2 IS NULL OR language IN (SELECT value FROM json_each(?2)))
    ORDER BY turn, id LIMIT 1)sql";
  return db.one<int64_t>(kQuery, {to_json(except), languages_as_json(among)});
}

size_t unfinished_executions(Connection& db) {
  return *db.one<size_t>("SELECT count(*) FROM executions INDEXED BY executions_in_order WHERE finished_at IS NULL");
}

Backlog unfinished_executions_of(Connection& db, const std::string& user) {
  constexpr const char* kQuery = R"sql(
    SELECT count(*), coalesce(sum(size), 0) FROM executions INDEXED BY waiting_executions_by_user
    WHERE user = ? AND finished_at IS NULL)sql";
  Backlog backlog;
  db.each(kQuery, {user}, [&](Row& row) { row.read(backlog.count, backlog.size); });
  return backlog;
}

void finish_execution(Connection& db, int64_t id, const ExecutionEnd& end) {
  constexpr const char* kFinish = R"sql(
    UPDATE executions
    SET status = ?2, finished_at = ?3, expires_at = ?4, callback_at = iif(?5, ?3, NULL), size = size + ?6
    WHERE id = ?1 AND finished_at IS NULL)sql";
  if (db.run(kFinish, {id, static_cast<int>(end.status), end.at, end.expires_at, end.calls_back, end.json.size()}) > 0)
    db.run("INSERT INTO execution_results VALUES (?, ?)", {id, end.json});
}

std::optional<ExecutionRow> find_execution(Connection& db, const ExecutionScope& scope, const std::string& token) {
  return first_if_any(execution_rows(db,
                                     "SELECT id, size FROM executions WHERE token = ? AND user = ? AND expires_at > ?",
                                     {token, scope.user, scope.moment}));
}

std::vector<ExecutionRow> list_executions(Connection& db, const ExecutionScope& scope, int64_t skip, int64_t most) {
  constexpr const char* kQuery = R"sql(
    SELECT id, size FROM executions INDEXED BY executions_by_user WHERE user = ? AND expires_at > ?
    ORDER BY id DESC LIMIT ? OFFSET ?)sql";
  return execution_rows(db, kQuery, {scope.user, scope.moment, most, skip});
}

int64_t count_executions(Connection& db, const ExecutionScope& scope) {
  return *db.one<int64_t>(
      "SELECT count(*) FROM executions INDEXED BY executions_by_user WHERE user = ? AND expires_at > ?",
      {scope.user, scope.moment});
}

std::optional<StoredExecution> read_execution(Connection& db, int64_t id, bool whole) {
  constexpr const char* kQuery = R"sql(
    SELECT token, created_at, finished_at, language_id, (SELECT json FROM execution_results WHERE id = ?1),
      (SELECT json FROM execution_requests WHERE ?2 AND id = ?1)
    FROM executions WHERE id = ?1)sql";
  std::optional<StoredExecution> found;
  db.each(kQuery, {id, whole}, [&](Row& row) {
    StoredExecution& stored = found.emplace(StoredExecution{.id = id});
    row.read(stored.token, stored.created_at, stored.finished_at, stored.execution.language_id);
    if (const auto json = row.next<std::optional<std::string>>()) stored.result = from_json<ExecutionResult>(*json);
    if (const auto json = row.next<std::optional<std::string>>()) stored.execution = from_json<Execution>(*json);
  });
  return found;
}

void remove_execution(Connection& db, int64_t id) { db.run("DELETE FROM executions WHERE id = ?", {id}); }

ExecutionCounts tally_executions(Connection& db, const ExecutionScope& scope) {
  constexpr const char* kQuery = R"sql(
    SELECT language_id, status, created_at / ?3, count(*), sum(size) FROM executions
    WHERE user = ?1 AND expires_at > ?2 GROUP BY 1, 2, 3)sql";
  ExecutionCounts counts;
  db.each(kQuery, {scope.user, scope.moment, Millis{std::chrono::days{1}}}, [&](Row& row) {
    const auto language = row.next<int64_t>();
    const auto status = row.next<int64_t>();
    const auto day = row.next<int64_t>();
    const auto count = row.next<int64_t>();
    counts.by_language[language] += count;
    counts.by_status[status] += count;
    counts.by_day[day] += count;
    counts.size += row.next<size_t>();
  });
  return counts;
}

std::vector<int64_t> expired_executions(Connection& db, Time moment, size_t most) {
  return db.all<int64_t>("SELECT id FROM executions WHERE expires_at <= ? LIMIT ?", {moment, most});
}

Bytes size_of_executions(Connection& db) { return db.one<size_t>("SELECT sum(size) FROM executions").value_or(0); }

std::vector<int64_t> executions_to_evict(Connection& db, Bytes size, size_t most) {
  constexpr const char* kOldest = R"sql(
    SELECT id, size FROM executions WHERE user = ? AND finished_at IS NOT NULL AND callback_at IS NULL
    ORDER BY id LIMIT ?)sql";
  std::vector<int64_t> ids;
  for (const std::string& user :
       db.all<std::string>("SELECT user FROM executions GROUP BY user ORDER BY sum(size) DESC")) {
    Bytes freed = 0;
    for (const ExecutionRow& row : execution_rows(db, kOldest, {user, most})) {
      if (freed < size) ids.push_back(row.id);
      freed += row.size;
    }
    if (!ids.empty()) break;
  }
  return ids;
}

Pages pages_of(Connection& db) {
  const Bytes page = *db.one<size_t>("PRAGMA page_size");
  const Bytes free = *db.one<size_t>("PRAGMA freelist_count") * page;
  return {.used = (*db.one<size_t>("PRAGMA page_count") * page) - free, .free = free};
}

std::optional<int64_t> next_callback(Connection& db, Time moment) {
  return db.one<int64_t>("SELECT id FROM executions WHERE callback_at <= ? ORDER BY callback_at LIMIT 1", {moment});
}

void begin_callback(Connection& db, int64_t id, int64_t most_tries, Time again) {
  db.run(R"sql(
    UPDATE executions SET callback_tries = callback_tries + 1, callback_at = iif(callback_tries + 1 < ?, ?, NULL)
    WHERE id = ?)sql",
         {most_tries, again, id});
}

void reschedule_callback(Connection& db, int64_t id, std::optional<Time> at) {
  db.run("UPDATE executions SET callback_at = ? WHERE id = ? AND callback_at IS NOT NULL", {at, id});
}

}  // namespace judge::store
