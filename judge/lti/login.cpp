#include "judge/lti/login.hpp"

#include <fmt/core.h>

#include "judge/files/hash.hpp"
#include "judge/lti/addresses.hpp"
#include "judge/lti/claims.hpp"
#include "judge/lti/registration.hpp"
#include "judge/model/errors.hpp"

namespace judge::lti {
namespace {

/// `facts` are the platform, the time and a random number, with dots between them.
std::string sealed_state(const std::string& facts, const std::string& browser_secret) {
  return facts + "." + hash_of_parts({"state", facts, browser_secret});
}

std::string nonce_for(const std::string& state, const std::string& browser_secret) {
  return hash_of_parts({"nonce", state, browser_secret});
}

}  // namespace

std::string authorisation_url(const Platform& platform, const LoginRequest& request, const std::string& browser_secret,
                              Time moment) {
  const std::string state =
      sealed_state(fmt::format("{}.{}.{}", platform.id, seconds_since_1970(moment), random_hex(12)), browser_secret);
  Parameters parameters{{"scope", "openid"},
                        {"response_type", "id_token"},
                        {"response_mode", "form_post"},
                        {"prompt", "none"},
                        {"client_id", platform.client_id},
                        {"redirect_uri", launch_url(platform.site)},
                        {"login_hint", request.login_hint},
                        {"state", state},
                        {"nonce", nonce_for(state, browser_secret)}};
  if (request.message_hint) parameters["lti_message_hint"] = *request.message_hint;
  return with_parameters(platform.auth_url, parameters);
}

Login login_of(const std::string& state, const std::string& browser_secret, Time moment) {
  if (browser_secret.empty())
    throw InputError{
        "your browser has not kept the cookie that this launch began with; allow cookies for this site, and open the "
        "link in the course site again",
        Refusal::Unauthorized};
  const std::string facts = state.substr(0, state.rfind('.'));
  const Strings parts = split(facts, '.');
  // Hashed, so that the time of comparing tells nothing.
  if (parts.size() != 3 || hash_of(state) != hash_of(sealed_state(facts, browser_secret)))
    throw InputError{
        "this launch did not begin in this browser: its state is wrong; open the link in the course site again",
        Refusal::Unauthorized};
  if (parse_integer(parts[1]).value_or(0) < seconds_since_1970(moment - kLongestLaunch))
    throw InputError{"this launch began too long ago; open the link in the course site again", Refusal::Unauthorized};
  return {.platform = parse_integer(parts[0]).value_or(0), .nonce = nonce_for(state, browser_secret)};
}

}  // namespace judge::lti
