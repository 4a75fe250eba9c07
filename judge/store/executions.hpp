#pragma once
// Executions, from their arrival until they expire. Only a daemon runs them, so it keeps their leases in memory.

#include <map>

#include "judge/model/execution.hpp"
#include "judge/store/queue.hpp"

namespace judge::store {

struct NewExecution {
  std::string token, user;
  Time created_at, expires_at;
};

/// Users take turns, as they do with jobs. Returns its id.
int64_t add_execution(Connection& db, const NewExecution& about, const Execution& execution);

/// The next that has not finished, apart from those ids.
std::optional<int64_t> next_execution(Connection& db, const AmongLanguages& among, const std::vector<int64_t>& except);
size_t unfinished_executions(Connection& db);
size_t unfinished_executions_of(Connection& db, const std::string& user);

struct ExecutionEnd {
  Time at, expires_at;
  bool calls_back = false;
};
/// Only the first result counts.
void finish_execution(Connection& db, int64_t id, const ExecutionResult& result, const ExecutionEnd& end);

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

/// Up to `most` of those that have expired, and of the oldest finished ones of users who have more than `room`.
std::vector<int64_t> executions_to_remove(Connection& db, Time moment, Bytes room, size_t most);

std::optional<int64_t> next_callback(Connection& db, Time moment);
/// Counts a try. Unless it is the last, the callback is due again at `again`.
void begin_callback(Connection& db, int64_t id, int64_t most_tries, Time again);
/// Moves the next try, if there is one. With no time, there will be none.
void reschedule_callback(Connection& db, int64_t id, std::optional<Time> at);

}  // namespace judge::store
