#pragma once

#include <condition_variable>
#include <thread>

#include "judge/service/judge0/desk.hpp"

namespace judge::judge0 {

/// Sends results to their `callback_url`, on threads of its own. What is owed is stored, and so survives a restart.
/// Destroying it waits for the tries under way.
class Callbacks {
 public:
  /// Throws if no answer comes. Whatever the answer is, the callback has been made.
  using Put = std::function<void(const std::string& url, const std::string& json)>;

  Callbacks(Course& course, const CallbackHosts& hosts, Put put, Log log);

 private:
  void keep_sending(const std::stop_token& stop);
  /// Returns whether one was due.
  bool send_next();
  /// Returns whether there is nothing more to try.
  bool deliver(const StoredExecution& stored);

  Course& course_;
  const CallbackHosts& hosts_;
  Put put_;
  Log log_;
  std::mutex mutex_;
  std::condition_variable_any finished_;
  uint64_t announced_ = 0;
  std::atomic<Time> logged_at_;
  Subscription subscription_;
  std::vector<std::jthread> threads_;
};

}  // namespace judge::judge0
