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

  Site site{sum_with_solutions()};
  Served served{site};
  std::string ada = served.add_student("ada");
};

}  // namespace judge::test
