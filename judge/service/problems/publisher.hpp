// Publishing prepares what a problem's folder holds, and makes that the current revision only if it succeeds.
//
// A command does that itself, whenever it needs a problem. A daemon does it on threads of their own, one for each
// problem, and meanwhile its requests use the revision that is in the database. It leaves a folder alone until its
// files have been still for a few seconds, since half of an edit can load and still be wrong.
#pragma once

#include <future>
#include <thread>

#include "judge/service/problems/catalog.hpp"

namespace judge {

/// Safe to use from any thread.
class Publisher {
 public:
  Publisher(Catalog& catalog, const std::stop_token& stop);
  Publisher(const Publisher&) = delete;
  Publisher& operator=(const Publisher&) = delete;
  /// Interrupts what is being prepared.
  ~Publisher();

  /// Makes this a daemon's, which watches the folders. Call it before other threads use it.
  void watch(Log log);
  /// That of all the programs that it runs.
  [[nodiscard]] std::stop_token stop_token() const { return stop_.get_token(); }
  [[nodiscard]] bool is_watching() const { return static_cast<bool>(log_); }

  /// Takes a problem into the course by id or path, and returns its id. A different problem that claims an id already
  /// in use is refused, unless `replace`.
  std::string add_problem(const std::string& name, bool replace);

  /// Calls `replace`, which gives the problem another folder and records its revision, while nothing else publishes it.
  void switch_to(const std::string& id, const Messages& warnings, const std::function<RevisionPtr()>& replace);

  /// The revision that a problem's folder holds now, or the last one if the folder is gone. Waits for it, and throws an
  /// InputError if the problem is broken.
  RevisionPtr current(const std::string& id);
  /// The same in a command. A daemon takes the last good revision, and waits only if there has never been one.
  RevisionPtr for_intake(const std::string& id);
  /// The last good revision, or null.
  RevisionPtr for_reading(const std::string& id);

  struct State {
    bool preparing = false;
    Message fault;  ///< Why its folder could not be published; for staff.
    Messages warnings;
    bool is_confirming = false;  ///< `switch_to` has just published what is next prepared.
  };
  [[nodiscard]] State state_of(const std::string& id) const;
  /// Of the problems that are being prepared or are broken.
  [[nodiscard]] std::map<std::string, State> unsettled() const;
  /// Why its folder could not be published; empty if it could.
  [[nodiscard]] Message fault_of(const std::string& id) const;

 private:
  using Clock = std::chrono::steady_clock;

  enum class When : uint8_t { AtOnce, OnceStill };

  /// What was last made of a folder.
  struct Outcome {
    Path folder;  ///< Set if the problem was admitted by its path.
    std::vector<Path> outside;
    Hash stamp;
    Clock::time_point good_until;
    RevisionPtr revision;
    std::exception_ptr failure;
  };

  struct Entry {
    std::mutex publishing;  ///< Guards the next three, and is held for as long as preparing takes.
    Outcome outcome;
    std::optional<Hash> names;  ///< Of the files that the last scan found.
    Clock::time_point still_from;
    // The publisher's mutex guards the rest.
    State state;
    Clock::time_point scan_began, scan_ended;
    std::shared_future<void> last_scan;
  };

  Entry& entry_of(const std::string& id);
  Entry& known_entry(const std::string& id);
  /// Publishes the folder if it has changed.
  void scan(const std::string& id, Entry& entry, When when);
  void publish(const std::string& id, Entry& entry, const Path& folder, When when, bool replace = false);
  void set_state(const std::string& id, Entry& entry, const State& state);
  /// Has the folder looked at, unless that is under way or has just been done. Waits only for a quick outcome.
  std::shared_future<void> refresh(const std::string& id);
  RevisionPtr await_first(const std::string& id, const std::shared_future<void>& scanned);
  /// Does not throw.
  void scan_all();
  void keep_watch();

  Catalog& catalog_;
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> when_stopped_;
  Log log_;
  std::atomic<size_t> awaiting_first_ = 0;
  mutable std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  std::jthread watcher_;
};

}  // namespace judge
