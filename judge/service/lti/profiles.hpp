#pragma once

#include <map>
#include <set>

#include "judge/model/lti.hpp"
#include "judge/store/sqlite.hpp"

namespace judge {

/// What the course sites say of users, for staff who have to tell a student from somebody who has copied their name.
class SiteProfiles {
 public:
  explicit SiteProfiles(store::Connection& db);

  /// A sentence; empty for one who is on no site.
  [[nodiscard]] std::string of(const std::string& user) const;

 private:
  store::Connection& db_;
  std::map<std::string, lti::Member> members_;           ///< By user.
  std::map<Identity, std::set<std::string>> claimants_;  ///< The users who have an id that they can edit.
};

}  // namespace judge
