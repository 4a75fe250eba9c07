#include "judge/contest/event_log.hpp"

#include <fmt/format.h>

#include "judge/files/hash.hpp"

namespace judge::contest {

bool EventLog::add(const clics::Object& object) {
  const Key key{object.type, object.id};
  if (unclaimed_) unclaimed_->erase(key);
  const auto known = latest_.find(key);
  if (known == latest_.end()) {
    ids_[object.type].push_back(object.id);
  } else {
    const clics::Object& before = events_[known->second];
    if (before == object) return true;
    if (!object.owner.empty() && object.owner != before.owner) return false;
  }
  if (is_final_) return false;
  latest_[key] = events_.size();
  events_.push_back(object);
  return true;
}

bool EventLog::add(const clics::Objects& objects) {
  return std::ranges::all_of(objects, [&](const clics::Object& object) { return add(object); });
}

bool EventLog::add_run(const View& view, const ContestRun& run) {
  const Contest& contest = view.contest();
  const std::string id = std::to_string(run.id);
  if (!run.counts_in(contest) || !contest.has_problem(run.problem)) return !latest_.contains({"submissions", id});

  const Key language{"languages", clics::language_id(run.language)};
  if (unclaimed_) unclaimed_->erase(language);
  const bool has_language =
      latest_.contains(language) || add(clics::language_object({.id = run.language, .name = run.language}));
  clics::Objects objects{clics::submission_object(contest, run, view.audience().jury)};
  if (run.result) objects.push_back(clics::judgement_object(contest, run, view.audience().jury));
  if (hidden_teams_.contains(run.team))
    for (clics::Object& object : objects) object.owner = run.team;
  return has_language && add(objects);
}

bool EventLog::add_runs(const View& view, const std::vector<ContestRun>& before) {
  auto earlier = before.begin();
  for (const ContestRun& run : *view.contents().runs) {
    if (earlier != before.end() && earlier->id < run.id) return false;
    const bool was_there = earlier != before.end() && earlier->id == run.id;
    if ((!was_there || *earlier != run) && !add_run(view, run)) return false;
    if (was_there) ++earlier;
  }
  return earlier == before.end();
}

bool EventLog::add_clarifications(const View& view, size_t from) {
  const std::vector<Clarification>& all = *view.contents().clarifications;
  for (size_t i = from; i < all.size(); ++i) {
    Clarification clarification = all[i];
    // Others cannot look up the question behind an answer to all.
    if (!view.audience().jury && clarification.is_for_all()) clarification.reply_to.reset();
    if (!add(clics::clarification_object(view.contest(), clarification))) return false;
  }
  return true;
}

bool EventLog::add_all(const View& view) {
  const Contents& contents = view.contents();
  unclaimed_.emplace();
  for (const auto& [key, place] : latest_)
    if (key.first != "awards" && key.first != "state") unclaimed_->insert(key);

  clics::Objects objects{clics::contest_object(view.contest())};
  append(objects, clics::judgement_types(view.contest()));
  for (const LanguageFacts& language : contents.facts->languages) objects.push_back(clics::language_object(language));
  append(objects, clics::problem_objects(view));
  append(objects, clics::team_objects(view));
  hidden_teams_.clear();
  for (const Team& team : view.teams())
    if (team.hidden && !view.audience().jury) hidden_teams_.insert(team.id);
  for (clics::Object& object : objects)
    if (object.type == "teams" && hidden_teams_.contains(object.id)) object.owner = object.id;
  const bool only_adds = add(objects) && add_runs(view, {}) && add_clarifications(view, 0) && unclaimed_->empty();
  unclaimed_.reset();
  return only_adds;
}

bool EventLog::add_changes(const View& view) {
  const clics::Object state = clics::state_object(view);
  const bool becomes_final = clics::has_last_update(view.contest());
  // A reader should know that the contest has started before it meets a submission. The last event must be the state.
  if (!becomes_final && (!add(clics::contest_object(view.contest())) || !add(state))) return false;

  const bool has_same_frame = last_ && last_->has_frame_of(view);
  const bool only_adds = has_same_frame ? add_runs(view, *last_->contents().runs) &&
                                              add_clarifications(view, last_->contents().clarifications->size())
                                        : add_all(view);
  if (!only_adds) return false;
  const clics::Objects awards = clics::award_objects(view);
  if (!add(awards) || ids_["awards"].size() != awards.size() || !add(state)) return false;
  is_final_ = becomes_final;
  return true;
}

void EventLog::advance_to(const View& view) {
  const View common = view.for_all_alike();
  const std::scoped_lock lock{mutex_};
  if (last_ && last_->is_same_as(common)) return;
  if (!last_ || !add_changes(common)) {
    name_ = random_hex(6);
    last_.reset();
    events_.clear();
    latest_.clear();
    ids_.clear();
    is_final_ = false;
    add_changes(common);
  }
  last_ = common;
}

clics::Objects EventLog::objects(const std::string& type, const Audience& audience) const {
  const std::scoped_lock lock{mutex_};
  clics::Objects found;
  if (!ids_.contains(type)) return found;
  for (const std::string& id : ids_.at(type))
    if (const clics::Object& own = events_[latest_.at({type, id})]; audience.may_know(own.owner)) found.push_back(own);
  return found;
}

std::optional<clics::Object> EventLog::object(const std::string& type, const std::string& id,
                                              const Audience& audience) const {
  const std::scoped_lock lock{mutex_};
  const auto place = latest_.find({type, id});
  if (place == latest_.end() || !audience.may_know(events_[place->second].owner)) return {};
  return events_[place->second];
}

std::optional<EventLog::Cursor> EventLog::cursor_at(const std::optional<std::string>& token,
                                                    const Audience& audience) const {
  const std::scoped_lock lock{mutex_};
  Cursor cursor{.log = name_};
  if (!token) return cursor;
  const Strings parts = split(*token, '-');
  const std::optional<int64_t> count = parts.size() == 2 && parts[0] == name_ ? parse_integer(parts[1]) : std::nullopt;
  if (!count) return {};
  for (; cursor.next < events_.size() && std::cmp_less(cursor.seen, *count); ++cursor.next)
    if (audience.may_know(events_[cursor.next].owner)) ++cursor.seen;
  if (std::cmp_not_equal(cursor.seen, *count)) return {};
  return cursor;
}

EventLog::Lines EventLog::read(Cursor& cursor, const Audience& audience) const {
  constexpr size_t kHandySize = 64 * kKiB;
  const std::scoped_lock lock{mutex_};
  if (cursor.log != name_) return {.is_over = true};
  Lines lines;
  for (; cursor.next < events_.size() && lines.text.size() < kHandySize; ++cursor.next) {
    const clics::Object& event = events_[cursor.next];
    if (!audience.may_know(event.owner)) continue;
    // Types and ids have no character that JSON escapes.
    const std::string id = event.id.empty() ? "null" : fmt::format(R"("{}")", event.id);
    lines.text += fmt::format(R"({{"type":"{}","id":{},"data":{},"token":"{}-{}"}})", event.type, id, event.json, name_,
                              ++cursor.seen);
    lines.text += '\n';
  }
  lines.has_more = cursor.next < events_.size();
  lines.is_over = is_final_ && !lines.has_more;
  return lines;
}

}  // namespace judge::contest
