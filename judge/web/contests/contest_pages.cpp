// The list of contests, and a contest's own page with its problems and clarifications.
#include <set>

#include "judge/contest/rules.hpp"
#include "judge/service/contests/clarifications.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/web/contests/contest_views.hpp"
#include "judge/web/contests/news.hpp"
#include "judge/web/site_views.hpp"
#include "judge/web/views.hpp"

namespace judge::web {
namespace {

std::string label_in(const Contest& contest, const std::string& problem) {
  const auto found = std::ranges::find(contest.problems, problem, &Contest::Problem::id);
  return found == contest.problems.end() ? problem : found->label;
}

std::string contest_clock(const Contest& contest, Time at) {
  return contest::format_length(std::chrono::floor<std::chrono::seconds>(at - contest.start));
}

List contest_problem_rows(const contest::View& view) {
  const std::optional<Standings::Row> own = view.own_row();
  const bool may_open = view.audience() != contest::Audience{};
  List rows;
  for (const contest::ProblemFacts& problem : view.problems()) {
    const Fields query = own ? Fields{{"assignment", view.contest().name}} : Fields{};
    rows.push_back({{"label", problem.label},
                    {"title", problem.title},
                    {"rgb", problem.rgb},
                    {"problem_link", may_open && problem.exists ? target_of({"problems", problem.id}, query) : ""},
                    {"cell", own ? Value{cell_view(view.contest().style, own->cells.at(rows.size()))} : Value{}}});
  }
  return rows;
}

/// The newest first.
List team_run_rows(const PageCall& call, const contest::View& view) {
  constexpr size_t kMostShown = 100;
  if (view.audience().jury) return {};
  const Contest& contest = view.contest();
  std::vector<ContestRun> runs = view.own_runs();
  std::ranges::reverse(runs);
  runs.resize(std::min(runs.size(), kMostShown));
  List rows;
  for (const ContestRun& run : runs) {
    const bool shows_score = run.result && contest.style == ContestStyle::Ioi;
    rows.push_back(with(verdict_view(run.result ? std::optional{run.result->verdict} : std::nullopt),
                        {{"clock", run.counts_in(contest) ? contest_clock(contest, run.at) : "practice"},
                         {"label", label_in(contest, run.problem)},
                         {"language", run.language},
                         {"score", shows_score ? Value{run.result->score} : Value{}},
                         {"run_link", run.user == call.viewer.user ? submission_link(run.id) : ""}}));
  }
  return rows;
}

/// The newest first.
List clarification_rows(const PageCall& call, const contest::View& view) {
  std::map<std::string, std::string> names;
  if (view.audience().jury)
    for (const Team& team : view.teams()) names[team.id] = name_and_id(team.id, team.name);
  const auto name_of_team = [&](const std::string& id) { return names.contains(id) ? names.at(id) : "your team"; };
  const std::vector<Clarification> all = view.clarifications();
  std::set<int64_t> answered;
  for (const Clarification& own : all)
    if (own.reply_to && own.from_team.empty()) answered.insert(*own.reply_to);

  List rows;
  for (const Clarification& own : all) {
    const bool is_question = !own.from_team.empty();
    const std::string audience = own.to_team.empty() ? "all" : name_of_team(own.to_team);
    rows.push_back({{"id", own.id},
                    {"who", is_question ? "Question from " + name_of_team(own.from_team) : "The jury to " + audience},
                    {"about", own.problem.empty() ? "" : label_in(view.contest(), own.problem)},
                    {"reply_to", own.reply_to ? Value{*own.reply_to} : Value{}},
                    {"when", time_view(own.at, call.zone)},
                    {"text", own.text},
                    {"is_question", is_question},
                    {"unanswered", is_question && !answered.contains(own.id)}});
  }
  std::ranges::reverse(rows);
  return rows;
}

Response get_contest_list(PageCall& call) {
  return call.frame.page("contests", "Contests",
                         {{"contests", contest_cards(call, list_contests(call.course, call.viewer))}});
}

Response get_contest_page(PageCall& call) {
  const contest::View view = view_for(call);
  const Contest& contest = view.contest();
  const Team* team = nullptr;
  List teams;
  for (const Team& own : view.teams()) {
    if (own.id == view.audience().team) team = &own;
    if (view.audience().jury) teams.push_back({{"value", own.id}, {"label", name_and_id(own.id, own.name)}});
  }
  List problems;
  for (const Contest::Problem& problem : contest.problems)
    problems.push_back({{"value", problem.id}, {"label", problem.label}});
  const bool is_jury = view.audience().jury;
  const List runs = team_run_rows(call, view);
  return call.frame.page(
      "contest", contest.heading(),
      with(contest_top_view(call, view, "contest"),
           {{"news", news_view(contest.name)},
            {"warnings", is_jury ? texts(show_contest(call.course, call.viewer, contest.name).warnings) : List{}},
            {"team", team ? team->name : ""},
            {"disqualified", team && team->disqualified},
            {"practice", team && contest.practice && view.phase() == ContestPhase::Ended},
            {"problems", contest_problem_rows(view)},
            {"has_runs", !runs.empty()},
            {"runs", runs},
            {"submissions_link", target_of({"submissions"}, {{"assignment", contest.name}})},
            {"clarifications", clarification_rows(call, view)},
            {"last_message", view.last_message()},
            {"may_write", (team || is_jury) && !contest.finalized_at},
            {"problem_choices", problems},
            {"team_choices", teams},
            {"longest", kLongestClarification}}));
}

Response post_clarification_form(PageCall& call) {
  NewClarification wanted{.text = call.form.field("text"),
                          .problem = call.form.field("problem"),
                          .to_team = call.form.field("to_team"),
                          .to_all = call.filled("to_all").has_value()};
  if (const auto question = call.filled("reply_to")) wanted.reply_to = parse_integer(*question).value_or(0);
  wanted.quote = wanted.to_all;
  add_clarification(call.course, call.viewer, call.captured.at(0), wanted);
  return redirect(contest_link(call.captured.at(0)));
}

Response get_contest_news(PageCall& call) { return news_stream(call, view_for(call)); }

}  // namespace

PageRoutes contest_pages() {
  return {{"GET", "/contests", Action::Visit, get_contest_list},
          {"GET", "/contests/{name}", Action::Visit, get_contest_page},
          {"GET", "/contests/{name}/news", Action::Visit, get_contest_news},
          {"POST", "/contests/{name}/clarifications", Action::ReadCourse, post_clarification_form}};
}

}  // namespace judge::web
