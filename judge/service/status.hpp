#pragma once

#include "judge/model/cluster.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// What can judge for a daemon at this moment.
struct Capacity {
  std::vector<WorkerInfo> workers;
  size_t slots = 0;  ///< Theirs and the daemon's own.
  Strings stranded;  ///< Languages in which jobs wait that nothing can take.
};

Capacity capacity_of(Course& course);

}  // namespace judge
