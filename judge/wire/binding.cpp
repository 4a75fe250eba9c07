#include "judge/wire/binding.hpp"

#include <fmt/core.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <cmath>

namespace judge::wire {
namespace {

void write(const json::value& value, std::string& text);

void write_array(const json::array& items, std::string& text) {
  text += '[';
  const char* separator = "";
  for (const json::value& item : items) {
    text += separator;
    write(item, text);
    separator = ",";
  }
  text += ']';
}

void write_object(const json::object& members, std::string& text) {
  text += '{';
  const char* separator = "";
  for (const auto& member : members) {
    text += separator;
    text += json::serialize(member.key());
    text += ':';
    write(member.value(), text);
    separator = ",";
  }
  text += '}';
}

// Boost would print 33.33 as 3.333E1. It also reads some decimals back slightly wrong, which twelve digits hide.
void write(const json::value& value, std::string& text) {
  if (const json::array* items = value.if_array()) {
    write_array(*items, text);
  } else if (const json::object* members = value.if_object()) {
    write_object(*members, text);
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
  const auto has_remedy = [](const Message& message) { return message.remedy != Remedy::None; };
  if (std::ranges::none_of(messages, has_remedy)) return;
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
  json::value value = json::parse(text, error, json::storage_ptr{}, {.max_depth = 64});
  if (error) throw InputError{"this is not JSON in UTF-8: " + error.message()};
  return value;
}

void wrong_type(std::string_view key, std::string_view wanted) {
  const std::string subject = key.empty() ? "the JSON" : fmt::format("`{}`", key);
  throw InputError{fmt::format("{} must be {}", subject, wanted)};
}

}  // namespace judge::wire
