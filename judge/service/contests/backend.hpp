#pragma once

#include <memory>

#include "judge/model/contest.hpp"
#include "judge/model/grade.hpp"

namespace judge {

struct Course;

/// The part of a `Backend` that is about contests.
class ContestBackend {
 public:
  virtual ~ContestBackend() = default;

  virtual ContestList list() = 0;
  virtual ShownContest show(const std::string& name) = 0;
  /// `group` may be empty.
  virtual Standings standings(const std::string& name, bool as_public, const std::string& group) = 0;
  virtual ShownContest put(const ContestImport& contest, bool replace) = 0;
  virtual ShownContest change(const std::string& name, const ContestChange& change, bool may_create) = 0;
  virtual Removal remove(const std::string& name, bool dry_run) = 0;

  virtual ShownContest add_teams(const std::string& name, const NewTeams& teams) = 0;
  virtual ShownContest change_team(const std::string& name, const std::string& team, const TeamChange& change) = 0;
  virtual ShownContest remove_team(const std::string& name, const std::string& team) = 0;

  virtual ClarificationList clarifications(const std::string& name) = 0;
  virtual Clarification clarify(const std::string& name, const NewClarification& clarification) = 0;
};

std::unique_ptr<ContestBackend> local_contests(Course& course, Viewer viewer);

}  // namespace judge
