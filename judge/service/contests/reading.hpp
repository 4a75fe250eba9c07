// Use cases that read contests. Even a stranger may read a public one.
#pragma once

#include "judge/service/course.hpp"

namespace judge {

/// Staff, its teams, and anyone if it is public.
bool may_know_of(const Viewer& viewer, const Contest& contest);
/// Throws an InputError if there is none that the viewer may know of.
contest::View view_contest(Course& course, const Viewer& viewer, const std::string& name);

ContestList list_contests(Course& course, const Viewer& viewer);
/// Staff also get what they should know of its settings.
ShownContest show_contest(Course& course, const Viewer& viewer, const std::string& name);

struct StandingsRequest {
  bool as_public = false;  ///< Staff get them frozen, as others do.
  std::string group;       ///< Its id or name; empty for all teams.
};
Standings read_standings(const contest::View& view, const StandingsRequest& request);

/// The Contest API's objects and events for the view's audience, as of now.
std::shared_ptr<const contest::EventLog> event_log_for(Course& course, const contest::View& view);
/// For the same audience; empty if the contest is gone.
std::optional<contest::View> newest_view(Course& course, const contest::View& view);
/// The listener gets a view for the same audience after each change, and nothing once the contest is gone. It runs on
/// a thread that all share, and must find out itself whether its viewer may still be told.
Subscription watch_contest(Course& course, const contest::View& view,
                           std::function<void(const std::optional<contest::View>&)> listener);

bool is_in_contest(Course& course, const Submission& submission);
/// For staff, and for the team that handed it in.
Files files_of_run(Course& course, const Viewer& viewer, const contest::View& view, SubmissionId id);
/// That with which the viewer signs in to the contest, or else their id.
std::string username_in(Course& course, const Viewer& viewer, const std::string& contest);

}  // namespace judge
