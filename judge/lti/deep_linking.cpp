#include "judge/lti/deep_linking.hpp"

#include <cmath>

#include "judge/files/hash.hpp"
#include "judge/lti/claims.hpp"
#include "judge/lti/launch.hpp"
#include "judge/lti/registration.hpp"
#include "judge/wire/binding.hpp"

namespace judge::lti {
namespace {

/// Unless its administrator allows more, Moodle drops a link with any other maximum. It scales the scores to its own.
double column_maximum(const Assignment& assignment, const SiteCourse& course) {
  constexpr double kMostInMoodle = 100;
  const double points = shown_score(assignment.max_score());
  const bool suits_moodle = points >= 1 && points <= kMostInMoodle && points == std::floor(points);
  return course.product == kMoodleProduct && !suits_moodle ? kMostInMoodle : points;
}

boost::json::object link_to(const Assignment& assignment, const Platform& platform, const SiteCourse& course) {
  using boost::json::object;
  const std::string title = assignment.title.empty() ? assignment.name : assignment.title;
  object link{{"type", "ltiResourceLink"},
              {"title", title},
              {"url", launch_url(platform.site)},
              {"custom", object{{kAssignmentParameter, assignment.name}}},
              {"lineItem", object{{"label", title},
                                  {"scoreMaximum", column_maximum(assignment, course)},
                                  {"resourceId", assignment.name},
                                  {"tag", kLineItemTag}}}};
  if (assignment.deadline()) link["submission"] = object{{"endDateTime", format_time(*assignment.deadline())}};
  return link;
}

}  // namespace

std::string choice_payload(const Platform& platform, const SiteCourse& course, const std::string& data,
                           const std::vector<Assignment>& assignments, Time moment) {
  boost::json::array links;
  for (const Assignment& assignment : assignments) links.emplace_back(link_to(assignment, platform, course));
  boost::json::object payload = claims_of_own_token(platform.client_id, platform.issuer, moment);
  payload["nonce"] = random_hex(16);
  payload[kCoreClaim + "message_type"] = "LtiDeepLinkingResponse";
  payload[kCoreClaim + "version"] = "1.3.0";
  payload[kCoreClaim + "deployment_id"] = course.deployment;
  payload[kDeepLinkingClaim + "content_items"] = std::move(links);
  if (!data.empty()) payload[kDeepLinkingClaim + "data"] = data;
  return wire::serialise(payload);
}

}  // namespace judge::lti
