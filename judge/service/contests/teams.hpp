// Use cases about a contest's teams. A team is named by its id, or else by its name.
#pragma once

#include "judge/service/course.hpp"

namespace judge {

/// All or nothing. A team without members gets an account.
ShownContest add_teams(Course& course, const Viewer& viewer, const std::string& contest, NewTeams teams);
ShownContest change_team(Course& course, const Viewer& viewer, const std::string& contest, const std::string& team,
                         const TeamChange& change);
/// Only one that has handed in nothing and asked nothing.
ShownContest remove_team(Course& course, const Viewer& viewer, const std::string& contest, const std::string& team);

/// Throws an InputError if there is none.
const Team& team_meant(const std::vector<Team>& teams, const std::string& text);

}  // namespace judge
