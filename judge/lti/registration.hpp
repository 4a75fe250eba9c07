// What a platform is told about the judge. `site` is always the origin of the judge's own site.
#pragma once

#include "judge/lti/calls.hpp"

namespace judge::lti {

inline std::string launch_url(const std::string& site) { return site + "/lti/launch"; }

/// Throws an InputError unless a platform can use that address.
ToolSettings tool_settings(const std::string& site);

/// What a platform opens /lti/register with.
struct RegistrationRequest {
  std::string configuration_url, token;
};

/// Dynamic registration: reads the platform's configuration, and registers the judge there. Throws an InputError,
/// before any call, if that is not the platform which was invited.
Platform register_with(const Send& send, const Invitation& invitation, const RegistrationRequest& request);

}  // namespace judge::lti
