#include "judge/service/rate.hpp"

#include <fmt/core.h>

#include <tuple>
#include "judge/service/rights.hpp"

namespace judge {

// Each use costs a fixed share of a minute, and a user may be in debt by up to one minute.
Rate::Moment Rate::after_more(const std::string& user, Time moment, int64_t uses) const {
  constexpr std::chrono::microseconds kMinute = std::chrono::minutes{1};
  const auto paid = paid_until_.find(user);
  const Moment from = paid == paid_until_.end() ? moment : std::max(paid->second, {moment});
  const Moment with_this_use = from + (uses * (kMinute / per_minute_));
  const int64_t seconds_over = std::chrono::ceil<std::chrono::seconds>(with_this_use - moment - kMinute).count();
  if (seconds_over > 0)
    throw TooFast{fmt::format("that is more than {} {} a minute; try again in {} s", per_minute_, what_, seconds_over),
                  seconds_over};
  return with_this_use;
}

void Rate::charge(const Viewer& viewer, Time moment, int64_t uses) {
  constexpr size_t kMostRemembered = 100'000;  // Strangers are known by their addresses, which have no end.
  if (per_minute_ == kUnlimited || may(viewer, Action::ExceedQuotas)) return;
  const std::scoped_lock lock{mutex_};
  const Moment paid_until = after_more(viewer.user, moment, uses);
  if (paid_until_.size() >= kMostRemembered)
    std::erase_if(paid_until_, [&](const auto& own) { return own.second < moment; });
  paid_until_[viewer.user] = paid_until;
}

void Rate::require_room(const Viewer& viewer, Time moment) {
  if (per_minute_ == kUnlimited || may(viewer, Action::ExceedQuotas)) return;
  const std::scoped_lock lock{mutex_};
  std::ignore = after_more(viewer.user, moment, 1);
}

}  // namespace judge
