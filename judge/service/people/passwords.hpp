// Passwords are for the accounts of contests. They are stored as yescrypt hashes, by libxcrypt.
#pragma once

#include <atomic>
#include <mutex>

#include "judge/model/bounded_cache.hpp"
#include "judge/service/rate.hpp"
#include "judge/store/passwords.hpp"

namespace judge {

/// Throws an InputError if it cannot be a password.
std::string hash_password(const std::string& password);
bool is_password_of(const std::string& password, const std::string& hash);
/// 80 random bits, in characters that are hard to misread.
std::string new_password();

struct Credentials {
  std::string username, password;
  std::string address;  ///< Of whoever gives them.
};

/// A hash takes about as long as a small test, and a client of the Contest API sends its password with each request. So
/// this remembers its answers, works out one at a time, and limits guessing. Safe to use from any thread.
class PasswordChecker {
 public:
  /// The first of the candidates that has this password. Throws an InputError if there is none.
  store::Password match(const Credentials& credentials, const std::vector<store::Password>& candidates);

 private:
  bool check_in_turn(const std::string& password, const std::string& hash);

  Rate failures_{10, "wrong passwords"}, all_guesses_{600, "wrong passwords"};
  BoundedCache<Hash, bool> answers_{20'000};
  std::mutex hashing_;
  std::atomic<int> waiting_ = 0;
};

}  // namespace judge
