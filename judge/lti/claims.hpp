#pragma once

#include <boost/json/value.hpp>
#include <optional>

#include "judge/model/text.hpp"
#include "judge/model/units.hpp"

namespace judge::lti {

// The starts of the names that the specifications give to claims and scopes.
inline const std::string kCoreClaim = "https://purl.imsglobal.org/spec/lti/claim/";
inline const std::string kDeepLinkingClaim = "https://purl.imsglobal.org/spec/lti-dl/claim/";
inline const std::string kGradesSpec = "https://purl.imsglobal.org/spec/lti-ags/";
inline const std::string kMembersSpec = "https://purl.imsglobal.org/spec/lti-nrps/";

inline const std::string kScoreScope = kGradesSpec + "scope/score";
inline const std::string kResultScope = kGradesSpec + "scope/result.readonly";
inline const std::string kLineItemScope = kGradesSpec + "scope/lineitem.readonly";
inline const std::string kMembersScope = kMembersSpec + "scope/contextmembership.readonly";

/// A look into a platform's JSON, which must outlive it. Platforms differ in what they leave out, send as null, or send
/// as a number, so whatever is missing or of another type reads as empty.
class Claims {
 public:
  explicit Claims(const boost::json::value& value) : value_{&value} {}

  Claims operator[](std::string_view name) const;

  [[nodiscard]] bool is_list() const { return value_->is_array(); }
  /// A string, or a whole number.
  [[nodiscard]] std::string text() const;
  /// Those of a list, or the one that stands in its place.
  [[nodiscard]] Strings texts() const;
  [[nodiscard]] std::vector<Claims> items() const;
  [[nodiscard]] bool is_true() const;
  /// From seconds since 1970.
  [[nodiscard]] std::optional<Time> time() const;

 private:
  const boost::json::value* value_;
};

/// What a platform calls something, on one line and short enough for a name.
std::string label_from(const Claims& claim);
/// An assignment's name as we store it, though a teacher may have typed it.
std::string assignment_in(const Claims& claim);

/// Null if it is not JSON.
boost::json::value json_or_null(std::string_view text);

/// As tokens state a time.
int64_t seconds_since_1970(Time time);

/// What every token of ours has.
boost::json::object claims_of_own_token(const std::string& client_id, const std::string& audience, Time moment);

}  // namespace judge::lti
