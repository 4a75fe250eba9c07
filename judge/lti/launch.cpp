#include "judge/lti/launch.hpp"

#include "judge/lti/addresses.hpp"
#include "judge/lti/login.hpp"
#include "judge/lti/members.hpp"
#include "judge/model/errors.hpp"

namespace judge::lti {
namespace {

constexpr std::chrono::seconds kClockTolerance{60};

[[noreturn]] void refuse_token(const std::string& cause, const std::string& remedy) {
  throw InputError{"the course site's token " + cause + "; " + remedy, Refusal::Unauthorized};
}

void check_parties(const Claims& token, const Platform& platform) {
  const std::string remedy = "have the staff check the platform's registration";
  if (token["iss"].text() != platform.issuer)
    refuse_token("has the issuer `" + label_from(token["iss"]) + "`, and not " + platform.issuer, remedy);
  const Strings audience = token["aud"].texts();
  const std::string party = token["azp"].text();
  const bool is_ours_alone = party.empty() ? audience.size() == 1 : party == platform.client_id;
  if (!contains(audience, platform.client_id) || !is_ours_alone)
    refuse_token("is for another audience than the client id " + platform.client_id, remedy);
}

void check_times(const Claims& token, Time moment) {
  const std::string remedy = "open the link again, and if this comes back, have the staff check both machines' clocks";
  const std::optional<Time> issued = token["iat"].time();
  const std::optional<Time> expires = token["exp"].time();
  if (!issued || !expires)
    refuse_token("does not say when it was issued and when it expires", "tell its administrator");
  if (*expires < moment - kClockTolerance || *issued < moment - kLongestLaunch) refuse_token("has expired", remedy);
  if (std::max(*issued, token["nbf"].time().value_or(*issued)) > moment + kClockTolerance)
    refuse_token("is not valid yet", remedy);
}

std::string required_id(const Claims& claim, const std::string& what, const std::string& remedy) {
  constexpr size_t kLongestId = 255;
  std::string id = claim.text();
  if (id.empty() || id.size() > kLongestId) refuse_token("names no " + what, remedy);
  return id;
}

SiteCourse course_in(const Claims& token, const Platform& platform) {
  const Claims context = token[kCoreClaim + "context"];
  SiteCourse course{
      .platform = platform.id,
      .deployment = required_id(token[kCoreClaim + "deployment_id"], "deployment", "tell its administrator"),
      .context = required_id(context["id"], "course", "open the judge from inside a course"),
      .product = lower(label_from(token[kCoreClaim + "tool_platform"]["product_family_code"])),
      .members_url = token[kMembersSpec + "claim/namesroleservice"]["context_memberships_url"].text(),
      .line_items_url = token[kGradesSpec + "claim/endpoint"]["lineitems"].text()};
  for (const char* name : {"title", "label", "id"})
    if (course.title.empty()) course.title = label_from(context[name]);
  return course;
}

ChoiceRequest choice_in(const Claims& token, const Platform& platform) {
  const Claims settings = token[kDeepLinkingClaim + "deep_linking_settings"];
  if (!contains(settings["accept_types"].texts(), "ltiResourceLink"))
    throw InputError{
        "this place in the course site takes no links to assignments; add an assignment or an activity there"};
  const std::string return_url = settings["deep_link_return_url"].text();
  require_address_of(platform, return_url);
  return {.return_url = return_url,
          .data = settings["data"].text(),
          .takes_several = settings["accept_multiple"].is_true()};
}

}  // namespace

Launch read_launch(const std::string& payload, const Platform& platform, const std::string& nonce, Time moment) {
  const boost::json::value value = json_or_null(payload);
  const Claims token{value};
  check_parties(token, platform);
  check_times(token, moment);
  if (token["nonce"].text() != nonce) refuse_token("has the nonce of another launch", "open the link again");
  if (token[kCoreClaim + "version"].text() != "1.3.0")
    refuse_token("is not of LTI 1.3", "have its administrator choose that version for the judge");
  required_id(token["sub"], "user", "sign in to the course site first");

  Launch launch{.course = course_in(token, platform)};
  launch.member = member_in_launch(token, launch.course.product);
  const std::string type = token[kCoreClaim + "message_type"].text();
  if (type == "LtiDeepLinkingRequest") {
    launch.choice = choice_in(token, platform);
  } else if (type == "LtiResourceLinkRequest") {
    const Claims link = token[kCoreClaim + "resource_link"];
    required_id(link["id"], "link", "tell its administrator");
    launch.link_title = label_from(link["title"]);
    launch.assignment = assignment_in(token[kCoreClaim + "custom"][kAssignmentParameter]);
    launch.line_item_url = token[kGradesSpec + "claim/endpoint"]["lineitem"].text();
  } else {
    refuse_token("is a kind of message that the judge does not take", "open an assignment's link instead");
  }
  return launch;
}

}  // namespace judge::lti
