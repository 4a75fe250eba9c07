#include "judge/model/units.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>

#include "judge/model/text.hpp"

namespace judge {
namespace {

struct Unit {
  std::string_view names;  ///< Separated by spaces.
  double factor;
};

std::optional<double> parse_quantity(std::string_view text, std::initializer_list<Unit> units) {
  constexpr double kLargest = 1e15;
  text = trim(text);
  const size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto number = parse_number(text.substr(0, digits));
  if (!number) return {};
  const std::string name = lower(trim(text.substr(digits)));
  for (const Unit& unit : units) {
    const double quantity = *number * unit.factor;
    if (contains(split(unit.names, ' '), name) && quantity < kLargest) return std::round(quantity);
  }
  return {};
}

/// One number with its unit, in milliseconds.
std::optional<double> parse_duration_part(std::string_view text) {
  constexpr double kSecond = 1000;
  constexpr double kMinute = 60 * kSecond;
  constexpr double kHour = 60 * kMinute;
  constexpr double kDay = 24 * kHour;
  return parse_quantity(text, {{"ms", 1},
                               {"s sec secs second seconds", kSecond},
                               {"min mins minute minutes", kMinute},
                               {"h hr hrs hour hours", kHour},
                               {"d day days", kDay},
                               {"w wk wks week weeks", 7 * kDay}});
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
  constexpr int kMostParts = 6;
  Millis sum{};
  for (int part = 0; part < kMostParts; ++part) {
    const auto* const unit = std::ranges::find_if(text, is_letter);
    const auto* const next_number = std::find_if(unit, text.end(), is_digit);
    const auto millis = parse_duration_part({text.begin(), next_number});
    if (!millis) return {};
    sum += Millis{static_cast<int64_t>(*millis)};
    text = {next_number, text.end()};
    if (text.empty()) return sum;
  }
  return {};
}

std::optional<Bytes> parse_size(std::string_view text) {
  const auto bytes = parse_quantity(text, {{"b", 1}, {"k kb kib", kKiB}, {"m mb mib", kMiB}, {"g gb gib", kGiB}});
  if (!bytes) return {};
  return static_cast<Bytes>(*bytes);
}

std::string format_duration(Millis duration) {
  if (duration.count() < 1000) return fmt::format("{} ms", duration.count());
  return format_score(static_cast<double>(duration.count()) / 1000) + " s";
}

std::string format_span(Millis span) {
  struct SpanUnit {
    const char* name;
    Millis length;
  };
  const std::array units{SpanUnit{.name = "day", .length = std::chrono::days{1}},
                         SpanUnit{.name = "hour", .length = std::chrono::hours{1}},
                         SpanUnit{.name = "minute", .length = std::chrono::minutes{1}}};
  for (const SpanUnit& unit : units)
    if (span % unit.length == Millis::zero()) return counted(static_cast<size_t>(span / unit.length), unit.name);
  return format_duration(span);
}

std::string format_size(Bytes size) {
  if (size < kKiB) return fmt::format("{} bytes", size);
  if (size < kMiB) return fmt::format("{} KB", size / kKiB);
  const double megabytes = std::round(static_cast<double>(size) / kMiB * 10) / 10;
  return size < kGiB ? format_score(megabytes) + " MB" : format_score(megabytes / 1024) + " GB";
}

double shown_score(double score) {
  // Judgements have six decimals, so a score this close to half a hundredth counts as exactly that.
  constexpr double kNoise = 1e-4;
  return std::floor((score * 100) + 0.5 + kNoise) / 100;
}

std::string format_score(double score) {
  std::string text = fmt::format("{:.2f}", shown_score(score));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace judge
