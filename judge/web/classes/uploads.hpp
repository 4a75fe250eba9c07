#pragma once

#include <map>
#include <mutex>

#include "judge/files/hash.hpp"
#include "judge/model/batch.hpp"
#include "judge/model/errors.hpp"

namespace judge::web {

/// Classes that a teacher has previewed and not yet started. They are large, so each teacher has one.
class Uploads {
 public:
  /// Returns a token for `take`.
  std::string hold(const std::string& teacher, Batch batch) {
    const std::scoped_lock lock{mutex_};
    std::erase_if(held_, [](const auto& own) { return own.second.since + std::chrono::hours{1} < now(); });
    std::string token = random_hex(8);
    held_[teacher] = {.token = token, .since = now(), .batch = std::move(batch)};
    return token;
  }

  Batch take(const std::string& teacher, const std::string& token) {
    const std::scoped_lock lock{mutex_};
    const auto found = held_.find(teacher);
    if (found == held_.end() || found->second.token != token)
      throw InputError{"this preview has been started or replaced, or has expired; drop the file again",
                       Refusal::Conflict};
    return std::move(held_.extract(found).mapped().batch);
  }

 private:
  struct Held {
    std::string token;
    Time since;
    Batch batch;
  };

  std::mutex mutex_;
  std::map<std::string, Held> held_;
};

}  // namespace judge::web
