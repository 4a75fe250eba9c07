// How a daemon is doing.
#pragma once

#include "judge/model/account.hpp"
#include "judge/model/cluster.hpp"
#include "judge/service/course.hpp"

namespace judge {

struct Trouble {
  std::string summary;  ///< Says nothing of any person or problem.
  std::string detail;   ///< With the remedy.
  bool halts = false;   ///< Work is not taken in, or not judged.
};

/// Without the right to see the queue, it has only counts and summaries.
struct ServiceStatus {
  store::QueueSize jobs;  ///< Trials included.
  store::QueueSize trials;
  size_t own_slots = 0, remote_slots = 0;
  std::map<Verdict, uint64_t> verdicts_given;  ///< Since the start.
  size_t worker_count = 0, stranded_languages = 0;
  Bytes free_disk = 0;
  std::vector<Trouble> troubles;

  std::vector<WorkerInfo> workers;
  std::map<std::string, Publisher::State> problems;  ///< Those that are being prepared or are broken.
};

ServiceStatus read_status(Course& course, const Viewer& viewer);

/// Notes in the database what no worker can run, and why. A daemon does this every few seconds.
void note_stranded_jobs(Course& course);

}  // namespace judge
