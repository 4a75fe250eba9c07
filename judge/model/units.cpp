#include "judge/model/units.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <ctime>

#include "judge/model/text.hpp"

namespace judge {
namespace {

struct Unit {
  std::string_view names;
  double factor;
};

std::optional<double> parse_quantity(std::string_view text, std::initializer_list<Unit> units) {
  constexpr double kLargest = 1e15;
  text = trim(text);
  const size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto number = parse_number(text.substr(0, digits));
  const std::string name = lower(trim(text.substr(digits)));
  for (const Unit& unit : units)
    if (number && contains(split(unit.names, ' '), name) && *number * unit.factor < kLargest)
      return std::round(*number * unit.factor);
  return {};
}

/// Reads fixed-width fields from the front of a text.
struct Fields {
  std::string_view rest;
  bool good = true;

  bool skip(std::string_view any_of) {
    const bool found = !rest.empty() && any_of.find(rest.front()) != std::string_view::npos;
    if (found) rest.remove_prefix(1);
    return found;
  }
  void expect(std::string_view any_of) { good &= skip(any_of); }
  int number(size_t width, int largest) {
    int value = 0;
    for (size_t i = 0; i < width; ++i) {
      const char digit = rest.empty() ? ' ' : rest.front();
      expect("0123456789");
      value = (value * 10) + (digit - '0');
    }
    good &= value <= largest;
    return value;
  }
  Millis fraction() {
    Millis part{};
    for (int scale = 100; !rest.empty() && is_digit(rest.front()); scale /= 10) part += Millis{number(1, 9) * scale};
    return part;
  }
};

std::optional<int> utc_offset_seconds(Fields& in) {
  in.skip(" ");
  if (in.skip("Zz")) return 0;
  const int sign = in.rest.starts_with('-') ? -1 : 1;
  if (!in.skip("+-")) return {};
  const int hours = in.number(2, 23);
  in.skip(":");
  return sign * ((hours * 60) + in.number(2, 59)) * 60;
}

std::string format_calendar(Time time, const char* pattern, std::tm* (*convert)(const time_t*, std::tm*)) {
  const time_t seconds = std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count();
  std::tm parts{};
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), pattern, convert(&seconds, &parts))};
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end() || !std::isfinite(value)) return {};
  return value;
}

std::optional<int64_t> parse_integer(std::string_view text) {
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end()) return {};
  return value;
}

std::optional<Millis> parse_duration(std::string_view text) {
  const auto millis = parse_quantity(text, {{"ms", 1},
                                            {"s sec second seconds", 1e3},
                                            {"min minute minutes", 6e4},
                                            {"h hour hours", 36e5},
                                            {"d day days", 864e5},
                                            {"w week weeks", 7 * 864e5}});
  if (!millis) return {};
  return Millis{static_cast<int64_t>(*millis)};
}

std::optional<Bytes> parse_size(std::string_view text) {
  const auto bytes = parse_quantity(text, {{"b", 1}, {"k kb kib", kKiB}, {"m mb mib", kMiB}, {"g gb gib", kGiB}});
  if (!bytes) return {};
  return static_cast<Bytes>(*bytes);
}

std::optional<Time> parse_time(std::string_view text) {
  Fields in{trim(text)};
  std::tm parts{.tm_isdst = -1};
  const int year = in.number(4, 9999);
  in.expect("-");
  const int month = in.number(2, 12);
  in.expect("-");
  parts.tm_mday = in.number(2, 31);
  Millis fraction{};
  if (in.skip("Tt ")) {
    parts.tm_hour = in.number(2, 23);
    in.expect(":");
    parts.tm_min = in.number(2, 59);
    if (in.skip(":")) parts.tm_sec = in.number(2, 60);
    if (in.skip(".")) fraction = in.fraction();
  }
  const auto offset = utc_offset_seconds(in);
  if (!in.good || !in.rest.empty() || !(std::chrono::year{year} / month / parts.tm_mday).ok()) return {};
  parts.tm_year = year - 1900;
  parts.tm_mon = month - 1;
  return Time{std::chrono::seconds{offset ? ::timegm(&parts) - *offset : std::mktime(&parts)}} + fraction;
}

std::string format_duration(Millis duration) {
  if (duration.count() < 1000) return fmt::format("{} ms", duration.count());
  return format_score(static_cast<double>(duration.count()) / 1000) + " s";
}

std::string format_span(Millis span) {
  for (const auto& [name, length] : {std::pair{"day", 86'400'000}, {"hour", 3'600'000}, {"minute", 60'000}})
    if (span.count() % length == 0) return counted(static_cast<size_t>(span.count() / length), name);
  return format_duration(span);
}

std::string format_size(Bytes size) {
  if (size < kKiB) return fmt::format("{} bytes", size);
  if (size < kMiB) return fmt::format("{} KB", size / kKiB);
  const double megabytes = std::round(static_cast<double>(size) / kMiB * 10) / 10;
  return size < kGiB ? format_score(megabytes) + " MB" : format_score(megabytes / 1024) + " GB";
}

std::string format_score(double score) {
  std::string text = fmt::format("{:.2f}", score);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string format_time(Time time) {
  const Millis fraction = time - std::chrono::floor<std::chrono::seconds>(time);
  return fmt::format("{}.{:03}Z", format_calendar(time, "%Y-%m-%dT%H:%M:%S", ::gmtime_r), fraction.count());
}

std::string format_local_time(Time time) { return format_calendar(time, "%Y-%m-%d %H:%M", ::localtime_r); }

}  // namespace judge
