#pragma once

// Workers on other machines. The daemon notes them here, where other commands can see them too.

#include "judge/model/cluster.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

/// Also forgets those that have been gone for a week.
void put_worker(Connection& db, const WorkerInfo& worker, Time seen);
/// Those that the daemon has heard from in the last few seconds.
std::vector<WorkerInfo> present_workers(Connection& db, Time moment);
/// Also if that worker is away at the moment: a restart must not turn submissions away.
bool some_worker_has(Connection& db, const std::string& language);
/// The same for executions, which workers of release 1.0 do not know.
bool some_worker_executes(Connection& db, const std::string& language);

}  // namespace judge::store
