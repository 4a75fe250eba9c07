// The second half of a launch: what a platform's token says.
#pragma once

#include "judge/model/lti.hpp"

namespace judge::lti {

/// The custom parameter of a link that names its assignment.
inline constexpr const char* kAssignmentParameter = "assignment";

/// The platform asks which assignments to link to.
struct ChoiceRequest {
  std::string return_url;  ///< It holds a secret of the teacher's, so it is neither stored nor logged.
  std::string data;        ///< To be handed back.
  bool takes_several = false;
};

struct Launch {
  SiteCourse course;
  Member member;
  std::string assignment;  ///< Empty if the link names none.
  std::string link_title;
  std::string line_item_url;  ///< Empty if the link takes no grades.
  std::optional<ChoiceRequest> choice;
};

/// `payload` is that of a token whose signature has been verified. Throws an InputError unless its issuer, audience,
/// nonce and times are right. The caller checks its deployment, and that the nonce has not been used.
Launch read_launch(const std::string& payload, const Platform& platform, const std::string& nonce, Time moment);

}  // namespace judge::lti
