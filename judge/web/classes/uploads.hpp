#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "judge/files/hash.hpp"
#include "judge/model/submission.hpp"

namespace judge::web {

/// The files that a teacher has sent in order to grade a class. Either may be missing.
struct ClassUpload {
  std::string token;  ///< By which a form finds them again.
  std::shared_ptr<const File> download, roster;
};

/// Keeps those files for an hour after their last use, so that a form can be corrected without sending them again. They
/// are large, so each teacher has one pair. Safe to use from any thread.
class Uploads {
 public:
  /// Returns them with their token, which is new unless they have one.
  ClassUpload hold(const std::string& teacher, ClassUpload upload) {
    const std::scoped_lock lock{mutex_};
    drop_expired();
    if (upload.token.empty()) upload.token = random_hex(8);
    held_[teacher] = {.upload = upload, .since = now()};
    return upload;
  }

  /// Empty if they have been released or replaced, or have expired.
  ClassUpload find(const std::string& teacher, const std::string& token) {
    const std::scoped_lock lock{mutex_};
    drop_expired();
    const auto found = held_.find(teacher);
    return found != held_.end() && found->second.upload.token == token ? found->second.upload : ClassUpload{};
  }

  void release(const std::string& teacher, const std::string& token) {
    const std::scoped_lock lock{mutex_};
    const auto found = held_.find(teacher);
    if (found != held_.end() && found->second.upload.token == token) held_.erase(found);
  }

 private:
  struct Held {
    ClassUpload upload;
    Time since;
  };

  void drop_expired() {
    std::erase_if(held_, [](const auto& own) { return own.second.since + std::chrono::hours{1} < now(); });
  }

  std::mutex mutex_;
  std::map<std::string, Held> held_;
};

}  // namespace judge::web
