#include "judge/service/people/passwords.hpp"

#include <crypt.h>
#include <fmt/format.h>
#include <openssl/crypto.h>

#include <array>
#include <memory>

#include "judge/files/hash.hpp"

namespace judge {
namespace {

constexpr size_t kLongestPassword = 256;

bool can_be_password(const std::string& text) {
  return !text.empty() && text.size() <= kLongestPassword && text.find('\0') == std::string::npos;
}

/// `setting` is a salt, or a hash whose salt is wanted.
std::string crypted(const std::string& password, const char* setting) {
  const auto scratch = std::make_unique<crypt_data>();
  const char* hash = ::crypt_rn(password.c_str(), setting, scratch.get(), sizeof(crypt_data));
  if (!hash) throw std::system_error{errno, std::generic_category(), "cannot hash a password"};
  return hash;
}

}  // namespace

std::string hash_password(const std::string& password) {
  if (!can_be_password(password))
    throw InputError{fmt::format("a password has 1 to {} bytes of text", kLongestPassword)};
  std::array<char, CRYPT_GENSALT_OUTPUT_SIZE> salt{};
  if (!::crypt_gensalt_rn("$y$", /*count=*/0, /*rbytes=*/nullptr, 0, salt.data(), static_cast<int>(salt.size())))
    throw std::system_error{errno, std::generic_category(), "cannot make a salt for a password"};
  return crypted(password, salt.data());
}

bool is_password_of(const std::string& password, const std::string& hash) {
  if (!can_be_password(password)) return false;
  const std::string own = crypted(password, hash.c_str());
  return own.size() == hash.size() && ::CRYPTO_memcmp(own.data(), hash.data(), hash.size()) == 0;
}

std::string new_password() {
  constexpr int kBlocks = 5;
  Strings blocks;
  blocks.reserve(kBlocks);
  for (int i = 0; i < kBlocks; ++i) blocks.push_back(replace_all(replace_all(random_hex(2), "0", "x"), "1", "y"));
  return join(blocks, "-");
}

bool PasswordChecker::check_in_turn(const std::string& password, const std::string& hash) {
  constexpr int kMostWaiting = 24;  // Half of the server's threads.
  const int ahead = waiting_++;
  const std::unique_ptr<std::atomic<int>, void (*)(std::atomic<int>*)> leave{&waiting_, [](auto* count) { --*count; }};
  if (ahead >= kMostWaiting) throw InputError{"many are signing in just now; try again shortly", Refusal::Busy};
  const std::scoped_lock lock{hashing_};
  return is_password_of(password, hash);
}

store::Password PasswordChecker::match(const Credentials& credentials, const std::vector<store::Password>& candidates) {
  static const std::string kPepper = random_hex(16);
  const auto key_of = [&](const store::Password& own) {
    return hash_of_parts({kPepper, credentials.password, own.hash});
  };
  // A hall may share one address, so a rival's guesses must not soon lock out a team whose password is known to work.
  const Viewer guesser{.user = credentials.address + " " + lower(credentials.username)};
  all_guesses_.require_room(guesser, now());
  for (const store::Password& candidate : candidates)
    if (answers_.find(key_of(candidate)).value_or(false)) return candidate;
  if (!candidates.empty()) all_guesses_.charge(guesser, now());

  failures_.require_room(guesser, now());
  for (const store::Password& candidate : candidates)
    if (answers_.get(key_of(candidate), [&] { return check_in_turn(credentials.password, candidate.hash); }))
      return candidate;
  if (!candidates.empty()) failures_.charge(guesser, now());
  throw InputError{"that username or password is wrong; check both, or ask the jury", Refusal::Unauthorized};
}

}  // namespace judge
