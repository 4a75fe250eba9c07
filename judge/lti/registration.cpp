#include "judge/lti/registration.hpp"

#include "judge/lti/members.hpp"
#include "judge/wire/binding.hpp"

namespace judge::lti {
namespace {

/// A platform is checked before we register with it, and only then does it give us an id.
constexpr const char* kClientIdToCome = "to come";

using JsonList = boost::json::array;
using JsonObject = boost::json::object;

constexpr const char* kToolName = "judge";
constexpr const char* kToolDescription = "Grades programming assignments";
constexpr const char* kDeepLinkingRequest = "LtiDeepLinkingRequest";

std::string login_url(const std::string& site) { return site + "/lti/login"; }
std::string own_keys_url(const std::string& site) { return site + "/lti/jwks"; }
/// With the port, which Moodle insists on.
std::string domain_of(const std::string& site) { return site.substr(site.find("//") + 2); }

Strings wanted_scopes() { return {kScoreScope, kResultScope, kLineItemScope, kMembersScope}; }
Strings canvas_placements() { return {"assignment_selection", "link_selection"}; }

JsonObject canvas_parameters() {
  return {{kCanvasIdParameter, "$Canvas.user.id"}, {kCanvasLoginParameter, "$Canvas.user.loginId"}};
}

/// For a developer key.
JsonObject canvas_configuration(const std::string& site) {
  JsonList placements;
  for (const std::string& placement : canvas_placements())
    placements.emplace_back(JsonObject{
        {"placement", placement}, {"message_type", kDeepLinkingRequest}, {"target_link_uri", launch_url(site)}});
  const JsonObject extension{{"platform", "canvas.instructure.com"},
                             {"domain", domain_of(site)},
                             {"privacy_level", "public"},
                             {"settings", JsonObject{{"text", kToolName}, {"placements", placements}}}};
  return {{"title", kToolName},
          {"description", kToolDescription},
          {"target_link_uri", launch_url(site)},
          {"oidc_initiation_url", login_url(site)},
          {"public_jwk_url", own_keys_url(site)},
          {"scopes", wire::encode(wanted_scopes())},
          {"custom_fields", canvas_parameters()},
          {"extensions", JsonList{extension}}};
}

JsonObject client_description(const std::string& site, bool for_canvas) {
  JsonObject deep_linking{{"type", kDeepLinkingRequest}, {"target_link_uri", launch_url(site)}, {"label", kToolName}};
  JsonObject tool{{"domain", domain_of(site)},
                  {"target_link_uri", launch_url(site)},
                  {"description", kToolDescription},
                  {"claims", wire::encode(Strings{"iss", "sub", "name", "given_name", "family_name", "email"})}};
  if (for_canvas) {
    deep_linking["placements"] = wire::encode(canvas_placements());
    tool["custom_parameters"] = canvas_parameters();
    tool["https://canvas.instructure.com/lti/privacy_level"] = "public";
  }
  tool["messages"].emplace_array().emplace_back(deep_linking);
  return {{"application_type", "web"},
          {"grant_types", wire::encode(Strings{"client_credentials", "implicit"})},
          {"response_types", wire::encode(Strings{"id_token"})},
          {"client_name", kToolName},
          {"initiate_login_uri", login_url(site)},
          {"redirect_uris", wire::encode(Strings{launch_url(site)})},
          {"jwks_uri", own_keys_url(site)},
          {"token_endpoint_auth_method", "private_key_jwt"},
          {"scope", join(wanted_scopes(), " ")},
          {"https://purl.imsglobal.org/spec/lti-tool-configuration", tool}};
}

/// All schools on Canvas share these as their issuer, and Instructure's own register from there.
bool is_shared_by_canvases(const std::string& origin) {
  return origin == "https://canvas.instructure.com" || origin == "https://canvas.beta.instructure.com" ||
         origin == "https://canvas.test.instructure.com";
}

/// Nothing here is stored yet. It limits where calls may go.
Platform only_at(const std::string& origin) { return {.addresses = {origin}}; }

void require_invited(const Invitation& invitation, const std::string& origin) {
  if (origin == invitation.address || (is_shared_by_canvases(origin) && !is_on_loopback(invitation.address))) return;
  throw InputError{"this URL lets " + invitation.address + " in, and it was opened by " + origin +
                       "; ask the judge's staff for one with that address",
                   Refusal::Forbidden};
}

Platform platform_in(const Claims& configuration, const Invitation& invitation, const std::string& origin) {
  const std::string audience = configuration["authorization_server"].text();
  Platform platform = checked_platform({.issuer = configuration["issuer"].text(),
                                        .client_id = kClientIdToCome,
                                        .auth_url = configuration["authorization_endpoint"].text(),
                                        .token_url = configuration["token_endpoint"].text(),
                                        .keys_url = configuration["jwks_uri"].text(),
                                        .token_audience = has(audience, "://") ? audience : "",
                                        .addresses = {invitation.address},
                                        .site = invitation.site});
  const std::string issuers_origin = origin_of(platform.issuer);
  if (issuers_origin != origin && !is_shared_by_canvases(issuers_origin))
    throw InputError{origin + " claims to be the issuer " + platform.issuer + "; if that is right, register it by hand",
                     Refusal::Forbidden};
  if (!is_on_loopback(origin) && std::ranges::any_of(origins_of(platform), is_on_loopback))
    throw InputError{origin + " names an endpoint on the judge's own machine; tell its administrator",
                     Refusal::Forbidden};
  return platform;
}

}  // namespace

ToolSettings tool_settings(const std::string& site) {
  const std::string origin = checked_origin("judge's address", site);
  return {.launch_url = launch_url(origin),
          .login_url = login_url(origin),
          .keys_url = own_keys_url(origin),
          .canvas_json = wire::serialise(canvas_configuration(origin))};
}

Platform register_with(const Send& send, const Invitation& invitation, const RegistrationRequest& request) {
  const std::string origin = checked_origin("configuration's URL", request.configuration_url);
  require_invited(invitation, origin);
  Parameters headers{{"accept", "application/json"}};
  if (!request.token.empty()) headers["authorization"] = "Bearer " + request.token;

  const boost::json::value value = json_or_null(
      call(send, only_at(origin), "read the configuration", {.url = request.configuration_url, .headers = headers})
          .body);
  if (!value.is_object()) throw InputError{"the configuration of " + origin + " is not JSON; tell its administrator"};
  const Claims configuration{value};
  Platform platform = platform_in(configuration, invitation, origin);

  const Claims product =
      configuration["https://purl.imsglobal.org/spec/lti-platform-configuration"]["product_family_code"];
  Platform registrar = platform;
  registrar.addresses.push_back(origin);
  headers["content-type"] = "application/json";
  const Call registration{
      .method = "POST",
      .url = configuration["registration_endpoint"].text(),
      .headers = headers,
      .body = wire::serialise(client_description(invitation.site, product.text() == kCanvasProduct))};
  const boost::json::value client = json_or_null(call(send, registrar, "register", registration).body);
  platform.client_id = Claims{client}["client_id"].text();
  if (platform.client_id.empty()) throw InputError{origin + " gave the judge no client id; register it by hand"};
  return checked_platform(platform);
}

}  // namespace judge::lti
