#pragma once
// Executions, from their arrival until they expire. Only a daemon runs them, so it keeps their leases in memory.

#include <map>

#include "judge/model/execution.hpp"
#include "judge/store/queue.hpp"

namespace judge::store {

// JSON comes ready made, so that no other write waits for that.
struct NewExecution {
  std::string token, user;
  std::string language;
  int64_t language_id = 0;
  Time created_at, expires_at;
  std::string json;
};

/// Users take turns, as they do with jobs. Returns its id.
int64_t add_execution(Connection& db, const NewExecution& execution);

/// The next that has not finished, apart from those ids.
std::optional<int64_t> next_execution(Connection& db, const AmongLanguages& among, const std::vector<int64_t>& except);
size_t unfinished_executions(Connection& db);

struct Backlog {
  size_t count = 0;
  Bytes size = 0;
};
Backlog unfinished_executions_of(Connection& db, const std::string& user);

struct ExecutionEnd {
  Time at, expires_at;
  bool calls_back = false;
  ExecutionStatus status = ExecutionStatus::InternalError;
  std::string json;  ///< Of its result.
};
/// Only the first result counts.
void finish_execution(Connection& db, int64_t id, const ExecutionEnd& end);

/// Whose executions are asked for, and when. One that has expired is not found, even before it is removed.
struct ExecutionScope {
  std::string user;
  Time moment;
};
struct ExecutionRow {
  int64_t id = 0;
  Bytes size = 0;
};
std::optional<ExecutionRow> find_execution(Connection& db, const ExecutionScope& scope, const std::string& token);
/// The newest first.
std::vector<ExecutionRow> list_executions(Connection& db, const ExecutionScope& scope, int64_t skip, int64_t most);
int64_t count_executions(Connection& db, const ExecutionScope& scope);

/// Without `whole`, its `execution` has only the language's id.
std::optional<StoredExecution> read_execution(Connection& db, int64_t id, bool whole);
void remove_execution(Connection& db, int64_t id);

struct ExecutionCounts {
  std::map<int64_t, int64_t> by_language, by_status;
  std::map<int64_t, int64_t> by_day;  ///< Days count from 1970, in UTC.
  Bytes size = 0;
};
ExecutionCounts tally_executions(Connection& db, const ExecutionScope& scope);

std::vector<int64_t> expired_executions(Connection& db, Time moment, size_t most);

Bytes size_of_executions(Connection& db);
/// The oldest results of the user who has the most, until they make up `size`. None whose callback is owed.
std::vector<int64_t> executions_to_evict(Connection& db, Bytes size, size_t most);

/// Of the whole database. Its file does not shrink, but uses its free pages again.
struct Pages {
  Bytes used = 0, free = 0;
};
Pages pages_of(Connection& db);

std::optional<int64_t> next_callback(Connection& db, Time moment);
/// Counts a try. Unless it is the last, the callback is due again at `again`.
void begin_callback(Connection& db, int64_t id, int64_t most_tries, Time again);
/// Moves the next try, if there is one. With no time, there will be none.
void reschedule_callback(Connection& db, int64_t id, std::optional<Time> at);

}  // namespace judge::store
