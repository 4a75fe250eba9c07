#include "judge/service/contests/live.hpp"

#include "judge/contest/standings.hpp"
#include "judge/contest/subtasks.hpp"
#include "judge/files/sleep.hpp"
#include "judge/model/answer_files.hpp"
#include "judge/service/course.hpp"

namespace judge {
namespace {

contest::ProblemFacts facts_of_problem(Course& course, const Contest::Problem& problem) {
  contest::ProblemFacts facts{problem};
  facts.title = problem.id;
  const RevisionPtr revision = course.catalog.published(problem.id);
  if (!revision) return facts;
  if (const std::string title = translated(revision->title); !title.empty()) facts.title = title;
  facts.exists = true;
  facts.time_limit = revision->rules.limits.time;
  facts.tests = revision->tests.size();
  facts.max_score = revision->rules.scoring.points;
  facts.output_only = revision->rules.task.is_output_only();
  return facts;
}

/// Clients choose a language by a file's extension, so a variant is offered only where the contest names it.
std::vector<contest::LanguageFacts> languages_of_contest(Course& course, const Contest& contest) {
  std::vector<contest::LanguageFacts> offered;
  Strings names;
  for (const Language* language : course.languages().all()) {
    const bool is_implied = contest.languages.empty() && !language->on_request;
    const bool is_usual = !language->variant && (is_implied || contains(contest.languages, language->family));
    const bool is_allowed = is_usual || contains(contest.languages, language->id);
    if (!is_allowed || contains(names, language->name)) continue;
    if (!course.has_remote_workers && !course.has_language(language->id)) continue;  // Workers come and go.
    names.push_back(language->name);
    offered.push_back({.id = language->id, .name = language->name, .extensions = language->extensions});
  }
  return offered;
}

std::shared_ptr<const contest::Facts> facts_of_contest(Course& course, ContestSetup setup) {
  contest::sort_by_name(setup.teams);
  contest::Facts facts{std::move(setup)};
  for (const Contest::Problem& problem : facts.contest.problems)
    facts.problems.push_back(facts_of_problem(course, problem));
  facts.languages = languages_of_contest(course, facts.contest);
  if (std::ranges::any_of(facts.problems, &contest::ProblemFacts::output_only))
    facts.languages.push_back(
        {.id = kOutputOnlyLanguage, .name = "Output only", .extensions = {".out", ".ans", ".txt"}});
  return std::make_shared<const contest::Facts>(std::move(facts));
}

/// Both lists are in the order of ids.
std::vector<ContestRun> with_changed_runs(Course& course, const Contest& contest, std::vector<ContestRun> runs,
                                          std::vector<store::StoredRun> changes) {
  for (store::StoredRun& change : changes) {
    ContestRun& run = change.run;
    if (run.result && contest.style == ContestStyle::Ioi)
      run.result->subtasks = contest::subtasks_of(course.catalog.revision(change.revision)->rules.scoring,
                                                  change.groups, run.result->score);
    auto place = std::ranges::lower_bound(runs, run.id, {}, &ContestRun::id);
    if (place != runs.end() && place->id == run.id) place = runs.erase(place);
    if (!run.team.empty()) runs.insert(place, std::move(run));
  }
  return runs;
}

}  // namespace

LiveContests::Entry* LiveContests::entry_of(const std::string& name) {
  {
    const std::scoped_lock lock{mutex_};
    if (const auto found = entries_.find(name); found != entries_.end()) return &found->second;
  }
  if (!course_.database.read([&](store::Connection& db) { return store::is_name_of_contest(db, name); }))
    return nullptr;
  const std::scoped_lock lock{mutex_};
  return &entries_[name];
}

bool LiveContests::read_changes(const std::string& name, Entry& entry) {
  contest::Contents contents = entry.contents;
  std::optional<store::ContestStamp> stamp;
  std::optional<ContestSetup> setup;
  std::vector<store::StoredRun> changed_runs;
  course_.database.read([&](store::Connection& db) {
    stamp = store::stamp_of_contest(db, name);
    if (!stamp) return;
    if (stamp->version != entry.stamp.version || stamp->revisions != entry.stamp.revisions) {
      setup = store::setup_of_contest(db, name);
      changed_runs = store::runs_of(db, setup->contest);
    } else if (stamp->last_run_change != entry.stamp.last_run_change) {
      changed_runs = store::runs_of(db, contents.facts->contest, entry.stamp.last_run_change);
    }
    if (!contents.clarifications || stamp->last_clarification != entry.stamp.last_clarification)
      contents.clarifications = std::make_shared<const std::vector<Clarification>>(store::clarifications_of(db, name));
  });
  if (!stamp) return false;

  if (setup) {
    contents.facts = facts_of_contest(course_, std::move(*setup));
    contents.runs = std::make_shared<const std::vector<ContestRun>>();
  }
  if (!changed_runs.empty())
    contents.runs = std::make_shared<const std::vector<ContestRun>>(
        with_changed_runs(course_, contents.facts->contest, *contents.runs, std::move(changed_runs)));
  entry.contents = std::move(contents);
  entry.stamp = *stamp;
  return true;
}

LiveContests::StatePtr LiveContests::state_of(const std::string& name) {
  Entry* entry = entry_of(name);
  if (!entry) return nullptr;
  const std::scoped_lock lock{entry->mutex};
  if (!read_changes(name, *entry)) return nullptr;

  contest::Contents& contents = entry->contents;
  const Contest& contest = contents.facts->contest;
  const Time moment = course_.clock();
  contents.phase = contest.phase_at(moment);
  contents.is_past_freeze_start = contest.freeze > Millis{} && moment >= contest.freeze_start();
  if (!entry->state || entry->state->contents() != contents)
    entry->state = std::make_shared<const contest::State>(contents);
  return entry->state;
}

std::shared_ptr<const contest::EventLog> LiveContests::event_log(const std::string& name,
                                                                 const contest::Audience& audience) {
  Entry* entry = entry_of(name);
  if (!entry) return nullptr;
  const std::scoped_lock lock{entry->log_mutex};
  const StatePtr state = state_of(name);
  if (!state) return nullptr;
  const std::shared_ptr<contest::EventLog>& log = audience.jury ? entry->jury_log : entry->public_log;
  log->advance_to({state, audience});
  return log;
}

void LiveContests::announce_changes() {
  std::vector<std::pair<std::string, Entry*>> entries;
  {
    const std::scoped_lock lock{mutex_};
    entries.reserve(entries_.size());
    for (auto& [name, entry] : entries_) entries.emplace_back(name, &entry);
  }
  for (const auto& [name, entry] : entries) {
    if (entry->listeners.empty()) continue;
    try {
      const bool has_newcomer = entry->has_newcomer.exchange(false);
      const StatePtr state = state_of(name);
      if (std::exchange(entry->announced, state) != state || has_newcomer) entry->listeners.call(state);
    } catch (const std::exception&) {
      entry->has_newcomer = true;  // So it is tried again. Whoever asks for a page is told what is wrong.
    }
  }
}

Subscription LiveContests::listen(const std::string& name, std::function<void(const StatePtr&)> listener) {
  constexpr Millis kInterval{500};
  Entry* entry = entry_of(name);
  if (!entry) return nullptr;
  Subscription subscription = entry->listeners.add(std::move(listener));
  entry->has_newcomer = true;
  const std::scoped_lock lock{mutex_};
  if (!announcer_.joinable())
    announcer_ = std::jthread{[this, kInterval](const std::stop_token& stop) {
      while (!sleep_unless_stopped(stop, kInterval)) announce_changes();
    }};
  return subscription;
}

}  // namespace judge
