#include "judge/service/rate.hpp"

#include <fmt/core.h>

#include "judge/service/rights.hpp"

namespace judge::http {

void Rate::charge(const Viewer& viewer, Time moment) {
  if (may(viewer, Action::ExceedQuotas)) return;
  constexpr std::chrono::microseconds kMinute = std::chrono::minutes{1};
  const std::scoped_lock lock{mutex_};
  auto& paid_until = paid_until_[viewer.user];
  const auto after = std::max(paid_until, {moment}) + (kMinute / per_minute_);
  if (const auto excess = std::chrono::ceil<std::chrono::seconds>(after - moment - kMinute).count(); excess > 0)
    throw TooFast{fmt::format("that is more than {} {} a minute; try again in {} s", per_minute_, what_, excess),
                  excess};
  paid_until = after;
}

}  // namespace judge::http
