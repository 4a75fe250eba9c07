#pragma once

#include "judge/service/course.hpp"

namespace judge {

/// Has users' roles follow a change to their places on the course sites, inside the caller's transaction. The last
/// staff with a key is never lowered.
class RoleFollower {
 public:
  /// Before the change.
  RoleFollower(store::Connection& db, const Course& course, const Strings& users);

  /// After it. `cause` is for the record, such as "as in Programming".
  void follow(const std::string& cause) const { follow(cause, /*have_left=*/false); }
  /// After a roster has shown that they have left.
  void follow_leaving(const std::string& cause) const { follow(cause, /*have_left=*/true); }

 private:
  void follow(const std::string& cause, bool have_left) const;

  store::Connection& db_;
  const Course& course_;
  std::map<std::string, Role> before_;
};

}  // namespace judge
