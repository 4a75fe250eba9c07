#pragma once

#include "judge/grading/helper.hpp"

namespace judge {

/// Runs one of a problem's programs for its output, unless the cache knows what it would print. For one thread.
class Producer {
 public:
  Producer(Workbench& bench, const Revision& revision, Duty duty, std::stop_token stop)
      : bench_{bench}, revision_{revision}, duty_{duty}, stop_{std::move(stop)} {}

  [[nodiscard]] bool exists() const { return revision_.programs.contains(duty_); }

  /// The output, in the cache. Throws an InputError if the program is missing or fails.
  Hash output(const Strings& arguments, const std::optional<Hash>& input);

  /// Runs it whatever the cache knows.
  Helper::Result run(const Strings& arguments, const sandbox::Input& input);

 private:
  Workbench& bench_;
  const Revision& revision_;
  Duty duty_;
  std::stop_token stop_;
  std::optional<Helper> helper_;
};

/// Why the validator refuses an input; nothing if it takes it. Exit code 42 means valid too, as in ICPC packages.
std::optional<std::string> objection_to(Producer& validator, const sandbox::Input& input,
                                        const Strings& arguments = {});

}  // namespace judge
