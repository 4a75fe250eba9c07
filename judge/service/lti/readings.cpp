#include "judge/service/lti/readings.hpp"

#include "judge/service/lti/memberships.hpp"
#include "judge/store/lti_members.hpp"
#include "judge/store/lti_platforms.hpp"
#include "judge/store/lti_scores.hpp"

namespace judge {
namespace {

using store::Connection;

/// Staff may have disconnected it while the platform was answering.
void write_if_connected(Course& course, int64_t site_course, const std::function<void(Connection&)>& change) {
  course.database.write([&](Connection& db) {
    const std::optional<lti::SiteCourse> current = store::find_site_course(db, site_course);
    if (current && current->connected) change(db);
  });
}

/// A course site that is being restored or upgraded may answer like this, and it would sign everyone out.
void require_somebody(Course& course, int64_t site_course, const std::vector<lti::Member>& roster) {
  if (!roster.empty()) return;
  const auto is_listed = [](const lti::Membership& known) { return known.member.active && known.listed_as; };
  if (std::ranges::any_of(course.database.read([&](Connection& db) { return store::memberships_in(db, site_course); }),
                          is_listed))
    throw lti::Failure{"the roster is empty, so the last one stands; if the course is over, disconnect it",
                       lti::Failure::Kind::Refusal};
}

void read_members(Course& course, lti::Services& services, const lti::SiteCourse& site_course) {
  if (site_course.members_url.empty()) return;
  const Time asked_at = course.clock();
  const std::vector<lti::Member> roster = services.members(site_course);
  require_somebody(course, site_course.id, roster);
  write_if_connected(course, site_course.id,
                     [&](Connection& db) { take_in_members(db, course, site_course, roster, asked_at); });
}

}  // namespace

void read_line_items(Course& course, lti::Services& services, const lti::SiteCourse& site_course) {
  if (site_course.line_items_url.empty()) return;
  const std::vector<lti::LineItem> items = services.line_items(site_course);
  write_if_connected(course, site_course.id,
                     [&](Connection& db) { store::put_listed_line_items(db, site_course.id, items); });
}

std::string read_site_course(Course& course, lti::Services& services, const lti::SiteCourse& site_course) {
  constexpr std::chrono::minutes kBetweenReadings{15};
  constexpr std::chrono::minutes kAfterOutage{1};
  // First, so that a wish for a reading that comes meanwhile is not lost.
  course.database.write(
      [&](Connection& db) { store::set_next_read(db, site_course.id, course.clock() + kAfterOutage); });

  Strings troubles;
  bool was_outage = false;
  for (const auto read : {read_members, read_line_items}) {
    try {
      read(course, services, site_course);
    } catch (const lti::Failure& failure) {
      if (!contains(troubles, failure.what())) troubles.emplace_back(failure.what());
      was_outage = was_outage || failure.kind != lti::Failure::Kind::Refusal;
    }
  }
  std::string trouble = join(troubles, "\n");
  write_if_connected(course, site_course.id, [&](Connection& db) {
    store::note_trouble(db, site_course.id, trouble);
    const bool is_wanted_again = store::find_site_course(db, site_course.id).value().next_read_at == lti::kAtOnce;
    if (!was_outage && !is_wanted_again) store::set_next_read(db, site_course.id, course.clock() + kBetweenReadings);
  });
  return trouble;
}

}  // namespace judge
