#include "judge/service/contests/backend.hpp"

#include "judge/service/contests/changes.hpp"
#include "judge/service/contests/clarifications.hpp"
#include "judge/service/contests/putting.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/service/contests/teams.hpp"

namespace judge {
namespace {

class LocalContests final : public ContestBackend {
 public:
  LocalContests(Course& course, Viewer viewer) : course_{course}, viewer_{std::move(viewer)} {}

  ContestList list() override { return list_contests(course_, viewer_); }
  ShownContest show(const std::string& name) override { return show_contest(course_, viewer_, name); }
  Standings standings(const std::string& name, bool as_public, const std::string& group) override {
    return read_standings(view_contest(course_, viewer_, name), {.as_public = as_public, .group = group});
  }
  ShownContest put(const ContestImport& contest, bool replace) override {
    return put_contest(course_, viewer_, contest, replace);
  }
  ShownContest change(const std::string& name, const ContestChange& change, bool may_create) override {
    return change_contest(course_, viewer_, name, change, may_create ? IfMissing::Create : IfMissing::Refuse);
  }
  Removal remove(const std::string& name, bool dry_run) override {
    return remove_contest(course_, viewer_, name, dry_run);
  }

  ShownContest add_teams(const std::string& name, const NewTeams& teams) override {
    return judge::add_teams(course_, viewer_, name, teams);
  }
  ShownContest change_team(const std::string& name, const std::string& team, const TeamChange& change) override {
    return judge::change_team(course_, viewer_, name, team, change);
  }
  ShownContest remove_team(const std::string& name, const std::string& team) override {
    return judge::remove_team(course_, viewer_, name, team);
  }

  ClarificationList clarifications(const std::string& name) override {
    return {view_contest(course_, viewer_, name).clarifications()};
  }
  Clarification clarify(const std::string& name, const NewClarification& clarification) override {
    return add_clarification(course_, viewer_, name, clarification);
  }

 private:
  Course& course_;
  Viewer viewer_;
};

}  // namespace

std::unique_ptr<ContestBackend> local_contests(Course& course, Viewer viewer) {
  return std::make_unique<LocalContests>(course, std::move(viewer));
}

}  // namespace judge
