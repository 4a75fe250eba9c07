// The objects of the ICPC Contest API, release 2023-06.
#pragma once

#include <vector>

#include "judge/contest/view.hpp"

namespace judge::contest::clics {

struct Object {
  std::string type;  ///< Its endpoint.
  std::string id;    ///< Empty for the contest and its state.
  std::string json;
  std::string owner;  ///< The only team that may know it; empty if all may.

  bool operator==(const Object&) const = default;
};
using Objects = std::vector<Object>;

/// The endpoints that are lists of objects.
const Strings& collections();

Object contest_object(const Contest& contest);
Object state_object(const View& view);
/// Whether nothing will change any more.
bool has_last_update(const Contest& contest);

Objects judgement_types(const Contest& contest);
Object language_object(const LanguageFacts& language);
/// What the API calls one of the judge's languages, which is also a name of that here.
std::string language_id(const std::string& language);
Objects problem_objects(const View& view);
/// Groups, organizations and teams, in that order.
Objects team_objects(const View& view);
/// Only a client who may fetch its files is to get their address.
Object submission_object(const Contest& contest, const ContestRun& run, bool with_files);
/// Of a run that has a result. A rejudge changes it.
Object judgement_object(const Contest& contest, const ContestRun& run, bool for_jury);
Object clarification_object(const Contest& contest, const Clarification& clarification);
/// The leaders, those of each group, and the first to solve each problem.
Objects award_objects(const View& view);

std::string scoreboard_json(const View& view, const Standings& standings, Time moment);
std::string account_json(const std::string& id, const std::string& username, const Viewer& viewer,
                         const Audience& audience);
std::string access_json(const View& view, const Strings& capabilities);
std::string api_json();

/// Keeps those whose properties of the type ID have these values; an empty one stands for null.
void filter(Objects& objects, const std::map<std::string, std::string>& wanted);

}  // namespace judge::contest::clics
