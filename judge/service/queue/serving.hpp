// A daemon's side of the queue.
#pragma once

#include "judge/service/course.hpp"
#include "judge/worker/workers.hpp"

namespace judge {

/// Brings back the jobs that the last daemon left, and from now on watches the folders of problems.
void begin_serving(Course& course, const Log& log);

/// Leaves the languages that this machine lacks to workers elsewhere. `broker_trouble` says what keeps them away.
void use_remote_workers(Course& course, std::function<std::optional<std::string>()> broker_trouble);

/// Null if the daemon has no slots of its own.
std::unique_ptr<Workers> start_own_workers(Course& course);

/// Here and on the workers elsewhere.
size_t jobs_under_way(Course& course);

}  // namespace judge
