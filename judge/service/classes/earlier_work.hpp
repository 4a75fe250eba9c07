#pragma once

#include <set>

#include "judge/classroom/similarity/similarity.hpp"
#include "judge/problem/warnings.hpp"
#include "judge/service/backend.hpp"

namespace judge {

/// What a class's code is compared with, apart from itself.
class EarlierWork {
 public:
  struct Request {
    Files starter;    ///< Code that was given out, which is no sign of copying.
    Strings sources;  ///< Each is a batch, or else the path of a data folder or a backup on this machine.
    std::map<std::string, std::string> renamed;  ///< From the earlier id of a problem to the present one.
  };

  /// Refuses a source that cannot be read at once, and not only after the grading. The backend must outlive it.
  EarlierWork(Backend& backend, Request request, OnWarning warn);

  /// Reads what the other courses have for the problems of `submissions`, and warns where that is nothing. It adds
  /// those problems' own starter code.
  [[nodiscard]] Comparable with(std::vector<const Submission*> submissions) const;
  /// The same for submissions in a spool, which must outlive the result.
  [[nodiscard]] Comparable with(const SubmissionSpool& spool, std::vector<SubmissionId> ids) const;

 private:
  [[nodiscard]] Comparable for_problems(const std::set<std::string>& problems) const;
  void add_batch(const ClassResults& batch);
  void add_course(const Path& path);
  [[nodiscard]] std::string present_id(const std::string& problem) const;
  [[nodiscard]] EarlierCourse work_in(const Path& course, const std::set<std::string>& problems) const;

  Backend& backend_;
  Request request_;
  OnWarning warn_;
  std::vector<Submission> from_batches_;
  std::vector<Path> courses_;
};

}  // namespace judge
