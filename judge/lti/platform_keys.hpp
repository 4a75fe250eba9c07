#pragma once

#include <mutex>

#include "judge/lti/calls.hpp"

namespace judge::lti {

/// The platforms' public keys. They are fetched again after ten minutes, so that a withdrawn key stops working, and
/// when none fits, so that a new one works at once. Safe to use from any thread.
class PlatformKeys {
 public:
  /// The token's payload. Throws an InputError unless the platform has signed it.
  std::string verified(const Send& send, const Platform& platform, const std::string& token);

 private:
  struct KeySet {
    std::timed_mutex mutex;  ///< Held during a fetch, so that a class that arrives at once causes only one.
    std::string json;
    std::optional<std::chrono::steady_clock::time_point> tried_at, fetched_at;
    std::string failure;  ///< Of the last try.
  };

  KeySet& set_at(const std::string& url);

  std::mutex mutex_;
  std::map<std::string, KeySet> sets_;
};

}  // namespace judge::lti
