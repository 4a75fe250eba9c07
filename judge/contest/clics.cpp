#include "judge/contest/clics.hpp"

#include <fmt/chrono.h>

#include "judge/contest/rules.hpp"
#include "judge/contest/standings.hpp"
#include "judge/wire/binding.hpp"

namespace judge::contest::clics {
namespace {

namespace json = boost::json;

/// All times of a contest must be equally precise, so each has milliseconds.
std::string time_text(Time time) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
  return fmt::format("{:%FT%T}.{:03}+00:00", fmt::gmtime(static_cast<std::time_t>(seconds.time_since_epoch().count())),
                     (time - seconds).count());
}

std::string length_text(Millis length) {
  const std::string text = format_length(length);
  return has(text, ".") ? text : text + ".000";
}

json::value time_or_null(std::optional<Time> time) { return time ? json::value(time_text(*time)) : json::value(); }
json::value text_or_null(const std::string& text) { return text.empty() ? json::value() : wire::encode(text); }

double seconds_of(Millis time) { return std::chrono::duration<double>{time}.count(); }

Object object_of(const char* type, const json::object& data, std::string owner = "") {
  return {.type = type,
          .id = std::string{data.at("id").as_string()},
          .json = wire::serialise(data),
          .owner = std::move(owner)};
}

std::string judgement_type_id(Verdict verdict) { return verdict == Verdict::RE ? "RTE" : name_of(verdict); }

bool is_scored(const Contest& contest) { return contest.style == ContestStyle::Ioi; }

Object award_object(const std::string& id, const std::string& citation, const Strings& teams) {
  return object_of("awards", {{"id", id}, {"citation", citation}, {"team_ids", wire::encode(teams)}});
}

/// Among the rows that `belongs` takes.
Strings leaders_of(const Standings& standings, const auto& belongs) {
  Strings leaders;
  int64_t rank = 0;
  for (const Standings::Row& row : standings.rows) {
    if (!row.last_minute || (rank != 0 && row.rank != rank)) break;
    if (!belongs(row.team)) continue;
    rank = row.rank;
    leaders.push_back(row.team);
  }
  return leaders;
}

json::object scoreboard_row(const Standings& standings, const Standings::Row& row) {
  const bool is_icpc = standings.style == ContestStyle::Icpc;
  json::object score = is_icpc ? json::object{{"num_solved", row.solved}, {"total_time", row.penalty}}
                               : json::object{{"score", row.score}};
  if (row.last_minute) score["time"] = *row.last_minute;
  json::array problems;
  for (size_t i = 0; i < row.cells.size(); ++i) {
    const Standings::Cell& cell = row.cells[i];
    json::object data{
        {"problem_id", standings.problems[i].id}, {"num_judged", cell.judged}, {"num_pending", cell.pending}};
    if (is_icpc)
      data["solved"] = cell.solved;
    else
      data["score"] = cell.score;
    if (cell.minute) data["time"] = *cell.minute;
    problems.push_back(std::move(data));
  }
  return {{"rank", row.rank}, {"team_id", row.team}, {"score", std::move(score)}, {"problems", std::move(problems)}};
}

}  // namespace

const Strings& collections() {
  static const Strings kTypes{"judgement-types", "languages",   "problems",   "groups",         "organizations",
                              "teams",           "submissions", "judgements", "clarifications", "awards"};
  return kTypes;
}

Object contest_object(const Contest& contest) {
  // DOMjudge's client looks a contest up by `shortname`.
  json::object data{{"id", contest.name},
                    {"shortname", contest.name},
                    {"name", contest.heading()},
                    {"formal_name", contest.heading()},
                    {"start_time", time_text(contest.start)},
                    {"duration", length_text(contest.duration)},
                    {"scoreboard_type", is_scored(contest) ? "score" : "pass-fail"}};
  if (contest.freeze > Millis{}) data["scoreboard_freeze_duration"] = length_text(contest.freeze);
  if (!is_scored(contest)) data["penalty_time"] = contest.penalty;
  return {.type = "contest", .json = wire::serialise(data)};
}

bool has_last_update(const Contest& contest) {
  return contest.finalized_at && (contest.thawed_at || contest.freeze == Millis{});
}

Object state_object(const View& view) {
  const Contest& contest = view.contest();
  const ContestPhase phase = view.phase();
  const bool is_past_freeze_start = view.is_past_freeze_start();
  const auto time_if = [](bool has_come, Time time) { return has_come ? json::value(time_text(time)) : json::value(); };
  const Time last = std::max(contest.finalized_at.value_or(Time{}), contest.thawed_at.value_or(Time{})) + Millis{1};
  const json::object data{{"started", time_if(phase != ContestPhase::Upcoming, contest.start)},
                          {"frozen", time_if(is_past_freeze_start, contest.freeze_start())},
                          {"ended", time_if(phase == ContestPhase::Ended, contest.end())},
                          {"thawed", time_or_null(is_past_freeze_start ? contest.thawed_at : std::nullopt)},
                          {"finalized", time_or_null(contest.finalized_at)},
                          {"end_of_updates", time_if(has_last_update(contest), last)}};
  return {.type = "state", .json = wire::serialise(data)};
}

Objects judgement_types(const Contest& contest) {
  Objects types;
  for (const std::string& name : all_names<Verdict>()) {
    const Verdict verdict = *parse_name<Verdict>(name);
    json::object data{
        {"id", judgement_type_id(verdict)}, {"name", meaning_of(verdict)}, {"solved", verdict == Verdict::AC}};
    if (!is_scored(contest)) data["penalty"] = is_penalised(contest, verdict);
    types.push_back(object_of("judgement-types", data));
  }
  return types;
}

std::string language_id(const std::string& language) { return language == "python" ? "python3" : language; }

Object language_object(const LanguageFacts& language) {
  json::array extensions;
  for (const std::string& extension : language.extensions) extensions.emplace_back(extension.substr(1));
  return object_of("languages", {{"id", language_id(language.id)},
                                 {"name", language.name},
                                 {"entry_point_required", false},
                                 {"extensions", std::move(extensions)}});
}

Objects problem_objects(const View& view) {
  Objects objects;
  for (const ProblemFacts& problem : view.problems()) {
    json::object data{{"id", problem.id},
                      {"label", problem.label},
                      {"name", problem.title},
                      {"ordinal", objects.size() + 1},
                      {"time_limit", seconds_of(problem.time_limit)},
                      {"test_data_count", problem.tests}};
    if (!problem.rgb.empty()) data["rgb"] = problem.rgb;
    if (!problem.color.empty()) data["color"] = problem.color;
    if (is_scored(view.contest())) data["max_score"] = problem.max_score;
    objects.push_back(object_of("problems", data));
  }
  return objects;
}

Objects team_objects(const View& view) {
  Objects objects;
  for (const TeamGroup& group : view.groups()) {
    json::object data{{"id", group.id}, {"icpc_id", text_or_null(group.icpc_id)}, {"name", group.name}};
    if (!group.type.empty()) data["type"] = group.type;
    objects.push_back(object_of("groups", data));
  }
  for (const Organization& organization : view.organizations())
    objects.push_back(object_of("organizations", {{"id", organization.id},
                                                  {"icpc_id", text_or_null(organization.icpc_id)},
                                                  {"name", organization.name},
                                                  {"formal_name", text_or_null(organization.formal_name)},
                                                  {"country", text_or_null(organization.country)}}));
  for (const Team& team : view.teams())
    objects.push_back(object_of("teams", {{"id", team.id},
                                          {"icpc_id", text_or_null(team.icpc_id)},
                                          {"name", team.name},
                                          {"label", team.label},
                                          {"organization_id", text_or_null(team.organization)},
                                          {"group_ids", wire::encode(team.groups)},
                                          {"hidden", !team.is_ranked()}}));
  return objects;
}

Object submission_object(const Contest& contest, const ContestRun& run, bool with_files) {
  const json::object zip{{"href", fmt::format("contests/{}/submissions/{}/files", contest.name, run.id)},
                         {"filename", "files.zip"},
                         {"mime", "application/zip"}};
  json::array files;
  if (with_files) files.push_back(zip);
  return object_of("submissions", {{"id", std::to_string(run.id)},
                                   {"language_id", language_id(run.language)},
                                   {"problem_id", run.problem},
                                   {"team_id", run.team},
                                   {"time", time_text(run.at)},
                                   {"contest_time", length_text(run.at - contest.start)},
                                   {"entry_point", nullptr},
                                   {"files", std::move(files)}});
}

Object judgement_object(const Contest& contest, const ContestRun& run, bool for_jury) {
  const ContestRun::Result& result = run.result.value();
  const Time end = std::max(result.judged_at, run.at);
  json::object data{{"id", std::to_string(run.id)},
                    {"submission_id", std::to_string(run.id)},
                    {"judgement_type_id", judgement_type_id(result.verdict)},
                    {"start_time", time_text(run.at)},
                    {"start_contest_time", length_text(run.at - contest.start)},
                    {"end_time", time_text(end)},
                    {"end_contest_time", length_text(end - contest.start)}};
  if (is_scored(contest)) data["score"] = shown_score(std::max(result.score, 0.0));
  if (for_jury) data["max_run_time"] = seconds_of(result.time);
  return object_of("judgements", data, for_jury ? "" : owner_of_result(contest, run));
}

Object clarification_object(const Contest& contest, const Clarification& clarification) {
  const std::optional<int64_t>& question = clarification.reply_to;
  return object_of(
      "clarifications",
      {{"id", std::to_string(clarification.id)},
       {"from_team_id", text_or_null(clarification.from_team)},
       {"to_team_id", text_or_null(clarification.to_team)},
       {"reply_to_id", text_or_null(question ? std::to_string(*question) : "")},
       {"problem_id", text_or_null(contest.has_problem(clarification.problem) ? clarification.problem : "")},
       {"text", clarification.text},
       {"time", time_text(clarification.at)},
       {"contest_time", length_text(clarification.at - contest.start)}},
      owner_of(clarification));
}

Objects award_objects(const View& view) {
  const Standings& standings = view.standings();
  Objects awards{award_object("winner", "Winner", leaders_of(standings, [](const std::string&) { return true; }))};

  std::map<std::string_view, const Strings*> groups_of;
  for (const Team& team : view.teams()) groups_of[team.id] = &team.groups;
  for (const TeamGroup& group : view.groups()) {
    const auto is_in_group = [&](const std::string& team) { return contains(*groups_of.at(team), group.id); };
    awards.push_back(
        award_object("group-winner-" + group.id, "Winner of " + group.name, leaders_of(standings, is_in_group)));
  }
  if (is_scored(view.contest())) return awards;

  for (size_t i = 0; i < standings.problems.size(); ++i) {
    Strings first;
    for (const Standings::Row& row : standings.rows)
      if (row.cells[i].first) first.push_back(row.team);
    const Contest::Problem& problem = standings.problems[i];
    awards.push_back(award_object("first-to-solve-" + problem.id, "First to solve problem " + problem.label, first));
  }
  return awards;
}

std::string scoreboard_json(const View& view, const Standings& standings, Time moment) {
  json::array rows;
  for (const Standings::Row& row : standings.rows) rows.push_back(scoreboard_row(standings, row));
  json::object board{{"time", time_text(moment)},
                     {"contest_time", length_text(moment - view.contest().start)},
                     {"state", wire::parse(state_object(view).json)}};
  board["rows"] = std::move(rows);
  return wire::serialise(board);
}

std::string account_json(const std::string& id, const std::string& username, const Viewer& viewer,
                         const Audience& audience) {
  json::object data{{"id", id}, {"username", username}, {"type", nullptr}, {"team_id", text_or_null(audience.team)}};
  if (!audience.team.empty()) data["type"] = "team";
  if (audience.jury) data["type"] = viewer.role == Role::Staff ? "admin" : "judge";
  return wire::serialise(data);
}

std::string access_json(const View& view, const Strings& capabilities) {
  const bool scored = is_scored(view.contest());
  const auto either = [&](const std::string& both, const char* with_scores, const char* without) {
    return both + " " + (scored ? with_scores : without);
  };
  const std::string judgement =
      "id submission_id judgement_type_id start_time start_contest_time end_time "
      "end_contest_time";
  const std::vector<std::pair<std::string, std::string>> properties{
      {"contest", either("id shortname name formal_name start_time duration scoreboard_freeze_duration scoreboard_type",
                         "", "penalty_time")},
      {"judgement-types", either("id name solved", "", "penalty")},
      {"languages", "id name entry_point_required extensions"},
      {"problems", either("id label name ordinal time_limit test_data_count rgb color", "max_score", "")},
      {"groups", "id icpc_id name type"},
      {"organizations", "id icpc_id name formal_name country"},
      {"teams", "id icpc_id name label organization_id group_ids hidden"},
      {"accounts", "id username type team_id"},
      {"state", "started frozen ended thawed finalized end_of_updates"},
      {"submissions", "id language_id problem_id team_id time contest_time entry_point files"},
      {"judgements", either(judgement + (view.audience().jury ? " max_run_time" : ""), "score", "")},
      {"clarifications", "id from_team_id to_team_id reply_to_id problem_id text time contest_time"},
      {"awards", "id citation team_ids"},
      {"scoreboard", "time contest_time state rows"},
      {"event-feed", "type id data token"}};
  json::array endpoints;
  for (const auto& [type, names] : properties)
    endpoints.push_back(json::object{{"type", type}, {"properties", wire::encode(words_of(names))}});
  return wire::serialise(json::object{{"capabilities", wire::encode(capabilities)}, {"endpoints", endpoints}});
}

std::string api_json() {
  json::object data{{"version", "2023-06"}, {"version_url", "https://ccs-specs.icpc.io/2023-06/contest_api"}};
  data["provider"].emplace_object()["name"] = "judge";
  return wire::serialise(data);
}

void filter(Objects& objects, const std::map<std::string, std::string>& wanted) {
  if (std::ranges::none_of(wanted, [](const auto& own) { return own.first.ends_with("_id"); })) return;
  std::erase_if(objects, [&](const Object& object) {
    const json::value data = wire::parse(object.json);
    return std::ranges::any_of(data.as_object(), [&](const json::key_value_pair& property) {
      const auto condition = wanted.find(property.key());
      return property.key().ends_with("_id") && condition != wanted.end() &&
             property.value() != text_or_null(condition->second);
    });
  });
}

}  // namespace judge::contest::clics
