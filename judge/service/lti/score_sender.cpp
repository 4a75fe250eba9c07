#include "judge/service/lti/score_sender.hpp"

#include <boost/regex.hpp>
#include <ranges>

#include "judge/classroom/html_text.hpp"
#include "judge/store/lti_scores.hpp"

namespace judge {
namespace {

/// Moodle erases a teacher's comment with each score that does not repeat it, and takes it back only as plain text.
std::string comment_to_keep(lti::Services& services, const GradeForSite& grade) {
  if (grade.item.product != lti::kMoodleProduct) return "";
  std::string comment = services.comment_on(grade.item, grade.subject);
  // It does not say which kind it has. Plain text may well have `vector<int>`, but hardly an end tag.
  static const boost::regex kMarkup{"</[a-z][a-z0-9]*>|<br ?/?>"};
  if (!boost::regex_search(comment, kMarkup)) return comment;
  return std::string{trim(text_of_html(comment).all)};
}

std::string with_advice(const lti::Failure& failure, const lti::LineItem& item) {
  std::string words = failure.what();
  if (failure.status == 404) return words + "; if its link has been deleted, add another";
  if (failure.status == 500 && item.product == lti::kMoodleProduct)
    return words + "; Moodle says so if the grade is locked";
  return words;
}

}  // namespace

void ScoreSender::Pause::lengthen(Time moment) {
  constexpr Millis kLongest = std::chrono::seconds{30};
  until = moment + std::min(retry_wait(lti::Outcome::Unknown, ++failures), kLongest);
}

void ScoreSender::plan(const GradeForSite& grade, bool has_just_changed) {
  if (grade.passback.to_send)
    plan_[{grade.item.id, grade.subject}] = {.due_at = grade.passback.due_at, .has_just_changed = has_just_changed};
}

void ScoreSender::end_pauses() {
  pause_of_all_.until = lti::kAtOnce;
  for (auto& [line_item, pause] : pauses_) pause.until = lti::kAtOnce;
}

bool ScoreSender::is_paused(int64_t line_item) {
  return std::max(pause_of_all_.until, pauses_[line_item].until) > course_.clock();
}

std::vector<ScoreSender::Place> ScoreSender::due_in_order() {
  const Time moment = course_.clock();
  // Neither a column nor a score that keeps failing may stand before the others.
  std::vector<std::tuple<int64_t, Time, bool, Place>> ranked;
  for (const auto& [place, planned] : plan_)
    if (planned.due_at <= moment && !is_paused(place.first))
      ranked.emplace_back(pauses_[place.first].failures, planned.due_at, !planned.has_just_changed, place);
  std::ranges::sort(ranked);
  const auto places = std::views::elements<3>(ranked);
  return {places.begin(), places.end()};
}

bool ScoreSender::send_what_is_due(Millis longest) {
  const auto end = std::chrono::steady_clock::now() + longest;
  const auto must_stop = [&] { return course_.stop.stop_requested() || std::chrono::steady_clock::now() > end; };
  bool has_stopped = false;
  for (const Place& place : due_in_order()) {
    if (!is_paused(place.first)) send(place);
    has_stopped = must_stop();
    if (has_stopped) break;
  }
  return has_stopped;
}

void ScoreSender::send(const Place& place) {
  // What was planned may have changed, or become secret.
  const std::optional<GradeForSite> grade = course_.database.read(
      [&](store::Connection& db) { return grade_for_site(db, place.first, place.second, course_.clock()); });
  plan_.erase(place);
  if (!grade || !grade->passback.to_send) return;

  lti::Sending sending =
      sending_under_way(grade->item.assignment, *grade->passback.to_send, grade->last, course_.clock());
  const auto store_it = [&](store::Connection& db) { store::put_sending(db, grade->item.id, grade->subject, sending); };
  course_.database.write(store_it);
  try {
    services_.post_score(grade->item, {.subject = grade->subject,
                                       .score = sending.score,
                                       .handed_in = grade->passback.handed_in,
                                       .comment = comment_to_keep(services_, *grade)});
    sending = accepted(sending);
    pause_of_all_ = pauses_[grade->item.id] = {};
  } catch (const lti::Failure& failure) {
    using Kind = lti::Failure::Kind;
    if (failure.kind == Kind::Refusal || failure.kind == Kind::Early)
      sending.may_have_ours = grade->last && grade->last->may_have_ours;
    else
      pause_after(failure, grade->item.id);
    if (failure.kind == Kind::Refusal) sending.outcome = lti::Outcome::Refused;
    sending.error = with_advice(failure, grade->item);
    sending.retry_at = course_.clock() + retry_wait(sending.outcome, ++sending.failures);
    plan_[place] = {.due_at = sending.retry_at};
  }
  course_.database.write(store_it);
}

void ScoreSender::pause_after(const lti::Failure& failure, int64_t line_item) {
  Pause& own = pauses_[line_item];
  if (own.failures == 0 && pause_of_all_.failures == 0) log_(std::string{"grades wait: "} + failure.what());
  own.lengthen(course_.clock());
  if (failure.kind == lti::Failure::Kind::Outage) pause_of_all_.lengthen(course_.clock());
}

}  // namespace judge
