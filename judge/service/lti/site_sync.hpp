#pragma once

#include "judge/lti/services.hpp"
#include "judge/service/course.hpp"
#include "judge/service/lti/site_grades.hpp"
#include "judge/store/change_watch.hpp"

namespace judge {

/// Keeps the course sites and the course in step: it reads their rosters, and sends each grade that differs from what
/// they have. It makes one call at a time, and is for one thread.
class SiteSync {
 public:
  SiteSync(Course& course, Log log) : course_{course}, log_{std::move(log)} {}

  /// Does what is due.
  void step();
  /// Until the course stops.
  void run();

 private:
  struct Site {
    lti::Services services;
    int64_t outages = 0;  ///< In a row.
    Time paused_until;
  };

  void find_sites(const std::vector<lti::SiteCourse>& courses);
  void read(const lti::SiteCourse& site_course);
  void send_what_is_due();
  void send(Site& site, const GradeForSite& planned);

  Course& course_;
  Log log_;
  std::optional<store::ChangeWatch> watch_;        ///< Once a course is connected.
  std::map<int64_t, Site> sites_;                  ///< By platform.
  std::map<int64_t, int64_t> platform_of_course_;  ///< Of those that are connected.
  Time next_look_;                                 ///< At the grades, even if nothing is written.
};

}  // namespace judge
