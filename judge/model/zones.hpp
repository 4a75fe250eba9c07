// Everywhere else a zone is its name: `Europe/Berlin`, `UTC` or `+01:00`. The empty name is this machine's zone.
#pragma once

#include <cctz/time_zone.h>

#include <optional>
#include <string>

#include "judge/model/units.hpp"

namespace judge {

/// The moment at which the zone's clocks show that time. Use it in place of `zone.lookup`.
cctz::time_zone::civil_lookup look_up(const cctz::time_zone& zone, cctz::civil_second shown);

/// Whether it is `UTC`, `EST`, `CST` or the like, in lower case.
bool is_zone_abbreviation(const std::string& word);

/// The zone for which people write that abbreviation all year, although it stands for one season: Europe/Berlin for
/// `cet` and `cest`. Empty for any other word.
std::string region_of_season(const std::string& word);

/// By its name or an abbreviation, in any letter case. Throws an InputError if there is none, or if several are called
/// so.
cctz::time_zone zone_named(const std::string& name);

/// The name under which a zone that someone typed is stored and shown. Throws as `zone_named` does.
std::string checked_zone(const std::string& typed);

/// What TZ says, or else the system. Empty if that is a rule without a name, like `CET-1CEST`.
std::string machine_zone_name();

/// `UTC` or `+01:00`.
std::string offset_name(const cctz::time_zone& zone, Time time);
/// Whether it is a fixed offset, as opposed to a place, whose clocks may change.
inline bool is_offset(const std::string& zone) {
  return zone == "UTC" || zone.starts_with('+') || zone.starts_with('-');
}

/// Whether the clocks of both show the same at that time.
bool zones_agree(const std::string& first, const std::string& second, Time time);

}  // namespace judge
