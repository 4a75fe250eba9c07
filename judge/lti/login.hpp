// The first half of a launch. The daemon stores nothing for it, since anyone can begin one: the browser keeps a secret
// in a cookie, and the state and the nonce are hashes of that. So a token is good only in the browser that asked for
// it.
#pragma once

#include "judge/model/lti.hpp"

namespace judge::lti {

/// From the login to the launch, and so also the age of the oldest token that is taken.
inline constexpr std::chrono::minutes kLongestLaunch{10};

struct LoginRequest {
  std::string issuer, client_id;  ///< The latter may be missing.
  std::string login_hint;
  std::optional<std::string> message_hint;
};

/// Where the browser asks the platform for a token.
std::string authorisation_url(const Platform& platform, const LoginRequest& request, const std::string& browser_secret,
                              Time moment);

struct Login {
  int64_t platform = 0;
  std::string nonce;
};

/// Throws an InputError unless this browser was given that state lately.
Login login_of(const std::string& state, const std::string& browser_secret, Time moment);

}  // namespace judge::lti
