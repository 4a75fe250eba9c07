#include "judge/service/rate.hpp"

#include <fmt/core.h>

#include "judge/service/rights.hpp"

namespace judge {

// Each use costs a fixed share of a minute, and a user may be in debt by up to one minute.
void Rate::charge(const Viewer& viewer, Time moment) {
  if (per_minute_ == kUnlimited || may(viewer, Action::ExceedQuotas)) return;
  constexpr std::chrono::microseconds kMinute = std::chrono::minutes{1};
  const std::scoped_lock lock{mutex_};
  auto& paid_until = paid_until_[viewer.user];
  const auto with_this_use = std::max(paid_until, {moment}) + (kMinute / per_minute_);
  const int64_t seconds_over = std::chrono::ceil<std::chrono::seconds>(with_this_use - moment - kMinute).count();
  if (seconds_over > 0)
    throw TooFast{fmt::format("that is more than {} {} a minute; try again in {} s", per_minute_, what_, seconds_over),
                  seconds_over};
  paid_until = with_this_use;
}

}  // namespace judge
