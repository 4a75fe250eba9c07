#include "judge/model/judgement.hpp"

#include <fmt/core.h>

#include "judge/model/text.hpp"

namespace judge {

std::string Judgement::close_calls() const {
  constexpr size_t kMostNamed = 5;
  Strings calls;
  for (const TestResult& test : tests) {
    Strings times;
    for (const Millis taken : test.close_times) times.push_back(std::to_string(taken.count()));
    if (times.empty()) continue;
    calls.push_back(fmt::format("test {} took {} ms{}", test.name, join(times, ", "),
                                times.size() > 1 ? ", and the fastest run counts" : ""));
  }
  if (calls.empty()) return "";
  if (const size_t count = calls.size(); count > kMostNamed) {
    calls.resize(kMostNamed);
    calls.push_back(fmt::format("and {} more", count - kMostNamed));
  }
  return "Close to the time limit: " + join(calls, "; ") + ".";
}

}  // namespace judge
