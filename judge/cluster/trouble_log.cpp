#include "judge/cluster/trouble_log.hpp"

namespace judge::cluster {

void TroubleLog::set(const Message& cause) {
  constexpr std::chrono::seconds kQuietFor{30};  // For a cause that comes and goes.
  const auto moment = std::chrono::steady_clock::now();
  {
    const std::scoped_lock lock{mutex_};
    cause_ = cause.text;
    std::erase_if(logged_lately_, [&](const auto& entry) {
      const auto& [text, logged_at] = entry;
      return logged_at + kQuietFor < moment;
    });
    const bool is_repeat = last_logged_ && *last_logged_ == cause.text;
    if (is_repeat || logged_lately_.contains(cause.text)) return;
    logged_lately_[cause.text] = moment;
    last_logged_ = cause.text;
  }
  if (log_) log_(cause);
}

void TroubleLog::clear() {
  {
    const std::scoped_lock lock{mutex_};
    cause_.reset();
    if (!last_logged_) return;
    last_logged_.reset();
  }
  if (log_) log_(recovery_message_);
}

std::optional<std::string> TroubleLog::get() const {
  const std::scoped_lock lock{mutex_};
  return cause_;
}

}  // namespace judge::cluster
