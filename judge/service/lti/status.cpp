#include "judge/service/lti/status.hpp"

#include <set>

#include "judge/service/assignments/assignments.hpp"
#include "judge/service/classes/reading_turn.hpp"
#include "judge/service/lti/site_grades.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/assignments.hpp"
#include "judge/store/lti_members.hpp"
#include "judge/store/lti_platforms.hpp"
#include "judge/store/lti_scores.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

using lti::GradeState;
using store::Connection;

lti::ShownLineItem shown_line_item(const lti::LineItem& item, const std::vector<GradeForSite>& grades,
                                   const std::vector<Assignment>& assignments) {
  std::map<GradeState, size_t> counts;
  for (const GradeForSite& grade : grades)
    if (grade.item.id == item.id) ++counts[grade.passback.state];
  lti::ShownLineItem shown{item};
  shown.sent = counts[GradeState::Sent];
  shown.waiting = counts[GradeState::Waiting];
  shown.held = counts[GradeState::Held];
  shown.refused = counts[GradeState::Refused];
  shown.differs = counts[GradeState::Differs];
  if (std::ranges::count(assignments, item.assignment, &Assignment::name) == 0)
    shown.trouble = "there is no such assignment here, so the column stays as it is";
  return shown;
}

Strings warnings_about_course(const lti::ShownCourse& course, const std::vector<Assignment>& assignments) {
  Strings warnings = lines_of(course.trouble);
  if (course.members_url.empty())
    warnings.emplace_back(
        "the course site has shown no roster; open one of its links once, and if this stays, have its administrator "
        "turn on Names and Roles for the judge");
  if (course.line_items_url.empty() && course.line_items.empty())
    warnings.emplace_back(
        "the course site has shown no gradebook; its administrator can turn on Assignment and Grade Services for the "
        "judge");
  Strings unlinked;
  for (const Assignment& assignment : assignments)
    if (std::ranges::count(course.line_items, assignment.name, &lti::LineItem::assignment) == 0)
      unlinked.push_back(assignment.name);
  if (!unlinked.empty())
    warnings.push_back("no column is known for " + join(unlinked, ", ") +
                       "; add a link in the course site, and open it once");
  return warnings;
}

lti::ShownCourse shown_site_course(Connection& db, const lti::SiteCourse& course,
                                   const std::vector<GradeForSite>& grades) {
  lti::ShownCourse shown{course};
  if (!course.connected) return shown;
  std::set<std::string> in_doubt;
  for (const Doubt& doubt : store::open_doubts(db)) in_doubt.insert(doubt.user);
  size_t doubts = 0;
  for (const lti::Membership& membership : store::memberships_in(db, course.id)) {
    if (!membership.member.active) continue;
    if (membership.member.role == Role::Student)
      ++shown.students;
    else
      ++shown.staff;
    doubts += in_doubt.count(membership.user);
  }
  const std::vector<Assignment> assignments = store::all_assignments(db);
  for (const lti::LineItem& item : store::line_items_in_use(db))
    if (item.course == course.id) shown.line_items.push_back(shown_line_item(item, grades, assignments));
  shown.warnings = warnings_about_course(shown, assignments);
  if (doubts > 0)
    shown.warnings.push_back(counted(doubts, "member") + " may be here twice; the list of people asks who is who");
  return shown;
}

lti::SiteGrade shown_site_grade(const GradeForSite& grade, Time moment) {
  lti::SiteGrade shown{.line_item = grade.item.id,
                       .column = grade.item.label,
                       .assignment = grade.item.assignment,
                       .user = grade.user,
                       .name = grade.name,
                       .state = grade.passback.state,
                       .score = grade.total,
                       .reason = grade.passback.reason};
  if (grade.last) {
    shown.on_site = grade.last->on_site;
    shown.tried_at = grade.last->at;
  }
  if (grade.passback.due_at > moment) shown.retry_at = grade.passback.due_at;
  return shown;
}

bool goes_before(const lti::SiteGrade& a, const lti::SiteGrade& b) {
  constexpr std::array kByUrgency{GradeState::Refused, GradeState::Differs, GradeState::Waiting, GradeState::Held,
                                  GradeState::Sent};
  if (a.state != b.state) return std::ranges::find(kByUrgency, a.state) < std::ranges::find(kByUrgency, b.state);
  if (a.line_item != b.line_item) return a.line_item < b.line_item;
  return natural_less(a.user, b.user);
}

}  // namespace

lti::Status read_lti_status(Course& course, const Viewer& viewer) {
  require(viewer, Action::ReadGrades);
  const TurnToReadAClass turn;
  return course.database.read([&](Connection& db) {
    const std::vector<GradeForSite> grades = grades_for_sites(db, course.clock());
    lti::Status status;
    for (const lti::Platform& platform : store::all_platforms(db)) {
      lti::ShownPlatform& shown = status.platforms.emplace_back(lti::ShownPlatform{platform});
      for (const lti::SiteCourse& own : store::all_site_courses(db))
        if (own.platform == platform.id) shown.courses.push_back(shown_site_course(db, own, grades));
      std::ranges::stable_partition(shown.courses, &lti::SiteCourse::connected);
    }
    return status;
  });
}

lti::SiteGrades read_site_grades(Course& course, const Viewer& viewer, const std::string& assignment) {
  require(viewer, Action::ReadGrades);
  const TurnToReadAClass turn;
  return course.database.read([&](Connection& db) {
    const Time moment = course.clock();
    const std::string name = assignment.empty() ? "" : known_assignment(db, viewer, assignment, moment).name;
    lti::SiteGrades shown;
    for (const GradeForSite& grade : grades_for_sites(db, moment, name))
      shown.grades.push_back(shown_site_grade(grade, moment));
    std::ranges::sort(shown.grades, goes_before);
    return shown;
  });
}

}  // namespace judge
