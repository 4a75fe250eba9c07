// The accounts of a contest. Each is a user of its own, `CONTEST:USERNAME`, so that no package can take over one of the
// course's users. Only an account with the same username and password as in another contest is that one's user, as
// after a practice session.
#pragma once

#include "judge/service/course.hpp"

namespace judge {

/// Hashing is slow, so it is done before the transaction that stores them.
class PreparedAccounts {
 public:
  /// One without a password gets a new one. Throws an InputError.
  PreparedAccounts(Course& course, std::string contest, std::vector<ContestAccount> accounts);

  /// Makes their users, and puts them into their teams. `store_passwords` follows once the contest is stored.
  void join_teams(store::Connection& db, ContestSetup& setup) const;
  void store_passwords(store::Connection& db) const;
  /// Those whose password has just been made.
  [[nodiscard]] const std::vector<ContestAccount>& made() const { return made_; }

 private:
  std::string contest_;
  std::vector<std::pair<ContestAccount, store::Password>> accounts_;
  std::vector<ContestAccount> made_;
};

/// One without a password, under a username that the contest has not got.
ContestAccount new_account_for(store::Connection& db, const std::string& contest, const Team& team);

}  // namespace judge
