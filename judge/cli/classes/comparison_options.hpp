#pragma once

#include "judge/classroom/similarity.hpp"
#include "judge/cli/context.hpp"

namespace judge::cli {

/// --starter, --against and --renamed, and the code that they name. A slip in them is refused at once.
class Baseline {
 public:
  static Options options();
  explicit Baseline(Context& context);

  /// Reads what the other courses have for the problems of `submissions`, and warns where that is nothing.
  [[nodiscard]] Comparable with(std::vector<const Submission*> submissions) const;

 private:
  void add_earlier(const std::string& name);
  [[nodiscard]] std::string present_id(const std::string& problem) const;
  [[nodiscard]] EarlierCourse work_in(const Path& course, const std::set<std::string>& problems) const;

  Context& context_;
  Files starter_;
  std::map<std::string, std::string> renamed_;  ///< From the earlier id of a problem to the present one.
  std::vector<Submission> earlier_;
  std::vector<Path> courses_;
};

}  // namespace judge::cli
