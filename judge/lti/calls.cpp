#include "judge/lti/calls.hpp"

#include <fmt/core.h>

#include "judge/lti/claims.hpp"
#include "judge/model/unicode.hpp"

namespace judge::lti {
namespace {

/// The most telling words of an error's body, in any of the shapes that platforms give it.
std::string complaint_in(const std::string& body) {
  const boost::json::value value = json_or_null(body);
  const Claims error{value};
  const std::vector<Claims> listed = error["errors"].items();
  const Claims first = listed.empty() ? error["errors"] : listed.front();
  for (const Claims& place : {first["message"], first, error["error_description"], error["error"], error["reason"]})
    if (!place.text().empty()) return place.text();
  const std::string_view text = trim(body);
  const bool says_nothing = text.starts_with('<') || text == "[]" || text == "null";
  return says_nothing ? "" : std::string{text};
}

Failure::Kind kind_of_failure(const Answer& answer) {
  // Moodle answers 409 to a second score within one second. An older Canvas throttles with 403.
  if (answer.status == 409) return Failure::Kind::Early;
  const bool is_throttled = answer.status == 429 || (answer.status == 403 && has(answer.body, "Rate Limit"));
  const bool is_away = answer.status == 408 || answer.status == 502 || answer.status == 503 || answer.status == 504;
  if (is_throttled || is_away || answer.status < 400) return Failure::Kind::Outage;
  return answer.status < 500 ? Failure::Kind::Refusal : Failure::Kind::Fault;
}

}  // namespace

Answer call(const Send& send, const Platform& platform, const std::string& do_what, const Call& request) {
  constexpr size_t kLongestComplaint = 300;
  const std::string could_not = "could not " + do_what + ": ";
  try {
    require_address_of(platform, request.url);
  } catch (const InputError& error) {
    throw Failure{could_not + error.what(), Failure::Kind::Refusal};
  }

  Answer answer;
  try {
    answer = send(request);
  } catch (const std::runtime_error& error) {
    throw Failure{could_not + error.what(), Failure::Kind::Outage};
  }
  if (answer.status >= 200 && answer.status < 300) return answer;

  std::string words{trim(fmt::format("{} {}", answer.status, answer.reason))};
  if (const std::string complaint = complaint_in(answer.body); !has(words, complaint)) words += ", " + complaint;
  throw Failure{could_not + origin_of(request.url) + " answered " + printable(shorten(words, kLongestComplaint)),
                kind_of_failure(answer), answer.status};
}

}  // namespace judge::lti
