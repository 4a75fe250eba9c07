// A problem's statement, with the form for a solution and the visitor's last submissions.

#include "judge/service/problems/problems.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/web/problems/markdown.hpp"
#include "judge/web/site_views.hpp"
#include "judge/web/submissions/solve_form.hpp"

namespace judge::web {
namespace {

Object sample_view(const Sample& sample) {
  List extras;
  for (const auto& [heading, text] : extras_of(sample)) extras.push_back({{"heading", heading}, {"text", text}});
  return {{"name", sample.name},   {"sample_title", sample.title}, {"command", sample.command},
          {"input", sample.input}, {"answer", sample.answer},      {"extras", std::move(extras)}};
}

std::string limits_text(const Limits& limits) {
  return format_duration(limits.time) + ", " + format_size(limits.memory);
}

List translation_links(const PageCall& call, const ProblemSummary& problem) {
  const Fields names{{"en", "English"}, {"zh", "中文"}, {"", "Original"}};
  List links;
  for (const auto& [code, text] : problem.statement) {
    Fields query = call.request.query;
    query["lang"] = code;
    if (text != translated(problem.statement, language_of(call)))
      links.push_back(
          {{"label", names.contains(code) ? names.at(code) : code}, {"href", target_of(call.request.path, query)}});
  }
  return links;
}

Response get_problem_page(PageCall& call) {
  const RevisionPtr revision = open_problem(call.course, call.viewer, call.captured.at(0), Purpose::Read);
  const ProblemSummary problem = describe_problem(call.course, *revision);
  const Page own =
      list_submissions(call.course, call.viewer, {.user = call.viewer.user, .problem = problem.id, .limit = 5});
  List samples;
  for (const Sample& sample : problem.samples) samples.push_back(sample_view(sample));
  List demands;
  for (const std::string& demand : demands_of(problem)) demands.push_back({{"text", demand}});

  const std::string code = language_of(call);
  const std::string title = translated(problem.title, code);
  return call.frame.page(
      "problem", title.empty() ? problem.id : title,
      {{"link", target_of({"problems", problem.id})},
       {"lang", problem.statement.contains(code) ? code : ""},
       {"statement", markdown_to_html(translated(problem.statement, code))},
       {"formulas", fs::exists(Installation::katex())},
       {"translations", translation_links(call, problem)},
       {"limits", limits_text(problem.limits)},
       {"other_limits", problem.other_languages ? limits_text(*problem.other_languages) : ""},
       {"has_samples", !samples.empty()},
       {"samples", samples},
       {"demands", demands},
       {"solve", may_attempt(call, problem.id) ? Value{solve_form_view(call, *revision, problem, own)} : Value{}},
       {"history", target_of({"submissions"}, {{"problem", problem.id}, {"user", call.viewer.user}})},
       {"has_rows", !own.submissions.empty()},
       {"rows", submission_rows(own, call.zone)}});
}

}  // namespace

PageRoutes problem_pages() { return {{"GET", "/problems/{id}", Action::ReadCourse, get_problem_page}}; }

}  // namespace judge::web
