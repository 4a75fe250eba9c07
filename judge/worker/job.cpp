#include "judge/worker/job.hpp"

#include "judge/files/io.hpp"

namespace judge {

bool failed_job_must_wait(const std::exception& error, const Cache& cache) {
  return is_disk_full(error) || cache.trouble().has_value();
}

}  // namespace judge
