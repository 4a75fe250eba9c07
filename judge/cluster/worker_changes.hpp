#pragma once

#include "judge/cluster/course_languages.hpp"

namespace judge::cluster {

/// Lines for the daemon's log on how a worker differs from `before`, which has no slots if the worker is new.
/// A language that was never installed on it is not mentioned.
Strings describe_changes(const AdmittedWorker& worker, const WorkerInfo& before);

}  // namespace judge::cluster
