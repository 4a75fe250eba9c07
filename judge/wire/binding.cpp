#include "judge/wire/binding.hpp"

#include <fmt/core.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <cmath>

namespace judge::wire {
namespace {

// Boost would print 33.33 as 3.333E1, and reads some decimals back a bit off, which twelve digits hide.
void write(const json::value& value, std::string& text) {
  const char* separator = "";
  if (const json::array* items = value.if_array()) {
    text += '[';
    for (const json::value& item : *items) write(item, text += std::exchange(separator, ","));
    text += ']';
  } else if (const json::object* members = value.if_object()) {
    text += '{';
    for (const auto& member : *members)
      write(member.value(), text.append(std::exchange(separator, ",")).append(json::serialize(member.key())) += ':');
    text += '}';
  } else if (const double* number = value.if_double()) {
    text += std::isfinite(*number) ? fmt::format("{:.12g}", *number) : "null";
  } else {
    text += json::serialize(value);
  }
}

Remedy remedy_named(const json::value* name) {
  if (!name || !name->is_string()) return Remedy::None;
  return parse_name<Remedy>(name->get_string()).value_or(Remedy::None);
}

}  // namespace

void write_remedy(json::object& object, std::string_view key, const Message& message) {
  if (message.remedy != Remedy::None) object[std::string{key} + "_remedy"] = encode(message.remedy);
}

void write_remedy(json::object& object, std::string_view key, const std::optional<Message>& message) {
  if (message) write_remedy(object, key, *message);
}

void write_remedy(json::object& object, std::string_view key, const Messages& messages) {
  if (std::ranges::all_of(messages, [](const Message& message) { return message.remedy == Remedy::None; })) return;
  json::array& names = object[std::string{key} + "_remedies"].emplace_array();
  for (const Message& message : messages) names.push_back(encode(message.remedy));
}

void read_remedy(const json::object& object, std::string_view key, Message& message) {
  message.remedy = remedy_named(object.if_contains(std::string{key} + "_remedy"));
}

void read_remedy(const json::object& object, std::string_view key, std::optional<Message>& message) {
  if (message) read_remedy(object, key, *message);
}

void read_remedy(const json::object& object, std::string_view key, Messages& messages) {
  const json::value* names = object.if_contains(std::string{key} + "_remedies");
  if (!names || !names->is_array()) return;
  for (size_t i = 0; i < messages.size(); ++i) messages[i].remedy = remedy_named(names->get_array().if_contains(i));
}

std::string serialise(const json::value& value) {
  std::string text;
  write(value, text);
  return text;
}

json::value parse(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  boost::system::error_code error;
  json::value value = json::parse(text, error, {}, {.max_depth = 64});
  if (error) throw InputError{"this is not JSON in UTF-8: " + error.message()};
  return value;
}

void wrong_type(std::string_view key, std::string_view wanted) {
  throw InputError{fmt::format("{} must be {}", key.empty() ? "the JSON" : fmt::format("`{}`", key), wanted)};
}

}  // namespace judge::wire
