#include "judge/lti/platform_keys.hpp"

#include "judge/lti/claims.hpp"
#include "judge/lti/jose.hpp"
#include "judge/wire/binding.hpp"

namespace judge::lti {
namespace {

constexpr std::chrono::minutes kKeysLast{10};
/// Anyone can send a token that no key fits, and must not make us flood the platform.
constexpr std::chrono::seconds kBetweenFetches{2};
/// Few threads answer requests, and a silent platform must not hold them all.
constexpr std::chrono::seconds kPatienceWithFetch{3};

std::optional<std::string> payload_by_any(const std::string& key_set, const std::string& id, const std::string& token) {
  constexpr size_t kMostKeysTried = 10;
  const boost::json::value value = json_or_null(key_set);
  if (!Claims{value}["keys"].is_list()) return {};
  size_t tried = 0;
  for (const boost::json::value& key : value.at("keys").get_array()) {
    if (!id.empty() && Claims{key}["kid"].text() != id) continue;
    if (++tried > kMostKeysTried) break;
    if (auto payload = verified_payload(token, wire::serialise(key))) return payload;
  }
  return {};
}

}  // namespace

PlatformKeys::KeySet& PlatformKeys::set_at(const std::string& url) {
  const std::scoped_lock lock{mutex_};
  return sets_[url];
}

std::string PlatformKeys::verified(const Send& send, const Platform& platform, const std::string& token) {
  using Clock = std::chrono::steady_clock;
  const std::string key_id = key_id_of(token);
  KeySet& set = set_at(platform.keys_url);
  const std::unique_lock lock{set.mutex, kPatienceWithFetch};
  if (!lock) throw InputError{"the course site is slow to give its keys; open the link again shortly", Refusal::Busy};

  const bool is_fresh = set.fetched_at && Clock::now() - *set.fetched_at < kKeysLast;
  if (is_fresh) {
    if (auto payload = payload_by_any(set.json, key_id, token)) return std::move(*payload);
  }

  if (!set.tried_at || Clock::now() - *set.tried_at >= kBetweenFetches) {
    try {
      set.json = call(send, platform, "fetch the course site's keys", {.url = platform.keys_url}).body;
      set.fetched_at = Clock::now();
      set.failure.clear();
    } catch (const Failure& failure) {
      set.failure = failure.what();
    }
    set.tried_at = Clock::now();
    if (set.failure.empty()) {
      if (auto payload = payload_by_any(set.json, key_id, token)) return std::move(*payload);
    }
  }
  if (!set.failure.empty())
    throw InputError{set.failure +
                         "; try again shortly, and if this stays, have the staff check that its key set URL is " +
                         platform.keys_url,
                     Refusal::Busy};
  throw InputError{"the signature is not that of any key of " + platform.addresses.front() +
                       "; open the link again, and if this comes back, have the staff check its key set URL",
                   Refusal::Unauthorized};
}

}  // namespace judge::lti
