// Who a person is, by a launch or by a roster.
#pragma once

#include "judge/lti/claims.hpp"
#include "judge/model/lti.hpp"

namespace judge::lti {

// The custom parameters in which Canvas is asked for ids that LTI has no claim for.
inline constexpr const char* kCanvasIdParameter = "canvas_user_id";
inline constexpr const char* kCanvasLoginParameter = "canvas_user_login_id";

/// Only roles in the course count, and not those in the school or the system.
Role role_of(const Strings& roles);

Member member_in_launch(const Claims& token, const std::string& product);
Member member_in_roster(const Claims& entry, const std::string& product);

}  // namespace judge::lti
