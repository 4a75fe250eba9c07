#include "judge/cluster/trouble_log.hpp"

#include <utility>

namespace judge::cluster {

void TroubleLog::set(const Message& cause) {
  constexpr std::chrono::seconds kQuietFor{30};  // For a cause that comes and goes.
  const auto moment = std::chrono::steady_clock::now();
  {
    const std::scoped_lock lock{mutex_};
    cause_ = cause.text;
    std::erase_if(logged_lately_, [&](const auto& entry) { return entry.second + kQuietFor < moment; });
    if (last_logged_ == cause.text || !logged_lately_.emplace(cause.text, moment).second) return;
    last_logged_ = cause.text;
  }
  if (log_) log_(cause);
}

void TroubleLog::clear() {
  {
    const std::scoped_lock lock{mutex_};
    cause_.reset();
    if (!std::exchange(last_logged_, std::nullopt)) return;
  }
  if (log_) log_(relief_);
}

std::optional<std::string> TroubleLog::get() const {
  const std::scoped_lock lock{mutex_};
  return cause_;
}

}  // namespace judge::cluster
