#include "judge/service/lti/site_sync.hpp"

#include "judge/files/sleep.hpp"
#include "judge/service/lti/platforms.hpp"
#include "judge/service/lti/readings.hpp"
#include "judge/store/lti_platforms.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;
using store::Connection;

constexpr Millis kBetweenSteps = 250ms;

}  // namespace

void SiteSync::find_senders(const std::vector<lti::SiteCourse>& courses) {
  sender_of_course_.clear();
  for (const lti::Platform& platform : course_.database.read(store::all_platforms)) {
    const auto known = senders_.find(platform.id);
    if (known == senders_.end() || known->second.services().platform() != platform) {
      senders_.erase(platform.id);
      senders_.try_emplace(platform.id, course_,
                           lti::Services{course_.send_to_platforms, platform, own_lti_key(course_)}, log_);
    }
    for (const lti::SiteCourse& own : courses)
      if (own.platform == platform.id) sender_of_course_[own.id] = &senders_.at(platform.id);
  }
}

void SiteSync::read(const lti::SiteCourse& site_course) {
  const std::scoped_lock turn{course_.site_reading};
  ScoreSender& sender = *sender_of_course_.at(site_course.id);
  sender.end_pauses();  // Staff may have asked for this.
  const std::string trouble = read_site_course(course_, sender.services(), site_course);
  if (!trouble.empty() && trouble != site_course.trouble) log_(site_course.title + ": " + trouble);
}

// A teacher may have given a link another assignment since the last reading.
void SiteSync::check_columns(const lti::SiteCourse& site_course) {
  ScoreSender& sender = *sender_of_course_.at(site_course.id);
  if (course_.clock() < next_column_check_[site_course.id] || !sender.has_any_due()) return;
  Millis rest = 5s;
  try {
    read_line_items(course_, sender.services(), site_course);
  } catch (const lti::Failure&) {
    rest = 1min;  // The next reading tells the staff why.
  }
  next_column_check_[site_course.id] = course_.clock() + rest;
}

void SiteSync::plan(const std::vector<GradeForSite>& grades, bool have_just_changed) {
  for (const GradeForSite& grade : grades)
    if (sender_of_course_.contains(grade.item.course))
      sender_of_course_.at(grade.item.course)->plan(grade, have_just_changed);
}

void SiteSync::look_at_touched_users() {
  if (!watch_) watch_.emplace(course_.database);
  if (!watch_->has_changed()) return;
  next_look_ = lti::kAtOnce;
  const Strings users = watch_->touched_users();
  if (users.empty()) return;
  plan(course_.database.read([&](Connection& db) { return grades_of_users_for_sites(db, course_.clock(), users); }),
       /*have_just_changed=*/true);
}

// However large the class, this takes about a tenth of a core at most.
void SiteSync::look_at_everyone_if_due() {
  constexpr int kRestPerWork = 10;
  if (course_.clock() < std::max(next_look_, earliest_look_)) return;
  const Millis before = cpu_time_of_thread();
  const std::vector<GradeForSite> grades =
      course_.database.read([&](Connection& db) { return grades_for_sites(db, course_.clock()); });
  for (auto& [platform, sender] : senders_) sender.forget_plan();
  plan(grades, /*have_just_changed=*/false);
  next_look_ = course_.clock() + 1min;  // An assignment opens, or a sitting ends, without any write.
  earliest_look_ = course_.clock() + std::min<Millis>(kRestPerWork * (cpu_time_of_thread() - before), 1min);
}

bool SiteSync::step() {
  std::vector<lti::SiteCourse> courses = course_.database.read(store::all_site_courses);
  std::erase_if(courses, [](const lti::SiteCourse& own) { return !own.connected; });
  if (courses.empty()) return false;
  find_senders(courses);
  std::erase_if(courses, [&](const lti::SiteCourse& own) { return !sender_of_course_.contains(own.id); });
  for (const lti::SiteCourse& own : courses)
    if (own.next_read_at <= course_.clock()) read(own);

  look_at_touched_users();
  for (const lti::SiteCourse& own : courses) check_columns(own);
  bool more_is_due = false;
  for (auto& [platform, sender] : senders_)
    if (sender.send_what_is_due(kBetweenSteps)) more_is_due = true;
  look_at_everyone_if_due();
  return more_is_due;
}

void SiteSync::run() {
  std::string last_fault;
  for (Millis pause{}; !sleep_unless_stopped(course_.stop, pause);) {
    try {
      pause = step() ? Millis{} : kBetweenSteps;
      last_fault.clear();
    } catch (const std::exception& error) {
      if (std::exchange(last_fault, error.what()) != error.what()) log_("course sites wait: " + last_fault);
      next_look_ = lti::kAtOnce;
      pause = 5s;
    }
  }
}

}  // namespace judge
