#pragma once

#include <atomic>
#include <map>
#include <thread>

#include "judge/contest/event_log.hpp"
#include "judge/service/listeners.hpp"
#include "judge/store/contests.hpp"

namespace judge {

struct Course;

/// The contests in memory. Each use reads from the database only what has changed. Safe to use from any thread.
class LiveContests {
 public:
  /// Null stands for a contest that is not there.
  using StatePtr = std::shared_ptr<const contest::State>;

  explicit LiveContests(Course& course) : course_{course} {}

  /// As it is now. It is the same object for as long as nothing changes.
  StatePtr state_of(const std::string& name);
  /// The log for that audience, brought up to date. Null if there is no such contest.
  std::shared_ptr<const contest::EventLog> event_log(const std::string& name, const contest::Audience& audience);
  /// The listener gets the state soon, and then within half a second of each change, always on one thread.
  [[nodiscard]] Subscription listen(const std::string& name, std::function<void(const StatePtr&)> listener);

 private:
  struct Entry {
    std::mutex mutex;  ///< Guards the next three.
    store::ContestStamp stamp;
    contest::Contents contents;
    StatePtr state;

    std::mutex log_mutex;  ///< Keeps the views that go to the logs in order.
    std::shared_ptr<contest::EventLog> jury_log = std::make_shared<contest::EventLog>();
    std::shared_ptr<contest::EventLog> public_log = std::make_shared<contest::EventLog>();

    Listeners<const StatePtr&> listeners;
    std::atomic<bool> has_newcomer = false;
    StatePtr announced;  ///< Only the announcer uses it.
  };

  /// Null for a name that has never been a contest's.
  Entry* entry_of(const std::string& name);
  /// Returns false if the contest is gone.
  bool read_changes(const std::string& name, Entry& entry);
  void announce_changes();

  Course& course_;
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  std::jthread announcer_;  ///< Starts with the first listener.
};

}  // namespace judge
