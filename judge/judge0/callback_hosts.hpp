#pragma once

#include <set>

#include "judge/model/text.hpp"

namespace judge::judge0 {

/// Where the operator lets callbacks go.
class CallbackHosts {
 public:
  /// Each is HOST:PORT, or HOST for the usual ports of http and https. Throws an InputError.
  explicit CallbackHosts(const Strings& hosts);

  [[nodiscard]] bool empty() const { return listed_.empty(); }
  /// Empty if the URL may be called.
  [[nodiscard]] std::string objection_to(const std::string& url) const;

 private:
  std::set<std::string> listed_;
};

}  // namespace judge::judge0
