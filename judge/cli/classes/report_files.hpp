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
  /// The results must have their tests and files, and the sheet must be theirs.
  void write(const ClassResults& results, const Sheet& sheet) const;
  /// Notes the grades as published, unless this is a draft, and warns of those that fall.
  void publish(const Term& term) const;

 private:
  Context& context_;
  std::optional<Path> folder_;
  std::optional<Gradebook> gradebook_;
  EarlierWork earlier_;
};

/// Of stale verdicts, and of work whose time is not known.
void warn_of_doubts(const Context& context, const ClassResults& results);

/// If JSON is wanted, prints the results' batch or else their term, without the files. Returns whether it did.
bool printed_results_as_json(const Context& context, const ClassResults& results);

}  // namespace judge::cli
