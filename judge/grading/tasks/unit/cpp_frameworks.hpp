// What differs between GoogleTest, Catch2, doctest and Boost.Test.
#pragma once

#include "judge/grading/tasks/unit/suite.hpp"

namespace judge {

/// A framework as one problem has it: among its own files, or installed on this machine.
struct CppFramework {
  Framework kind = Framework::Gtest;
  bool is_catch3 = false;
  std::string header;  ///< As an #include spells it.

  bool has_own_main = false;

  /// `teachers` are the names of the problem's files.
  static CppFramework of(Framework kind, const Strings& teachers);

  /// Whether it is among the problem's files.
  [[nodiscard]] bool is_bundled() const { return header.starts_with('"'); }

  /// Includes the framework as this machine has it. Unless the problem has a `main` of its own, it no longer asks the
  /// framework for one, so that the framework is compiled once and not with each solution.
  [[nodiscard]] std::string adapted(std::string teachers_source) const;

  /// The source that has the framework and its `main`; empty if a library or the problem has those.
  [[nodiscard]] std::string main_source() const;
  [[nodiscard]] Strings libraries() const;

  /// Empty unless the source starts by including the installed framework.
  [[nodiscard]] std::string prelude_for(const std::string& source) const;

  [[nodiscard]] Strings arguments_to_list() const;
  [[nodiscard]] Strings cases_in(const std::string& listing) const;
  [[nodiscard]] Strings arguments_to_run(const std::string& name) const;

  /// Whether it says that it ran a case. Some end well when they have run none.
  [[nodiscard]] bool has_run_a_case(const std::string& printed) const;
  /// Without its banners and totals.
  [[nodiscard]] static std::string gist_of(const std::string& printed);
};

}  // namespace judge
