#pragma once

#include "judge/model/submission.hpp"

namespace judge {

struct Lines {
  std::string file;
  int from = 0, to = 0;  ///< Inclusive, from 1.
};

/// Two submissions that share code. This is evidence for a person to weigh, and never changes a grade.
struct SimilarPair {
  struct Side {
    SubmissionId id = 0;
    std::string user;
    std::optional<std::string> batch;
  };
  struct Match {
    Lines first, second;
  };

  std::string problem;
  double similarity = 0;  ///< From 0 to 1.
  Side first, second;
  std::vector<Match> matches;
};

struct SimilarPairs {
  std::vector<SimilarPair> pairs;  ///< The most similar first.
};

}  // namespace judge
