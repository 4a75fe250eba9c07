#pragma once

#include "judge/service/lti/score_sender.hpp"
#include "judge/store/change_watch.hpp"

namespace judge {

/// Keeps the course sites and the course in step: it reads their rosters, and finds each grade that differs from what
/// they have. It is for one thread.
class SiteSync {
 public:
  SiteSync(Course& course, Log log) : course_{course}, log_{std::move(log)} {}

  /// Until the course stops.
  void run();

 private:
  /// Returns whether more is due.
  bool step();
  void find_senders(const std::vector<lti::SiteCourse>& courses);
  void read(const lti::SiteCourse& site_course);
  void check_columns(const lti::SiteCourse& site_course);
  void plan(const std::vector<GradeForSite>& grades, bool have_just_changed);
  void look_at_touched_users();
  void look_at_everyone_if_due();

  Course& course_;
  Log log_;
  std::optional<store::ChangeWatch> watch_;           ///< Once a course is connected.
  std::map<int64_t, ScoreSender> senders_;            ///< By platform.
  std::map<int64_t, ScoreSender*> sender_of_course_;  ///< Of those that are connected.
  std::map<int64_t, Time> next_column_check_;         ///< By course.
  Time next_look_, earliest_look_;                    ///< At everyone's grades.
};

}  // namespace judge
