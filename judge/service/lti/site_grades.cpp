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

using store::Connection;
using store::Membership;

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

class SiteGradeReader {
 public:
  SiteGradeReader(Connection& db, Time moment) : db_{db}, moment_{moment}, reader_{db} {
    for (const lti::SiteCourse& course : store::all_site_courses(db))
      if (course.connected) members_[course.id] = store::memberships_in(db, course.id);
    for (const auto& [course, memberships] : members_)
      for (const Membership& membership : memberships) on_sites_.insert(membership.user);
  }

  /// `items` are all of the assignment's.
  void add(const Assignment& assignment, const std::vector<lti::LineItem>& items, std::vector<GradeForSite>& all) {
    std::map<std::string, Grade> grades;
    const auto add_member = [&](const lti::LineItem& item, const std::string& user, const lti::Member& member,
                                const std::optional<lti::Sending>& last) {
      if (!grades.contains(user)) grades[user] = grade_of(assignment, reader_.coursework(assignment, user));
      GradeForSite own = grade_of_member(assignment, grades[user], item, member, last, moment_);
      if (own.passback.state != lti::GradeState::None) all.push_back(std::move(own));
    };
    for (const lti::LineItem& item : items) {
      const std::map<std::string, lti::Sending> sendings = store::sendings_to(db_, item.id);
      for (const Membership& membership : members_[item.course]) {
        const auto last = sendings.find(membership.member.subject);
        add_member(item, membership.user, membership.member,
                   last == sendings.end() ? std::nullopt : std::optional{last->second});
      }
    }
    for (const std::string& user : store::enrolled(db_))
      if (!on_sites_.contains(user)) add_member(items.front(), user, /*member=*/{}, /*last=*/{});
  }

 private:
  Connection& db_;
  Time moment_;
  CourseworkReader reader_;
  std::map<int64_t, std::vector<Membership>> members_;  ///< By course.
  std::set<std::string> on_sites_;
};

}  // namespace

std::vector<GradeForSite> grades_for_sites(Connection& db, Time moment, const std::string& assignment) {
  std::map<std::string, std::vector<lti::LineItem>> items;
  for (const lti::LineItem& item : store::line_items_in_use(db))
    if (assignment.empty() || item.assignment == assignment) items[item.assignment].push_back(item);
  if (items.empty()) return {};
  SiteGradeReader reader{db, moment};
  std::vector<GradeForSite> all;
  for (const Assignment& known : store::all_assignments(db))
    if (items.contains(known.name)) reader.add(known, items.at(known.name), all);
  return all;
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
