// Maps plain structs to JSON and back from one description of each:
//
//   void describe(auto& bind, Skipped& s) {
//     bind("path", s.path);
//     bind("reason", s.reason);
//   }
//
// An empty optional is null; `bind.if_set` leaves the key out when the value is empty, zero, or the first of an enum.
//
// A Message is its text. Its remedy, if it has one, stands beside it under KEY_remedy; a list of them has KEY_remedies.
#pragma once

#include <boost/json/value.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/errors.hpp"
#include "judge/model/names.hpp"
#include "judge/model/period.hpp"
#include "judge/model/unicode.hpp"
#include "judge/model/units.hpp"
#include "judge/wire/base64.hpp"

namespace judge::wire {

namespace json = boost::json;

/// Whether T is an instance of the template, as in `kIs<T, std::vector>`.
template <class T, template <class...> class Template>
inline constexpr bool kIs = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool kIs<Template<Arguments...>, Template> = true;

/// Binds a string that may hold any bytes.
struct Base64 {
  std::string& bytes;
};

/// Binds points that are written rounded, as people see them.
struct Shown {
  std::optional<double>& points;
};

std::string serialise(const json::value& value);
json::value parse(std::string_view text);
[[noreturn]] void wrong_type(std::string_view key, std::string_view wanted);

template <class T>
json::value encode(const T& value);
/// `key` is for the error, if the value has the wrong type.
template <class T>
void decode(const json::value& from, std::string_view key, T& value);

void write_remedy(json::object& object, std::string_view key, const Message& message);
void write_remedy(json::object& object, std::string_view key, const std::optional<Message>& message);
void write_remedy(json::object& object, std::string_view key, const Messages& messages);
/// A remedy that only a later release knows is read as `Remedy::None`.
void read_remedy(const json::object& object, std::string_view key, Message& message);
void read_remedy(const json::object& object, std::string_view key, std::optional<Message>& message);
void read_remedy(const json::object& object, std::string_view key, Messages& messages);

template <class T>
concept HasRemedy =
    std::is_same_v<T, Message> || std::is_same_v<T, std::optional<Message>> || std::is_same_v<T, Messages>;

struct Writer {
  json::object object;

  template <class T>
  void operator()(std::string_view key, const T& value) {
    object[key] = encode(value);
    if constexpr (HasRemedy<T>) write_remedy(object, key, value);
  }
  template <class T>
  void if_set(std::string_view key, const T& value) {
    if constexpr (kIs<T, std::optional> || std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      if (static_cast<bool>(value)) (*this)(key, value);
    } else if (!value.empty()) {
      (*this)(key, value);
    }
  }
};

struct Reader {
  const json::object& object;

  void operator()(std::string_view key, auto&& value) const {
    const json::value* found = object.if_contains(key);
    if (!found || found->is_null()) return;
    decode(*found, key, value);
    if constexpr (HasRemedy<std::remove_cvref_t<decltype(value)>>) read_remedy(object, key, value);
  }
  void if_set(std::string_view key, auto& value) const { (*this)(key, value); }
};

template <class T>
json::value encode(const T& value) {
  if constexpr (std::is_arithmetic_v<T>) {
    return json::value(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return json::string(valid_utf8(value));
  } else if constexpr (std::is_same_v<T, Message>) {
    return encode(value.text);
  } else if constexpr (std::is_same_v<T, Base64>) {
    return json::string(to_base64(value.bytes));
  } else if constexpr (std::is_same_v<T, Shown>) {
    return encode(shown_score(value.points));
  } else if constexpr (std::is_same_v<T, Millis>) {
    return json::value(value.count());
  } else if constexpr (std::is_same_v<T, Period>) {
    return encode(value.length);  // Its days have a key of their own.
  } else if constexpr (std::is_same_v<T, Time>) {
    return json::string(format_time(value));
  } else if constexpr (Named<T>) {
    return json::string(name_of(value));
  } else if constexpr (kIs<T, std::optional>) {
    return value ? encode(*value) : json::value();
  } else if constexpr (kIs<T, std::vector>) {
    json::array items;
    for (const auto& item : value) items.push_back(encode(item));
    return items;
  } else if constexpr (kIs<T, std::map>) {
    json::object items;
    for (const auto& [name, item] : value) items[encode(name).as_string()] = encode(item);
    return items;
  } else {
    Writer writer;
    describe(writer, const_cast<T&>(value));  // A description serves both ways; the writer only reads.
    return std::move(writer.object);
  }
}

template <class T>
std::optional<T> from_text(std::string_view text) {
  if constexpr (std::is_same_v<T, Time>)
    return parse_time(text);
  else
    return parse_name<T>(text);
}

template <class T>
void decode_scalar(const json::value& from, std::string_view key, T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    if (!from.is_bool()) wrong_type(key, "true or false");
    value = from.get_bool();
  } else if constexpr (std::is_arithmetic_v<T>) {
    boost::system::error_code error;
    value = from.to_number<T>(error);
    if (error) wrong_type(key, std::is_integral_v<T> ? "a whole number" : "a number");
  } else if (!from.is_string()) {
    wrong_type(key, "a string");
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = from.get_string().subview();
  } else if constexpr (std::is_same_v<T, Base64>) {
    auto bytes = from_base64(from.get_string());
    if (!bytes) wrong_type(key, "base64");
    value.bytes = std::move(*bytes);
  } else if (const auto parsed = from_text<T>(from.get_string())) {
    value = *parsed;
  } else if constexpr (Named<T>) {
    wrong_type(key, "one of " + join(all_names<T>(), ", "));
  } else {
    wrong_type(key, "a time like 2027-01-15T23:59:00Z");
  }
}

template <class T>
void decode(const json::value& from, std::string_view key, T& value) {
  if constexpr (std::is_arithmetic_v<T> || Named<T> || std::is_same_v<T, std::string> || std::is_same_v<T, Base64> ||
                std::is_same_v<T, Time>) {
    decode_scalar(from, key, value);
  } else if constexpr (std::is_same_v<T, Message>) {
    decode(from, key, value.text);
  } else if constexpr (std::is_same_v<T, Millis>) {
    int64_t count = 0;
    decode(from, key, count);
    value = Millis{count};
  } else if constexpr (std::is_same_v<T, Shown>) {
    decode(from, key, value.points);
  } else if constexpr (std::is_same_v<T, Period>) {
    decode(from, key, value.length);
  } else if constexpr (kIs<T, std::optional>) {
    if (!from.is_null()) decode(from, key, value.emplace(typename T::value_type{}));
  } else if constexpr (kIs<T, std::vector>) {
    if (!from.is_array()) wrong_type(key, "an array");
    for (const json::value& item : from.get_array()) decode(item, key, value.emplace_back());
  } else if (!from.is_object()) {
    wrong_type(key, "an object");
  } else if constexpr (kIs<T, std::map>) {
    for (const auto& item : from.get_object()) {
      typename T::key_type name{};
      decode(json::value(item.key()), key, name);
      decode(item.value(), key, value[name]);
    }
  } else {
    const Reader reader{from.get_object()};
    describe(reader, value);
  }
}

}  // namespace judge::wire
