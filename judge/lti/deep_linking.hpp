#pragma once

#include "judge/model/assignment.hpp"
#include "judge/model/lti.hpp"

namespace judge::lti {

/// Marks the line items whose resource id is the name of an assignment.
inline constexpr const char* kLineItemTag = "judge";

/// The payload of the token that tells a platform which assignments to link to. `data` is that of its request.
std::string choice_payload(const Platform& platform, const SiteCourse& course, const std::string& data,
                           const std::vector<Assignment>& assignments, Time moment);

}  // namespace judge::lti
