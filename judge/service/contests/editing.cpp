#include "judge/service/contests/editing.hpp"

#include "judge/contest/rules.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/names.hpp"

namespace judge {

void require_free_name(store::Connection& db, const std::string& name) {
  if (store::is_name_of_assignment(db, name))
    throw InputError{name + " is the name of an assignment; choose another for the contest", Refusal::Conflict};
}

void require_known_languages(const Course& course, const Strings& languages) {
  const Strings known = course.languages().ids();
  for (const std::string& language : languages)
    if (!contains(known, language))
      throw InputError{"there is no language `" + printable(language) + "`; " + suggest(language, known)};
}

void clean_and_check(ContestSetup& setup) {
  setup.contest.title = checked_unless_empty("contest's title", setup.contest.title);
  for (Contest::Problem& problem : setup.contest.problems) {
    problem.label = checked_name("problem's label", problem.label);
    problem.color = checked_unless_empty("problem's colour", problem.color);
  }
  for (Team& team : setup.teams) {
    team.name = checked_name("name of team " + printable(team.id), team.name);
    team.label = checked_name("team's label", team.label.empty() ? team.id : team.label);
    std::ranges::sort(team.groups);
    team.groups.erase(std::ranges::unique(team.groups).begin(), team.groups.end());
  }
  for (TeamGroup& group : setup.groups) group.name = checked_name("group's name", group.name);
  for (Organization& organization : setup.organizations)
    organization.name = checked_name("organization's name", organization.name);
  contest::check(setup);
}

ContestSetup known_contest(store::Connection& db, const std::string& name) {
  if (store::find_contest(db, name)) return store::setup_of_contest(db, name).value();
  Strings names;
  for (const Contest& contest : store::all_contests(db)) names.push_back(contest.name);
  throw InputError{
      "there is no contest `" + printable(name) + "`; " + (names.empty() ? "none has been set" : suggest(name, names)),
      Refusal::NotFound};
}

void check_and_store(store::Connection& db, ContestSetup& setup) {
  clean_and_check(setup);
  store::put_contest(db, setup);
}

void put_contest_on_record(store::Connection& db, const Course& course, const Viewer& viewer,
                           const std::string& contest, const std::string& what) {
  put_on_record(db, course, viewer, {.kind = RecordKind::Assignment, .subject = contest, .what = what});
}

std::string changes_to_contest(const Contest& before, const Contest& after, const std::string& zone) {
  const auto settings_of = [&](const Contest& contest) {
    const auto yes_or_no = [](bool answer) { return answer ? "yes" : "no"; };
    Strings problems;
    problems.reserve(contest.problems.size());
    for (const Contest::Problem& problem : contest.problems) problems.push_back(problem.id);
    return std::map<std::string, std::string>{{"title", contest.title},
                                              {"style", name_of(contest.style)},
                                              {"problems", join(problems, ", ")},
                                              {"languages", join(contest.languages, ", ")},
                                              {"start", format_local_time(contest.start, zone)},
                                              {"duration", contest::format_length(contest.duration)},
                                              {"freeze", contest::format_length(contest.freeze)},
                                              {"penalty", std::to_string(contest.penalty)},
                                              {"penalty for compilation errors", yes_or_no(contest.compile_penalty)},
                                              {"public scoreboard", yes_or_no(contest.is_public)},
                                              {"practice", yes_or_no(contest.practice)}};
  };
  Strings changes;
  const auto old_settings = settings_of(before);
  for (const auto& [what, text] : settings_of(after))
    if (text != old_settings.at(what)) changes.push_back(change_text(what, old_settings.at(what), text));
  if (before.thawed_at != after.thawed_at) changes.emplace_back(after.thawed_at ? "thawed it" : "froze it again");
  if (before.finalized_at != after.finalized_at)
    changes.emplace_back(after.finalized_at ? "finalized it" : "took back its finalization");
  return join(changes, "; ");
}

}  // namespace judge
