#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "judge/model/message.hpp"

namespace judge::cluster {

/// What is wrong with something that is tried again and again. It logs changes, and not every try. Safe to use from any
/// thread.
class TroubleLog {
 public:
  /// `recovery_message` is logged when the trouble is over.
  TroubleLog(Log log, std::string recovery_message)
      : log_{std::move(log)}, recovery_message_{std::move(recovery_message)} {}

  void set(const Message& cause);
  void clear();
  [[nodiscard]] std::optional<std::string> get() const;

 private:
  Log log_;
  std::string recovery_message_;
  mutable std::mutex mutex_;
  std::optional<std::string> cause_, last_logged_;
  std::map<std::string, std::chrono::steady_clock::time_point> logged_lately_;  ///< When, by cause.
};

}  // namespace judge::cluster
