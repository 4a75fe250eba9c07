#include "judge/service/assignments/coursework_reader.hpp"

#include "judge/classroom/downloads/sites.hpp"
#include "judge/classroom/grades/keeping.hpp"
#include "judge/classroom/grades/policy.hpp"
#include "judge/store/assignments.hpp"
#include "judge/store/batches.hpp"
#include "judge/store/exports.hpp"
#include "judge/store/queries.hpp"
#include "judge/store/settings.hpp"
#include "judge/store/submissions.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

bool keeping_raises(const Assignment& assignment, Coursework work) {
  const auto without = shown_score(grade_of(assignment, work).total);
  append(work.decisions, keeps_for(assignment, work));
  return shown_score(grade_of(assignment, work).total) != without;
}

}  // namespace

CourseworkReader::CourseworkReader(store::Connection& db) : db_{db}, settings_{store::settings(db)} {
  if (settings_.slip_days == 0) return;
  by_deadline_ = store::all_assignments(db);
  std::ranges::stable_sort(by_deadline_, {}, [](const Assignment& a) { return a.deadline().value_or(Time::max()); });
}

Reservations CourseworkReader::reservations_of(const std::string& assignment, const std::string& user) {
  if (!doubts_) doubts_ = store::open_doubts(db_);
  const auto concerns_them = [&](const Doubt& doubt) {
    return doubt.user == user || doubt.candidates.empty() || contains(doubt.candidates, user);
  };
  if (!reservations_.contains(assignment) && std::ranges::none_of(*doubts_, concerns_them))
    return {.unclear = store::hand_in_for(db_, assignment, user) == HandIn::Unclear};
  if (!reservations_.contains(assignment)) reservations_[assignment] = reservations_of_class(assignment);
  return reservations_[assignment][user];
}

std::map<std::string, Reservations> CourseworkReader::reservations_of_class(const std::string& assignment) {
  std::vector<Student> students = store::hand_ins_for(db_, assignment);
  for (std::string& id : store::without_work_for(db_, assignment))
    students.push_back({.id = std::move(id), .state = HandIn::Nothing});
  return reservations_about(students, *doubts_);
}

bool CourseworkReader::may_spend_slip_days(const Assignment& assignment, const std::string& user) {
  if (settings_.slip_days == 0 || assignment.late_percent == 0) return false;
  if (!last_hand_ins_.contains(user)) last_hand_ins_[user] = store::last_hand_ins(db_, user);
  const Time last = last_hand_ins_[user][assignment.name];
  const bool has_undated_work = last == Time::max();
  return has_undated_work || (assignment.due && last > *assignment.due);
}

int64_t CourseworkReader::slip_days_for(const Assignment& assignment, const std::string& user) {
  if (assignment.late_percent == 0 || assignment.slip_days == 0) return 0;
  int64_t left = settings_.slip_days;
  for (const Assignment& earlier : by_deadline_) {
    if (earlier.name == assignment.name) break;
    if (!may_spend_slip_days(earlier, user)) continue;
    const std::pair key{earlier.name, user};
    if (!slip_days_spent_.contains(key))
      slip_days_spent_.emplace(key, grade_of(earlier, own_work(earlier, user)).slip_days);
    left -= slip_days_spent_.at(key);
  }
  return std::min(left, assignment.slip_days.value_or(left));
}

Coursework CourseworkReader::own_work(const Assignment& assignment, const std::string& user) {
  const std::string& name = assignment.name;
  if (!marking_batches_.contains(name))
    marking_batches_[name] = store::batches_in_layout(db_, name, kSiteThatMarksLate);
  Coursework work{.user = store::find_user(db_, user).value_or(User{user}),
                  .submissions = store::query(db_, {.user = user, .assignment = name}).submissions,
                  .decisions = store::decisions_on(db_, name, user),
                  .published = store::published_marks(db_, name, user),
                  .slip_days = slip_days_for(assignment, user),
                  .marking_batches = marking_batches_[name]};
  const auto is_taken_back = [](const Submission& submission) { return submission.withdrawn && !submission.batch; };
  std::ranges::copy_if(work.submissions, std::back_inserter(work.withdrawn), is_taken_back);
  std::erase_if(work.submissions, is_taken_back);
  if (assignment.attempts)
    for (const Submission& submission : work.submissions)
      work.contents[submission.id] = store::contents_of(db_, submission.id);
  return work;
}

Coursework CourseworkReader::coursework(const Assignment& assignment, const std::string& user) {
  Coursework work = own_work(assignment, user);
  work.reservations = reservations_of(assignment.name, user);
  return work;
}

Grades CourseworkReader::grades(const Assignment& assignment, bool no_lower) {
  Grades grades{assignment};
  auto published = store::published(db_, assignment.name);
  if (published) grades.published_at = published->at;
  const Strings enrolled = store::enrolled(db_);
  grades.students.reserve(enrolled.size());
  for (const std::string& user : enrolled) {
    Coursework work = coursework(assignment, user);
    if (no_lower) append(work.decisions, keeps_for(assignment, work));
    const Grade& grade = grades.students.emplace_back(grade_of(assignment, work));
    if (!published || (grade.excused && published->left_blank.contains(user))) continue;
    const auto before = shown_score(published->totals[user]);
    const auto total = shown_score(grade.total);
    const bool is_still_absent = !before && grade.absent;
    if (before != total && !is_still_absent)
      grades.changes.push_back({.user = user,
                                .name = grade.user.name,
                                .published = before,
                                .total = total,
                                .excused = grade.excused,
                                .keepable = keeping_raises(assignment, work)});
  }
  return grades;
}

}  // namespace judge
