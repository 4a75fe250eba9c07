#pragma once

#include "judge/lti/services.hpp"
#include "judge/service/course.hpp"
#include "judge/service/lti/site_grades.hpp"

namespace judge {

/// Sends one platform the scores that it is to get, one call at a time, and holds back while it fails.
class ScoreSender {
 public:
  ScoreSender(Course& course, lti::Services services, Log log)
      : course_{course}, services_{std::move(services)}, log_{std::move(log)} {}

  lti::Services& services() { return services_; }

  void forget_plan() { plan_.clear(); }
  /// One that has just changed goes before a backlog.
  void plan(const GradeForSite& grade, bool has_just_changed);
  void end_pauses();

  bool has_any_due() { return !due_in_order().empty(); }
  /// Returns whether it has had to leave some for lack of time.
  bool send_what_is_due(Millis longest);

 private:
  using Place = std::pair<int64_t, std::string>;  ///< A line item and a subject.

  struct Planned {
    Time due_at;
    bool has_just_changed = false;
  };

  struct Pause {
    int64_t failures = 0;  ///< In a row.
    Time until;

    void lengthen(Time moment);
  };

  [[nodiscard]] bool is_paused(int64_t line_item);
  std::vector<Place> due_in_order();
  void send(const Place& place);
  void pause_after(const lti::Failure& failure, int64_t line_item);

  Course& course_;
  lti::Services services_;
  Log log_;
  std::map<Place, Planned> plan_;
  Pause pause_of_all_;
  std::map<int64_t, Pause> pauses_;  ///< By line item.
};

}  // namespace judge
