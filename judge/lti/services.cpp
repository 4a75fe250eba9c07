#include "judge/lti/services.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>
#include <set>

#include "judge/lti/deep_linking.hpp"
#include "judge/lti/jose.hpp"
#include "judge/lti/members.hpp"
#include "judge/wire/binding.hpp"

namespace judge::lti {
namespace {

constexpr size_t kMostPages = 1000;
constexpr Bytes kMostBytesOfList = 64 * kMiB;

/// From a Link header; empty on the last page.
std::string next_page_in(const std::string& header) {
  static const boost::regex kNext{R"(<([^<>]*)>[^<]*;\s*rel\s*=\s*"?next\b)", boost::regex::icase};
  boost::smatch found;
  return boost::regex_search(header, found, kNext) ? found.str(1) : "";
}

boost::json::object score_body(const ScoreMessage& message) {
  const auto& [subject, score, handed_in, comment] = message;
  // Moodle compares the timestamp with the moment of its last write, so it cannot be that of the hand-in.
  const Time moment = now();
  // Any other progress would erase the grade.
  boost::json::object body{{"userId", subject},
                           {"timestamp", format_time(moment)},
                           {"activityProgress", "Completed"},
                           {"gradingProgress", score.given ? "FullyGraded" : "NotReady"}};
  if (score.given) {
    body["scoreGiven"] = *score.given;
    body["scoreMaximum"] = score.maximum;
  }
  if (!comment.empty()) body["comment"] = comment;
  // Unless told otherwise, Canvas takes each score for work that is handed in at that moment, and so may call it late.
  boost::json::object for_canvas{{"new_submission", handed_in.has_value()}};
  if (handed_in) {
    const std::string time = format_time(std::min(*handed_in, moment));
    body["submission"] = boost::json::object{{"submittedAt", time}};
    for_canvas["submitted_at"] = time;
  }
  body["https://canvas.instructure.com/lti/submission"] = std::move(for_canvas);
  return body;
}

}  // namespace

Services::AccessToken Services::new_token(const std::string& scope) {
  const std::string audience = platform_.token_audience.empty() ? platform_.token_url : platform_.token_audience;
  boost::json::object assertion = claims_of_own_token(platform_.client_id, audience, now());
  assertion["sub"] = platform_.client_id;
  const Call request{
      .method = "POST",
      .url = platform_.token_url,
      .headers = {{"content-type", "application/x-www-form-urlencoded"}, {"accept", "application/json"}},
      .body = encoded_form({{"grant_type", "client_credentials"},
                            {"client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"},
                            {"client_assertion", signed_token(wire::serialise(assertion), key_)},
                            {"scope", scope}})};
  // No call works without a token, and the platform may only have failed to fetch our key.
  boost::json::value value;
  try {
    value = json_or_null(call(send_, platform_, "get an access token", request).body);
  } catch (const Failure& failure) {
    if (failure.kind == Failure::Kind::Outage) throw;
    throw Failure{fmt::format("{}; check that the course site can reach {}, and lets the judge use that service",
                              failure.what(), platform_.site),
                  Failure::Kind::Outage};
  }
  const Claims granted{value};
  const std::string text = granted["access_token"].text();
  if (text.empty()) throw Failure{"the course site's token URL gave no access token; check it", Failure::Kind::Outage};
  constexpr int64_t kUsualSeconds = 3600;
  const int64_t stated = parse_integer(granted["expires_in"].text()).value_or(kUsualSeconds);
  const std::chrono::seconds lifetime{std::clamp<int64_t>(stated, 0, kUsualSeconds)};
  return {.text = text, .good_until = std::chrono::steady_clock::now() + (lifetime / 2)};
}

Answer Services::call_with_token(const std::string& scope, const std::string& do_what, Call request) {
  AccessToken& token = tokens_[scope];
  if (std::chrono::steady_clock::now() < token.good_until) {
    request.headers["authorization"] = "Bearer " + token.text;
    try {
      return call(send_, platform_, do_what, request);
    } catch (const Failure& failure) {
      const bool may_be_revoked = failure.status == 401;
      if (!may_be_revoked) throw;
    }
  }
  token = new_token(scope);
  request.headers["authorization"] = "Bearer " + token.text;
  return call(send_, platform_, do_what, request);
}

/// `take_page` returns whether the page has the shape that it should.
void Services::read_pages(const std::string& scope, const std::string& do_what, Call request,
                          const std::function<bool(const Claims&)>& take_page) {
  const auto give_up = [&](const std::string& why) {
    throw Failure{"could not " + do_what + ": " + why + "; tell the course site's administrator",
                  Failure::Kind::Refusal};
  };
  std::set<std::string> read;
  Bytes size = 0;
  while (!request.url.empty()) {
    if (!read.insert(request.url).second) give_up("its pages go round in a circle");
    const Answer answer = call_with_token(scope, do_what, request);
    size += answer.body.size();
    if (read.size() > kMostPages || size > kMostBytesOfList)
      give_up(fmt::format("it is over the limit of {} pages or {}", kMostPages, format_size(kMostBytesOfList)));
    const boost::json::value page = json_or_null(answer.body);
    if (!take_page(Claims{page})) give_up("the answer is no such list");
    request.url = next_page_in(answer.link);
  }
}

std::vector<Member> Services::members_at(const std::string& url, const SiteCourse& course) {
  std::vector<Member> members;
  const Call request{.url = url, .headers = {{"accept", "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"}}};
  read_pages(kMembersScope, "read the roster", request, [&](const Claims& page) {
    for (const Claims& entry : page["members"].items())
      if (Member member = member_in_roster(entry, course.product); !member.subject.empty())
        members.push_back(std::move(member));
    return page["members"].is_list();
  });
  return members;
}

std::vector<Member> Services::members(const SiteCourse& course) {
  if (course.product == kCanvasProduct) {
    // Asked about the course's own link, Canvas adds the custom parameters, and so its ids and logins.
    try {
      return members_at(with_parameters(course.members_url, {{"rlid", course.context}}), course);
    } catch (const Failure& failure) {
      if (failure.kind != Failure::Kind::Refusal) throw;
    }
  }
  return members_at(course.members_url, course);
}

std::vector<LineItem> Services::line_items(const SiteCourse& course) {
  std::vector<LineItem> items;
  const Call request{.url = course.line_items_url,
                     .headers = {{"accept", "application/vnd.ims.lis.v2.lineitemcontainer+json"}}};
  read_pages(kLineItemScope, "read the gradebook's columns", request, [&](const Claims& page) {
    for (const Claims& entry : page.items())
      items.push_back({.course = course.id,
                       .url = entry["id"].text(),
                       .label = label_from(entry["label"]),
                       .assignment = entry["tag"].text() == kLineItemTag ? assignment_in(entry["resourceId"]) : ""});
    return page.is_list();
  });
  return items;
}

std::string Services::comment_on(const LineItem& item, const std::string& subject) {
  const Call request{.url = with_parameters(with_segment(item.url, "results"), {{"user_id", subject}}),
                     .headers = {{"accept", "application/vnd.ims.lis.v2.resultcontainer+json"}}};
  const boost::json::value results = json_or_null(call_with_token(kResultScope, "read the grade", request).body);
  for (const Claims& result : Claims{results}.items())
    if (result["userId"].text() == subject) return result["comment"].text();
  return "";
}

void Services::post_score(const LineItem& item, const ScoreMessage& message) {
  call_with_token(kScoreScope, "send the score",
                  {.method = "POST",
                   .url = with_segment(item.url, "scores"),
                   .headers = {{"content-type", "application/vnd.ims.lis.v1.score+json"}},
                   .body = wire::serialise(score_body(message))});
}

}  // namespace judge::lti
