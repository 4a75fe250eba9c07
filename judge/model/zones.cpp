#include "judge/model/zones.hpp"

#include <unicode/strenum.h>
#include <unicode/timezone.h>

#include <cstdlib>
#include <map>
#include <memory>

#include "judge/model/errors.hpp"
#include "judge/model/text.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

const std::map<std::string, double> kHoursEastOfUtc{
    {"z", 0},     {"ut", 0},    {"utc", 0},   {"gmt", 0},    {"wet", 0},  {"west", 1},   {"bst", 1},    {"cet", 1},
    {"mez", 1},   {"wat", 1},   {"cest", 2},  {"mesz", 2},   {"eet", 2},  {"sast", 2},   {"cat", 2},    {"eest", 3},
    {"eat", 3},   {"msk", 3},   {"idt", 3},   {"pkt", 5},    {"ict", 7},  {"wib", 7},    {"hkt", 8},    {"sgt", 8},
    {"myt", 8},   {"pht", 8},   {"awst", 8},  {"jst", 9},    {"kst", 9},  {"acst", 9.5}, {"aest", 10},  {"acdt", 10.5},
    {"aedt", 11}, {"nzst", 12}, {"nzdt", 13}, {"ndt", -2.5}, {"adt", -3}, {"brt", -3},   {"nst", -3.5}, {"edt", -4},
    {"est", -5},  {"cdt", -5},  {"mdt", -6},  {"mst", -7},   {"pdt", -7}, {"pst", -8},   {"akdt", -8},  {"akst", -9},
    {"hst", -10}, {"aoe", -12}};

/// These follow their region into summer time.
const std::map<std::string, std::string> kRegionalZones{
    {"et", "America/New_York"}, {"ct", "America/Chicago"}, {"mt", "America/Denver"}, {"pt", "America/Los_Angeles"}};

/// The abbreviations of each region's winter and summer time.
const std::map<std::string, std::string> kSeasonsByRegion{
    {"America/Anchorage", "akst akdt"}, {"America/Chicago", "cdt"},         {"America/Denver", "mst mdt"},
    {"America/Halifax", "adt"},         {"America/Los_Angeles", "pst pdt"}, {"America/New_York", "est edt"},
    {"America/St_Johns", "nst ndt"},    {"Asia/Jerusalem", "idt"},          {"Australia/Adelaide", "acst acdt"},
    {"Australia/Sydney", "aest aedt"},  {"Europe/Athens", "eet eest"},      {"Europe/Berlin", "cet cest mez mesz"},
    {"Europe/Lisbon", "wet west"},      {"Europe/London", "bst"},           {"Pacific/Auckland", "nzst nzdt"}};

/// Each of these stands for several zones.
const std::map<std::string, std::string> kSharedAbbreviations{
    {"ast", "America/Halifax or Asia/Riyadh"},
    {"cst", "America/Chicago, Asia/Shanghai or America/Havana"},
    {"gst", "Asia/Dubai or Atlantic/South_Georgia"},
    {"ist", "Asia/Kolkata, Asia/Jerusalem or Europe/Dublin"},
    {"sst", "Asia/Singapore or Pacific/Pago_Pago"}};

/// The zones' names, by their spelling in lower case. cctz is given only these: it would take any path for a name, and
/// remember each one that it was asked for.
const std::map<std::string, std::string>& zone_names() {
  static const auto kNames = [] {
    std::map<std::string, std::string> names;
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<icu::StringEnumeration> all{icu::TimeZone::createEnumeration(status)};
    if (!all) return names;
    while (const char* name = all->next(nullptr, status))
      if (has(name, "/")) names.emplace(lower(name), name);
    return names;
  }();
  return kNames;
}

cctz::time_zone machine_zone() {
  cctz::time_zone zone = cctz::local_time_zone();
  // cctz falls back on UTC for a rule like `CET-1CEST`, which only the C library reads.
  if (std::getenv("TZ") && zone == cctz::utc_time_zone()) cctz::load_time_zone("libc:localtime", &zone);
  return zone;
}

cctz::time_zone zone_at_offset(const std::string& offset) {
  cctz::time_point<cctz::seconds> midnight;
  if (cctz::parse("%Ez", offset, cctz::utc_time_zone(), &midnight)) {
    const cctz::seconds east = -midnight.time_since_epoch();
    if (east >= std::chrono::hours{-12} && east <= std::chrono::hours{14}) return cctz::fixed_time_zone(east);
  }
  throw InputError{"no zone has that offset; write one from -12:00 to +14:00"};
}

[[noreturn]] void refuse_unknown_zone(const std::string& word) {
  Strings names;
  for (const auto& [key, name] : zone_names()) {
    if (key.ends_with("/" + word)) throw InputError{"there is no such zone; did you mean `" + name + "`?"};
    names.push_back(name);
  }
  if (const auto nearest = nearest_to(word, names))
    throw InputError{"there is no such zone; did you mean `" + *nearest + "`?"};
  throw InputError{"there is no such zone; name one like Europe/Berlin, or an offset like +01:00"};
}

}  // namespace

cctz::time_zone::civil_lookup look_up(const cctz::time_zone& zone, cctz::civil_second shown) {
  using Lookup = cctz::time_zone::civil_lookup;
  const Lookup found = zone.lookup(shown);
  // Through the C library, cctz 2.3 takes every time for one that is skipped or repeated.
  const bool pre_fits = cctz::convert(found.pre, zone) == shown;
  const bool post_fits = cctz::convert(found.post, zone) == shown;
  if (pre_fits == post_fits) return found;
  const auto only = pre_fits ? found.pre : found.post;
  return {.kind = Lookup::UNIQUE, .pre = only, .trans = only, .post = only};
}

bool is_zone_abbreviation(const std::string& word) {
  return kHoursEastOfUtc.contains(word) || kRegionalZones.contains(word) || kSharedAbbreviations.contains(word);
}

std::string region_of_season(const std::string& word) {
  for (const auto& [region, seasons] : kSeasonsByRegion)
    if (contains(words_of(seasons), word)) return region;
  return "";
}

cctz::time_zone zone_named(const std::string& name) {
  if (name.empty()) return machine_zone();
  if (name.starts_with('+') || name.starts_with('-')) return zone_at_offset(name);
  const std::string word = lower(name);
  if (kHoursEastOfUtc.contains(word))
    return cctz::fixed_time_zone(cctz::seconds{static_cast<int64_t>(kHoursEastOfUtc.at(word) * 3600)});
  if (kRegionalZones.contains(word)) return zone_named(kRegionalZones.at(word));
  if (kSharedAbbreviations.contains(word))
    throw InputError{"several zones are called that; name one, like " + kSharedAbbreviations.at(word) +
                     ", or write an offset like +01:00"};
  const auto known = zone_names().find(word);
  if (known == zone_names().end()) refuse_unknown_zone(word);
  cctz::time_zone zone;
  if (cctz::load_time_zone(known->second, &zone)) return zone;
  throw InputError{"this machine lacks the zone " + known->second +
                   "; install tzdata (tzdata-legacy for an old name), or write an offset like +01:00"};
}

std::string checked_zone(const std::string& typed) try {
  const std::string word = lower(trim(typed));
  if (word.empty()) refuse_unknown_zone(word);
  const cctz::time_zone zone = zone_named(word);
  if (kRegionalZones.contains(word)) return kRegionalZones.at(word);
  if (std::string region = region_of_season(word); !region.empty()) return region;
  const bool is_place = has(word, "/") && word != "etc/utc";
  return is_place ? zone_names().at(word) : offset_name(zone, Time{});
} catch (const InputError& error) {
  throw InputError{prefixed("`" + shorten(typed, 100) + "`: ", message_of(error))};
}

std::string machine_zone_name() {
  static const std::string kName = [] {
    const std::unique_ptr<icu::TimeZone> zone{icu::TimeZone::detectHostTimeZone()};
    icu::UnicodeString id;
    std::string name;
    zone->getID(id).toUTF8String(name);
    if (name == "UTC" || name == "Etc/UTC") return std::string{"UTC"};
    const bool is_place = has(name, "/") && name != "Etc/Unknown" && zone_names().contains(lower(name));
    return is_place ? name : "";
  }();
  return kName;
}

std::string offset_name(const cctz::time_zone& zone, Time time) {
  return zone.lookup(time).offset == 0 ? "UTC" : cctz::format("%Ez", time, zone);
}

bool zones_agree(const std::string& first, const std::string& second, Time time) {
  return zone_named(first).lookup(time).offset == zone_named(second).lookup(time).offset;
}

}  // namespace judge
