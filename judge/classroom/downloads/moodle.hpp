// What Moodle's download leaves unsaid: who is in a team, and when the work came.
#pragma once

#include "judge/classroom/people/roster.hpp"
#include "judge/model/batch.hpp"

namespace judge {

/// Between the clocks of UTC-12 and UTC+14.
inline constexpr std::chrono::hours kWidestZoneGap{26};

/// For group work there is a copy for each member, under `GROUP-Full name`. Takes the group off the names, and gives
/// teammates the same paths, which marks their work as one.
void find_moodle_teams(Batch& batch);

/// The name in a student's paths, with any group in front.
std::string moodle_label(const Student& student);
/// Empty if they have none.
std::string participant_number(const Student& student);

/// How late the worksheet's words say that a row's work is.
std::optional<Millis> lateness_in(const ClassList& worksheet, const ClassList::Row& row);
/// When the row's work was last changed, read in that zone.
std::optional<Time> time_in(const ClassList& worksheet, const ClassList::Row& row, const std::string& zone);

/// Gives the student the time of their row. That names no zone, so where it is within a day of what Moodle's words and
/// the deadline make it, those decide. Returns a warning if the two disagree, and else nothing.
std::string date_from_worksheet(Student& student, const ClassList& worksheet, const ClassList::Row& row,
                                std::optional<Time> due, const std::string& zone);

}  // namespace judge
