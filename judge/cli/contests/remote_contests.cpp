#include "judge/cli/contests/remote_contests.hpp"

namespace judge::cli {
namespace {

class RemoteContests final : public ContestBackend {
 public:
  explicit RemoteContests(http::Remote& remote) : remote_{remote} {}

  ContestList list() override { return remote_.get<ContestList>({"contests"}); }
  ShownContest show(const std::string& name) override { return remote_.get<ShownContest>({"contests", name}); }
  Standings standings(const std::string& name, bool as_public, const std::string& group) override {
    http::Fields query = switch_field("public", as_public);
    query["group"] = group;
    return remote_.get<Standings>({"contests", name, "standings"}, query);
  }
  ShownContest put(const ContestImport& contest, bool replace) override {
    return remote_.post<ShownContest>({"contests"}, contest, /*headers=*/{}, switch_field("replace", replace));
  }
  ShownContest change(const std::string& name, const ContestChange& change, bool may_create) override {
    return remote_.post<ShownContest>({"contests", name}, change, /*headers=*/{}, switch_field("create", may_create));
  }
  Removal remove(const std::string& name, bool dry_run) override {
    return remote_.remove<Removal>({"contests", name}, switch_field("dry_run", dry_run));
  }

  ShownContest add_teams(const std::string& name, const NewTeams& teams) override {
    return remote_.post<ShownContest>({"contests", name, "teams"}, teams);
  }
  ShownContest change_team(const std::string& name, const std::string& team, const TeamChange& change) override {
    return remote_.post<ShownContest>({"contests", name, "teams", team}, change);
  }
  ShownContest remove_team(const std::string& name, const std::string& team) override {
    return remote_.remove<ShownContest>({"contests", name, "teams", team});
  }

  ClarificationList clarifications(const std::string& name) override {
    return remote_.get<ClarificationList>({"contests", name, "clarifications"});
  }
  Clarification clarify(const std::string& name, const NewClarification& clarification) override {
    return remote_.post<Clarification>({"contests", name, "clarifications"}, clarification);
  }

 private:
  static http::Fields switch_field(const std::string& name, bool is_on) {
    return is_on ? http::Fields{{name, "true"}} : http::Fields{};
  }

  http::Remote& remote_;
};

}  // namespace

std::unique_ptr<ContestBackend> remote_contests(http::Remote& remote) {
  return std::make_unique<RemoteContests>(remote);
}

}  // namespace judge::cli
