#include "judge/lti/claims.hpp"

#include "judge/files/hash.hpp"
#include "judge/wire/binding.hpp"

namespace judge::lti {

Claims Claims::operator[](std::string_view name) const {
  static const boost::json::value kMissing;
  const boost::json::value* member = value_->is_object() ? value_->get_object().if_contains(name) : nullptr;
  return Claims{member ? *member : kMissing};
}

std::string Claims::text() const {
  if (value_->is_string()) return std::string{value_->get_string()};
  return value_->is_int64() ? std::to_string(value_->get_int64()) : "";
}

Strings Claims::texts() const {
  if (value_->is_string()) return {text()};
  Strings all;
  std::ranges::transform(items(), std::back_inserter(all), &Claims::text);
  return all;
}

std::vector<Claims> Claims::items() const {
  if (!is_list()) return {};
  return {value_->get_array().begin(), value_->get_array().end()};
}

bool Claims::is_true() const { return value_->is_bool() ? value_->get_bool() : text() == "true"; }

std::optional<Time> Claims::time() const {
  constexpr double kLatest = 1e12;  // Its milliseconds still fit.
  if (!value_->is_number()) return {};
  return Time{std::chrono::seconds{static_cast<int64_t>(std::clamp(value_->to_number<double>(), 0.0, kLatest))}};
}

std::string label_from(const Claims& claim) {
  constexpr size_t kLongest = 180;
  return shorten(printable(normalised(join(words_of(claim.text()), " "))), kLongest);
}

std::string assignment_in(const Claims& claim) {
  constexpr size_t kLongerThanAnyName = 255;
  return shorten(printable(normalised(trim(claim.text()))), kLongerThanAnyName);
}

boost::json::value json_or_null(std::string_view text) try { return wire::parse(text); } catch (const InputError&) {
  return nullptr;
}

int64_t seconds_since_1970(Time time) {
  return std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count();
}

boost::json::object claims_of_own_token(const std::string& client_id, const std::string& audience, Time moment) {
  constexpr std::chrono::seconds kForSlowClocks{30};  // Moodle refuses a token from its future.
  constexpr std::chrono::minutes kLifetime{5};
  return {{"iss", client_id},
          {"aud", audience},
          {"iat", seconds_since_1970(moment - kForSlowClocks)},
          {"exp", seconds_since_1970(moment + kLifetime)},
          {"jti", random_hex(16)}};
}

}  // namespace judge::lti
