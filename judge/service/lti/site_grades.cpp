#include "judge/service/lti/site_grades.hpp"

#include <set>

#include "judge/classroom/grades/policy.hpp"
#include "judge/service/assignments/coursework_reader.hpp"
#include "judge/store/assignments.hpp"
#include "judge/store/lti_members.hpp"
#include "judge/store/lti_platforms.hpp"
#include "judge/store/lti_scores.hpp"

namespace judge {
namespace {

using lti::Membership;
using store::Connection;

/// Nothing goes for one whom the site would not take a score for.
void hold_unless_sent(Passback& passback, const std::string& reason) {
  if (passback.to_send) passback = {.state = lti::GradeState::Held, .reason = reason};
}

GradeForSite grade_of_member(const Assignment& assignment, const Grade& grade, const lti::LineItem& item,
                             const lti::Member& member, const std::optional<lti::Sending>& last, Time moment) {
  GradeForSite own{.item = item,
                   .subject = member.subject,
                   .user = grade.user.id,
                   .name = grade.user.name,
                   .total = grade.absent ? std::nullopt : shown_score(grade.total),
                   .last = last};
  if (!grade.user.is_student()) return own;
  own.passback = passback_of(assignment, grade, last, moment);
  if (member.subject.empty())
    hold_unless_sent(own.passback, "no member of the course site is known to be them; if one is, merge the two");
  else if (!member.active || member.role != Role::Student)
    hold_unless_sent(own.passback, "the course site does not list them as a student");
  return own;
}

/// Whose grades are wanted.
struct SitePeople {
  std::vector<Membership> members;
  Strings on_no_site;
};

SitePeople everyone_with_grades(Connection& db) {
  SitePeople people{.on_no_site = store::enrolled(db)};
  for (const lti::SiteCourse& course : store::all_site_courses(db))
    if (course.connected) append(people.members, store::memberships_in(db, course.id));
  std::set<std::string> on_sites;
  for (const Membership& membership : people.members) on_sites.insert(membership.user);
  std::erase_if(people.on_no_site, [&](const std::string& user) { return on_sites.contains(user); });
  return people;
}

class SiteGradeReader {
 public:
  SiteGradeReader(Connection& db, Time moment, SitePeople people)
      : db_{db}, moment_{moment}, people_{std::move(people)}, reader_{db} {}

  /// An empty `name` stands for all assignments.
  std::vector<GradeForSite> read(const std::string& name) && {
    std::map<std::string, std::vector<lti::LineItem>> items;
    for (const lti::LineItem& item : store::line_items_in_use(db_))
      if (name.empty() || item.assignment == name) items[item.assignment].push_back(item);
    for (const Assignment& assignment : store::all_assignments(db_))
      if (items.contains(assignment.name)) add_assignment(assignment, items.at(assignment.name));
    return std::move(all_);
  }

 private:
  void add_assignment(const Assignment& assignment, const std::vector<lti::LineItem>& items) {
    for (const Membership& membership : people_.members) {
      const Grade grade = grade_of(assignment, reader_.coursework(assignment, membership.user));
      for (const lti::LineItem& item : items)
        if (item.course == membership.course)
          add(grade_of_member(assignment, grade, item, membership.member,
                              store::find_sending(db_, item.id, membership.member.subject), moment_));
    }
    for (const std::string& user : people_.on_no_site)
      add(grade_of_member(assignment, grade_of(assignment, reader_.coursework(assignment, user)), items.front(),
                          /*member=*/{}, /*last=*/{}, moment_));
  }

  void add(GradeForSite grade) {
    if (grade.passback.state != lti::GradeState::None) all_.push_back(std::move(grade));
  }

  Connection& db_;
  Time moment_;
  SitePeople people_;
  CourseworkReader reader_;
  std::vector<GradeForSite> all_;
};

}  // namespace

std::vector<GradeForSite> grades_for_sites(Connection& db, Time moment, const std::string& assignment) {
  return SiteGradeReader{db, moment, everyone_with_grades(db)}.read(assignment);
}

std::vector<GradeForSite> grades_of_users_for_sites(Connection& db, Time moment, const Strings& users) {
  SitePeople people;
  for (const std::string& user : users) append(people.members, store::memberships_of(db, user));
  return SiteGradeReader{db, moment, std::move(people)}.read(/*name=*/"");
}

std::optional<GradeForSite> grade_for_site(Connection& db, int64_t line_item, const std::string& subject, Time moment) {
  const std::vector<lti::LineItem> items = store::line_items_in_use(db);
  const auto item = std::ranges::find(items, line_item, &lti::LineItem::id);
  if (item == items.end()) return {};
  const std::vector<Assignment> assignments = store::all_assignments(db);
  const auto assignment = std::ranges::find(assignments, item->assignment, &Assignment::name);
  const std::optional<Membership> membership = store::find_membership(db, item->course, subject);
  if (assignment == assignments.end() || !membership) return {};
  const Grade grade = grade_of(*assignment, CourseworkReader{db}.coursework(*assignment, membership->user));
  return grade_of_member(*assignment, grade, *item, membership->member, store::find_sending(db, line_item, subject),
                         moment);
}

}  // namespace judge
