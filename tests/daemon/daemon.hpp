#pragma once

#include "tests/end_to_end/common.hpp"
#include "tests/end_to_end/served.hpp"

namespace judge::test {

/// A daemon that offers `sum`, with one student.
class Daemon : public testing::Test {
 protected:
  /// Waits for the verdict.
  Json judged(const std::string& key, const std::string& source) {
    return served.ask("POST /api/v1/submissions?wait=100", key, submission_body("sum", source)).json();
  }

  /// `design`, of 25 points. Returns when the daemon has seen the edit.
  void give_sum_a_manual_part() {
    site.add({{"sum/problem.yaml", "limits: {time: 100s, memory: 64MB}\nmanual: [{name: design, points: 25}]\n"}});
    ASSERT_TRUE(eventually([&] { return has(served.ask("GET /api/v1/problems/sum", served.staff).body, "design"); }));
  }

  Site site{sum_with_solutions()};
  Served served{site};
  std::string ada = served.add_student("ada");
};

}  // namespace judge::test
