// What a course site should be told of a grade. It is worked out from the grade and from the last try, so no change can
// be missed, and nothing that waits can be lost.
#pragma once

#include "judge/model/grade.hpp"
#include "judge/model/lti.hpp"

namespace judge {

struct Passback {
  lti::GradeState state = lti::GradeState::None;
  std::string reason;

  // For one that waits or was refused.
  std::optional<lti::Score> to_send;
  std::optional<Time> handed_in;
  Time due_at;
};

/// Only what the student may see is sent. Nothing is sent for one who has no grade, so a grade that a teacher has typed
/// into the site stays. Only a score that may be ours is cleared: by an excuse, or when its column is for another
/// assignment now.
Passback passback_of(const Assignment& assignment, const Grade& grade, const std::optional<lti::Sending>& last,
                     Time moment);

/// To be stored before the call, so that a crash leaves it open what the site has, and it is told again.
lti::Sending sending_under_way(const std::string& assignment, const lti::Score& score,
                               const std::optional<lti::Sending>& last, Time moment);
lti::Sending accepted(const lti::Sending& under_way);

/// How long to wait after that many failures in a row.
Millis retry_wait(lti::Outcome outcome, int64_t failures);

}  // namespace judge
