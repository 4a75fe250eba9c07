#pragma once

#include <memory>
#include <stop_token>

#include "judge/grading/schedule.hpp"
#include "judge/language/judgehost.hpp"
#include "judge/model/revision.hpp"

namespace judge {

struct Task {
  std::shared_ptr<const Revision> revision;
  std::string language;
  Files files;
  std::vector<TestResult> reusable;  ///< Earlier results. A test with the same key is not run again.
};

struct Progress {
  OnTest on_test;
  IdleCores idle_cores;
  std::stop_token stop;
};

/// Compiles, runs, compares and scores. Whatever the submission does is a verdict; an exception is the judge's own
/// failure, or `sandbox::Cancelled`.
Judgement grade(Judgehost& judgehost, const Task& task, const Progress& progress = {});

}  // namespace judge
