#pragma once

#include <map>
#include <mutex>
#include <string>

#include "judge/model/account.hpp"
#include "judge/model/errors.hpp"

namespace judge {

struct TooFast : InputError {
  TooFast(const std::string& message, int64_t seconds) : InputError{message, Refusal::TooFast}, retry_after{seconds} {}

  int64_t retry_after;  ///< In seconds.
};

/// Lets each user who is held to quotas do something `per_minute` times at once, and then at that rate.
class Rate {
 public:
  static constexpr int64_t kUnlimited = 0;

  Rate(int64_t per_minute, std::string what) : per_minute_{per_minute}, what_{std::move(what)} {}

  /// Counts all of the uses, or none and throws TooFast.
  void charge(const Viewer& viewer, Time moment, int64_t uses = 1);
  /// Throws as `charge` would, and counts nothing.
  void require_room(const Viewer& viewer, Time moment);

 private:
  using Moment = std::chrono::sys_time<std::chrono::microseconds>;

  /// Until when that many more uses would be paid for. Throws TooFast.
  [[nodiscard]] Moment after_more(const std::string& user, Time moment, int64_t uses) const;

  int64_t per_minute_;
  std::string what_;
  std::mutex mutex_;
  std::map<std::string, Moment> paid_until_;
};

}  // namespace judge
