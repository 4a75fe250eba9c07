#pragma once

#include "judge/classroom/sheets/gradebook.hpp"
#include "judge/cli/classes/comparison_options.hpp"

namespace judge::cli {

/// --out and the options that go with it. They are checked at once, so that a slip does not show only after the
/// grading.
class ReportFiles {
 public:
  static Options options();
  /// `encoding` is that of the gradebook, if it was stated.
  ReportFiles(Context& context, const std::string& encoding);

  [[nodiscard]] bool wanted() const { return folder_.has_value(); }
  [[nodiscard]] const std::optional<Gradebook>& gradebook() const { return gradebook_; }
  /// The sheet's submissions must have their files.
  void write(const Sheet& sheet, const GradedBatch* batch) const;
  /// Notes the grades as published, unless this is a draft, and warns of those that fall.
  void publish(const Term& term) const;

 private:
  Context& context_;
  std::optional<Path> folder_;
  std::optional<Gradebook> gradebook_;
  EarlierWork earlier_;
};

/// Of stale verdicts, and of work whose time is not known.
void warn_of_doubts(const Context& context, const Term& term);

}  // namespace judge::cli
