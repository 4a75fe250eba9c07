// Trying a program with no problem and no course. Nothing is stored.
#pragma once

#include "judge/feedback/counterexample_search.hpp"
#include "judge/model/reports.hpp"
#include "judge/model/submission.hpp"

namespace judge {

struct Practice {
  Entry entry;                       ///< Only its files and its language.
  Path source;                       ///< Its samples lie beside this.
  std::optional<Path> tests_folder;  ///< Or else here.
  GivenLimits given;
  std::optional<double> tolerance;
  std::string encoding;
  OnWarning on_warning;
  std::stop_token stop;
};

/// Judges it on its samples.
PracticeReport test_on_samples(Judgehost& judgehost, const Practice& practice, bool explains, const OnTest& on_test);

struct PracticeStress {
  Path reference;
  std::optional<Path> generator, input_format;  ///< With neither, the format is learnt from the samples.
  SearchOptions options;
  bool save = false;  ///< Beside the samples.
};

/// Searches for an input on which it and the reference disagree.
StressReport stress_against(Judgehost& judgehost, const Practice& practice, PracticeStress request);

}  // namespace judge
