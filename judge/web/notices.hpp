#pragma once

#include <map>
#include <mutex>

#include "judge/model/message.hpp"
#include "judge/model/text.hpp"
#include "judge/model/units.hpp"

namespace judge::web {

/// What a form has to say, kept for the next page that its session opens. Safe to use from any thread.
class Notices {
 public:
  void leave(const std::string& session, const Messages& messages) {
    const std::scoped_lock lock{mutex_};
    std::erase_if(left_, [](const auto& own) { return own.second.since + std::chrono::minutes{5} < now(); });
    left_[session] = {now(), texts_of(messages)};
  }

  Strings take(const std::string& session) {
    const std::scoped_lock lock{mutex_};
    const auto found = left_.extract(session);
    return found ? found.mapped().texts : Strings{};
  }

 private:
  struct Left {
    Time since;
    Strings texts;
  };

  std::mutex mutex_;
  std::map<std::string, Left> left_;
};

}  // namespace judge::web
