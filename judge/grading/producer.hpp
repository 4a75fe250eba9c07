#pragma once

#include "judge/grading/helper.hpp"

namespace judge {

/// Runs one of a problem's programs for its output, unless the cache knows what it would print. For one thread.
class Producer {
 public:
  Producer(Judgehost& judgehost, const Revision& revision, ProgramKind kind, std::stop_token stop)
      : judgehost_{judgehost}, revision_{revision}, kind_{kind}, stop_{std::move(stop)} {}

  [[nodiscard]] bool exists() const { return revision_.programs.contains(kind_); }

  /// The output, in the cache. Throws an InputError if the program is missing or fails.
  Hash output(const Strings& arguments, const std::optional<Hash>& input);

  /// All that have the role. Only validators can be several.
  [[nodiscard]] std::vector<const Program*> programs() const;

  /// Runs it whatever the cache knows. `which` is its place among `programs`.
  Helper::Result run(const Strings& arguments, const sandbox::Input& input, size_t which = 0);

  /// Why one validator refuses an input; nothing if it takes it. Exit codes 0 and 42 mean valid, but in an ICPC
  /// package only 42.
  std::optional<std::string> objection(size_t which, const sandbox::Input& input, const Strings& arguments);

 private:
  Judgehost& judgehost_;
  const Revision& revision_;
  ProgramKind kind_;
  std::stop_token stop_;
  std::map<size_t, Helper> helpers_;
};

/// Why the first of the validators to refuse an input does so; nothing if they all take it.
std::optional<std::string> objection_to(Producer& validator, const sandbox::Input& input,
                                        const Strings& arguments = {});

/// What a validator is called with for a test: its own arguments, and then the solution's.
Strings arguments_for_validator(const Program& validator, const TestRules& rules);

}  // namespace judge
