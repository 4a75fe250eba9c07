#include "judge/service/course/settings.hpp"

#include "judge/classroom/assignments/assignment_warnings.hpp"
#include "judge/classroom/people/names.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/model/zones.hpp"
#include "judge/service/assignments/grade_moves.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/names.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/assignments.hpp"
#include "judge/store/settings.hpp"

namespace judge {
namespace {

/// Dates that were written with the zone's offsets were meant to be in it.
void adopt_offsets(store::Connection& db, const std::string& zone) {
  for (Assignment assignment : store::all_assignments(db)) {
    const auto date = assignment.deadline() ? assignment.deadline() : assignment.opens;
    if (!date || !is_offset(assignment.zone) || !zones_agree(assignment.zone, zone, *date)) continue;
    assignment.zone = zone;
    store::put_assignment(db, assignment);
  }
}

Settings changed(Settings settings, const SettingsChange& change) {
  constexpr int64_t kMostDropped = 100;
  if (change.zone) settings.zone = checked_zone(*change.zone);
  settings.slip_days = change.slip_days.value_or(settings.slip_days);
  if (settings.slip_days < 0 || settings.slip_days > kMostSlipDays)
    throw InputError{"a course may give 0 to 100 slip days"};
  for (const auto& [category, count] : change.drop_lowest) {
    if (count < 0 || count > kMostDropped) throw InputError{"0 to 100 grades of a category may be dropped"};
    settings.drop_lowest[folded(checked_name("category", category))] = count;
  }
  std::erase_if(settings.drop_lowest, [](const auto& rule) { return rule.second == 0; });
  return settings;
}

Strings changes_between(const Settings& before, const Settings& after) {
  const auto dropped = [](const Settings& settings) {
    Strings rules;
    for (const auto& [category, count] : settings.drop_lowest)
      rules.push_back(std::to_string(count) + " of " + category);
    return join(rules, ", ");
  };
  return {change_text("the time zone", before.zone, after.zone),
          change_text("the slip days", std::to_string(before.slip_days), std::to_string(after.slip_days)),
          change_text("the dropping of lowest grades", dropped(before), dropped(after))};
}

}  // namespace

Settings read_settings(Course& course) { return course.database.read(store::settings); }

ShownSettings change_settings(Course& course, const Viewer& viewer, const SettingsChange& change) {
  require(viewer, Action::SetWork);
  return course.database.write([&](store::Connection& db) {
    const Settings before = store::settings(db);
    ShownSettings shown{changed(before, change)};
    shown.moves = grades_moved_by(db, {.term = true, .moment = course.clock()}, [&] {
      store::put_settings(db, shown);
      if (change.zone) adopt_offsets(db, shown.zone);
    });
    for (const std::string& what : changes_between(before, shown))
      put_on_record(db, course, viewer, {.kind = RecordKind::Course, .what = what});
    put_on_record(db, course, viewer, shown.moves, "by changing the course's settings");
    shown.warnings = warnings_about(shown, store::all_assignments(db));
    return shown;
  });
}

Messages settle_zone(store::Connection& db, const std::string& preferred) {
  Settings settings = store::settings(db);
  if (!settings.zone.empty()) return {};
  const bool is_named_zone = !preferred.empty() && !is_offset(preferred);
  settings.zone = is_named_zone ? preferred : machine_zone_name();
  if (settings.zone.empty()) return {{"the course has no time zone; name one in its settings", Remedy::SetZone}};
  store::put_settings(db, settings);
  return {
      {"the course's time zone is " + settings.zone + " from now on; its settings can change that", Remedy::SetZone}};
}

}  // namespace judge
