// How the grades here stand against those in the course sites.
#pragma once

#include "judge/classroom/grades/passback.hpp"
#include "judge/store/sqlite.hpp"

namespace judge {

/// One student's grade, for one line item.
struct GradeForSite {
  lti::LineItem item;
  std::string subject;  ///< Empty if no connected course has them.
  std::string user, name;
  std::optional<double> total;
  std::optional<lti::Sending> last;
  Passback passback;
};

/// Of all who have a grade on either side. An empty `assignment` stands for all.
std::vector<GradeForSite> grades_for_sites(store::Connection& db, Time moment, const std::string& assignment = "");

/// The same for these users alone.
std::vector<GradeForSite> grades_of_users_for_sites(store::Connection& db, Time moment, const Strings& users);

/// The same for one grade, as it is by now. Empty if their line item or their place is gone.
std::optional<GradeForSite> grade_for_site(store::Connection& db, int64_t line_item, const std::string& subject,
                                           Time moment);

}  // namespace judge
