#include "judge/service/problems/publisher.hpp"

#include <ctime>

#include "judge/files/hash.hpp"
#include "judge/files/sleep.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

/// In a rush, looking at a problem's folder for each request would cost more than the request.
constexpr Millis kFreshEnough = 200ms;
/// Most folders are looked at and published within this, and then the request that asked has the outcome.
constexpr Millis kQuickPublishing = 500ms;
/// A failure may be the machine's: a compiler that is missing, or a reference that was starved.
constexpr Millis kRetryBrokenAfter = 1min;
constexpr Millis kRetryFailedAfter = 5s;
/// A file that is removed leaves no time behind, so this counts from when it is first missed.
constexpr Millis kStillAfterRemoval = 3s;
/// Each takes a thread from the requests that could be answered.
constexpr size_t kMostAwaitingFirst = 16;

struct Stamp {
  Hash names;  ///< Of the files that are there.
  Hash files;  ///< Empty if any is too new to be sure of.
};

Stamp stamp_of_problem(const Path& folder, const std::vector<Path>& outside) try {
  if (!is_problem(folder)) return {.files = hash_of("no problem")};
  std::vector<Path> files = fs::is_directory(folder) ? files_below(folder) : std::vector{folder};
  files.push_back(folder / ".timelimit");
  append(files, outside);
  std::ranges::sort(files);
  files.erase(std::ranges::unique(files).begin(), files.end());
  Strings names{folder};
  Strings stamps;
  for (const Path& file : files) {
    if (::access(file.c_str(), F_OK) != 0) continue;
    names.push_back(file);
    stamps.push_back(stamp_of(file));
  }
  const Hash listing = hash_of_parts(names);
  stamps.push_back(listing);
  if (contains(stamps, "")) return {.names = listing};
  return {.names = listing, .files = hash_of_parts(stamps)};
} catch (const std::runtime_error& error) {
  return {.files = hash_of(error.what())};  // Reading the problem fails too, and says why.
}

}  // namespace

Publisher::Publisher(Catalog& catalog, const std::stop_token& stop)
    : catalog_{catalog}, when_stopped_{stop, [this] { stop_.request_stop(); }} {}

Publisher::~Publisher() {
  stop_.request_stop();
  watcher_ = {};
  for (const auto& [id, entry] : entries_)
    if (entry.last_scan.valid()) entry.last_scan.wait();
}

void Publisher::watch(Log log) {
  log_ = std::move(log);
  watcher_ = std::jthread{[this] { keep_watch(); }};
}

Publisher::Entry& Publisher::entry_of(const std::string& id) {
  const std::scoped_lock lock{mutex_};
  return entries_[id];
}

Publisher::Entry& Publisher::known_entry(const std::string& id) {
  if (const std::scoped_lock lock{mutex_}; entries_.contains(id)) return entries_.at(id);
  if (!contains(catalog_.ids(), id)) catalog_.refuse_unknown(id);
  return entry_of(id);
}

std::string Publisher::add_problem(const std::string& name, bool replace) {
  const Path folder = catalog_.locate(name);
  if (folder.empty()) return current(name)->id;
  const std::string id = id_of_problem(folder);
  Entry& entry = entry_of(id);
  const std::scoped_lock lock{entry.publishing};
  publish(id, entry, folder, When::AtOnce, replace);
  if (entry.outcome.failure) std::rethrow_exception(entry.outcome.failure);
  entry.outcome.folder = folder;
  return entry.outcome.revision->id;
}

void Publisher::switch_to(const std::string& id, const Messages& warnings,
                          const std::function<RevisionPtr()>& replace) {
  Entry& entry = entry_of(id);
  const std::scoped_lock lock{entry.publishing};
  entry.outcome = {.revision = replace()};
  set_state(id, entry, {.warnings = warnings, .is_confirming = true});
}

RevisionPtr Publisher::current(const std::string& id) {
  Entry& entry = known_entry(id);
  const std::scoped_lock lock{entry.publishing};
  scan(id, entry, When::AtOnce);
  if (entry.outcome.failure) std::rethrow_exception(entry.outcome.failure);
  if (!entry.outcome.revision) catalog_.refuse_unknown(id);
  return entry.outcome.revision;
}

RevisionPtr Publisher::for_intake(const std::string& id) {
  if (!is_watching()) return current(id);
  const std::shared_future<void> scanned = refresh(id);
  if (RevisionPtr revision = catalog_.published(id)) return revision;
  return await_first(id, scanned);
}

RevisionPtr Publisher::await_first(const std::string& id, const std::shared_future<void>& scanned) {
  const bool may_wait = ++awaiting_first_ <= kMostAwaitingFirst;
  if (may_wait) scanned.wait();
  --awaiting_first_;
  if (scanned.wait_for(0s) != std::future_status::ready)
    throw InputError{id + " is being prepared for the first time; try again shortly", Refusal::Busy};
  if (RevisionPtr revision = catalog_.published(id)) return revision;
  if (stop_.stop_requested()) throw sandbox::Cancelled{};
  const Message fault = fault_of(id);
  if (fault.empty()) catalog_.refuse_unknown(id);
  throw InputError{fault, Refusal::BrokenProblem};
}

RevisionPtr Publisher::for_reading(const std::string& id) try {
  const std::shared_future<void> scanned = refresh(id);
  if (!is_watching()) {
    scanned.wait();
    if (stop_.stop_requested()) throw sandbox::Cancelled{};
  }
  return catalog_.published(id);
} catch (const InputError&) {
  return nullptr;
}

std::shared_future<void> Publisher::refresh(const std::string& id) {
  Entry& entry = known_entry(id);
  std::unique_lock lock{mutex_};
  const bool is_idle = !entry.last_scan.valid() || entry.last_scan.wait_for(0s) == std::future_status::ready;
  if (is_idle && Clock::now() >= entry.scan_ended + kFreshEnough) {
    entry.scan_began = Clock::now();
    entry.last_scan = std::async(std::launch::async, [this, id, &entry] {
      const std::scoped_lock publishing{entry.publishing};
      const bool can_wait = is_watching() && catalog_.published(id);
      scan(id, entry, can_wait ? When::OnceStill : When::AtOnce);
      const std::scoped_lock ending{mutex_};
      entry.scan_ended = Clock::now();
    });
  }
  std::shared_future<void> scanned = entry.last_scan;
  const Clock::time_point deadline = entry.scan_began + kQuickPublishing;
  lock.unlock();
  scanned.wait_until(deadline);
  return scanned;
}

void Publisher::scan(const std::string& id, Entry& entry, When when) {
  Outcome& last = entry.outcome;
  const auto folder = last.folder.empty() ? catalog_.folder_of(id) : last.folder;
  const RevisionPtr published = catalog_.published(id);
  if (!folder) {
    last = {.revision = published};
    set_state(id, entry, {});
    return;
  }
  const auto [names, stamp] = stamp_of_problem(*folder, last.outside);
  if (entry.names && *entry.names != names) entry.still_from = Clock::now() + kStillAfterRemoval;
  entry.names = names;
  const bool is_unchanged = !stamp.empty() && stamp == last.stamp;
  const bool is_published = last.revision && published && last.revision->hash == published->hash;
  const bool outcome_holds = last.failure ? Clock::now() < last.good_until : is_published;
  if (is_unchanged && outcome_holds) return;
  if (when == When::OnceStill && (stamp.empty() || Clock::now() < entry.still_from)) return;
  publish(id, entry, *folder, when);
}

void Publisher::publish(const std::string& id, Entry& entry, const Path& folder, When when, bool replace) {
  Outcome next{.folder = entry.outcome.folder, .outside = entry.outcome.outside};
  const State before = state_of(id);
  Message fault = before.fault;
  Messages warnings;
  State during = before;
  during.preparing = true;
  set_state(id, entry, during);
  try {
    // Taken before the reading, so that an edit during it is noticed next time.
    next.stamp = stamp_of_problem(folder, next.outside).files;
    const Problem problem = catalog_.read(folder);
    if (files_of(problem) != next.outside) {
      next.outside = files_of(problem);
      next.stamp = stamp_of_problem(folder, next.outside).files;
    }
    const Revision fresh =
        catalog_.prepared(problem, stop_.get_token(), [&](const Message& warning) { warnings.push_back(warning); });
    if (when == When::OnceStill && (next.stamp.empty() || next.stamp != stamp_of_problem(folder, next.outside).files)) {
      entry.outcome.outside = std::move(next.outside);  // It may be a mix of two states. The next scan tries again.
      set_state(id, entry, before);
      return;
    }
    next.revision = catalog_.record(problem, fresh, replace);
    fault = {};
  } catch (const sandbox::Cancelled&) {
    next.failure = std::current_exception();
  } catch (const InputError& error) {
    fault = message_of(error);
    next.failure = std::make_exception_ptr(InputError{fault, Refusal::BrokenProblem});
    next.good_until = Clock::now() + kRetryBrokenAfter;
  } catch (const std::exception& error) {
    fault = message_of(error);
    next.failure = std::current_exception();
    next.good_until = Clock::now() + kRetryFailedAfter;
  }
  // A change has more to warn of than its files show, such as those that it left out.
  const bool is_confirmed = before.is_confirming && next.revision && entry.outcome.revision &&
                            next.revision->hash == entry.outcome.revision->hash;
  entry.outcome = std::move(next);
  set_state(id, entry, {.fault = fault, .warnings = is_confirmed ? before.warnings : warnings});
}

void Publisher::set_state(const std::string& id, Entry& entry, const State& state) {
  std::unique_lock lock{mutex_};
  const State before = std::exchange(entry.state, state);
  lock.unlock();
  if (!log_ || before.fault == state.fault) return;
  if (state.fault.empty())
    log_(id + " is in order again");
  else if (catalog_.published(id))
    log_(prefixed(id + " is broken, and is judged on its last good revision until it is fixed: ", state.fault));
  else
    log_(prefixed(id + " is disabled until it is fixed: ", state.fault));
}

std::map<std::string, Publisher::State> Publisher::unsettled() const {
  std::map<std::string, State> states;
  const std::scoped_lock lock{mutex_};
  for (const auto& [id, entry] : entries_)
    if (entry.state.preparing || !entry.state.fault.empty()) states[id] = entry.state;
  return states;
}

Publisher::State Publisher::state_of(const std::string& id) const {
  const std::scoped_lock lock{mutex_};
  return entries_.contains(id) ? entries_.at(id).state : State{};
}

Message Publisher::fault_of(const std::string& id) const { return state_of(id).fault; }

// One problem at a time, to leave the cores to the students. One that is asked for does not wait for its turn here.
void Publisher::scan_all() try {
  for (const std::string& id : catalog_.ids()) {
    Entry& entry = entry_of(id);
    const std::unique_lock lock{entry.publishing, std::try_to_lock};
    if (lock && !stop_.stop_requested()) scan(id, entry, When::OnceStill);
  }
} catch (const std::exception&) {
  return;  // A folder of problems changed while it was listed, or the database is in trouble, which the status tells.
}

// However many problems there are, watching them takes little of a core.
void Publisher::keep_watch() {
  constexpr int kPausePerWork = 30;
  while (!stop_.stop_requested()) {
    const Millis before = cpu_time_of_thread();
    scan_all();
    const Millis pause = std::clamp<Millis>(kPausePerWork * (cpu_time_of_thread() - before), 1s, 30s);
    sleep_unless_stopped(stop_.get_token(), pause);
  }
}

}  // namespace judge
