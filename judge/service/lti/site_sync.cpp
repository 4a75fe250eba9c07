#include "judge/service/lti/site_sync.hpp"

#include "judge/files/sleep.hpp"
#include "judge/service/lti/platforms.hpp"
#include "judge/service/lti/readings.hpp"
#include "judge/store/lti_platforms.hpp"
#include "judge/store/lti_scores.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;
using store::Connection;

constexpr Millis kLongestPauseOfSite = 30s;

/// Stored before the call, so that a crash leaves it open what the site has, and it is told again.
lti::Sending sending_under_way(const GradeForSite& grade, Time moment) {
  lti::Sending sending{.score = *grade.passback.to_send, .at = moment, .retry_at = moment};
  if (!grade.last) return sending;
  sending.on_site = grade.last->on_site;
  if (grade.last->score == sending.score) {
    sending.failures = grade.last->failures;
    sending.error = grade.last->error;
  }
  return sending;
}

}  // namespace

void SiteSync::find_sites(const std::vector<lti::SiteCourse>& courses) {
  platform_of_course_.clear();
  for (const lti::Platform& platform : course_.database.read(store::all_platforms)) {
    const auto known = sites_.find(platform.id);
    if (known == sites_.end() || known->second.services.platform() != platform)
      sites_.insert_or_assign(platform.id,
                              Site{.services = {course_.send_to_platforms, platform, own_lti_key(course_)}});
    for (const lti::SiteCourse& own : courses)
      if (own.platform == platform.id) platform_of_course_[own.id] = platform.id;
  }
}

void SiteSync::read(const lti::SiteCourse& site_course) {
  Site& site = sites_.at(site_course.platform);
  site.paused_until = {};  // Staff may have asked for this.
  const std::string trouble = read_site_course(course_, site.services, site_course);
  if (!trouble.empty() && trouble != site_course.trouble) log_(site_course.title + ": " + trouble);
}

void SiteSync::send(Site& site, const GradeForSite& planned) {
  // A long round must not send what has changed or become secret since it began.
  const std::optional<GradeForSite> grade = course_.database.read(
      [&](Connection& db) { return grade_for_site(db, planned.item.id, planned.subject, course_.clock()); });
  if (!grade || !grade->passback.to_send) return;

  lti::Sending sending = sending_under_way(*grade, course_.clock());
  const auto store_it = [&](Connection& db) { store::put_sending(db, grade->item.id, grade->subject, sending); };
  course_.database.write(store_it);
  try {
    site.services.post_score(grade->item, grade->subject, sending.score, grade->passback.handed_in);
    sending = {
        .score = sending.score, .outcome = lti::Outcome::Accepted, .at = sending.at, .on_site = sending.score.given};
    site.outages = 0;
  } catch (const lti::Failure& failure) {
    if (failure.kind == lti::Failure::Kind::Refusal) sending.outcome = lti::Outcome::Refused;
    sending.error = failure.what();
    sending.retry_at = course_.clock() + retry_wait(sending.outcome, ++sending.failures);
    if (failure.kind == lti::Failure::Kind::Outage) {
      if (++site.outages == 1) log_("grades wait: " + sending.error);
      site.paused_until = course_.clock() + std::min(retry_wait(sending.outcome, site.outages), kLongestPauseOfSite);
    }
  }
  course_.database.write(store_it);
}

void SiteSync::send_what_is_due() {
  constexpr Millis kLongestRound = 30s;  // Then rosters get their turn.
  const Time start = course_.clock();
  next_look_ = start + 1min;  // An assignment opens, or a sitting ends, without any write.
  std::vector<GradeForSite> grades = course_.database.read([&](Connection& db) { return grades_for_sites(db, start); });
  std::erase_if(grades, [&](const GradeForSite& grade) {
    return !grade.passback.to_send || !platform_of_course_.contains(grade.item.course);
  });
  // One that keeps failing must not stand before the others.
  std::ranges::stable_sort(grades, {}, [](const GradeForSite& grade) { return grade.passback.due_at; });

  for (const GradeForSite& grade : grades) {
    if (course_.stop.stop_requested() || course_.clock() > start + kLongestRound) return;
    Site& site = sites_.at(platform_of_course_.at(grade.item.course));
    const Time due_at = std::max(grade.passback.due_at, site.paused_until);
    if (due_at <= course_.clock())
      send(site, grade);
    else
      next_look_ = std::min(next_look_, due_at);
  }
}

void SiteSync::step() {
  std::vector<lti::SiteCourse> courses = course_.database.read(store::all_site_courses);
  std::erase_if(courses, [](const lti::SiteCourse& own) { return !own.connected; });
  if (courses.empty()) return;
  find_sites(courses);
  for (const lti::SiteCourse& own : courses)
    if (own.next_read_at <= course_.clock() && platform_of_course_.contains(own.id)) read(own);

  if (!watch_) watch_.emplace(course_.database);
  if (watch_->has_changed() || next_look_ <= course_.clock()) send_what_is_due();
}

// However large the class, comparing its grades takes about a tenth of a core at most.
void SiteSync::run() {
  constexpr int kPausePerWork = 10;
  constexpr Millis kShortestPause = 250ms;
  std::string last_fault;
  for (Millis pause{}; !wait_until(course_.stop, pause);) {
    const Millis before = cpu_time_of_thread();
    try {
      step();
      last_fault.clear();
      pause = std::clamp<Millis>(kPausePerWork * (cpu_time_of_thread() - before), kShortestPause, 1min);
    } catch (const std::exception& error) {
      if (std::exchange(last_fault, error.what()) != error.what()) log_("course sites wait: " + last_fault);
      next_look_ = {};
      pause = 5s;
    }
  }
}

}  // namespace judge
