// A problem's statement, with the form for a solution and the visitor's last submissions.

#include "judge/language/source_text.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/web/problems/markdown.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

std::string limits_text(const Limits& limits) {
  return format_duration(limits.time) + ", " + format_size(limits.memory);
}

/// Of several ids for one language, such as `cpp` and `cpp20`, only the first is offered.
List language_choices(Course& course, const ProblemSummary& problem, const std::string& chosen) {
  List options;
  Strings offered;
  for (const Language* language : course.languages().all()) {
    const auto names_it = [&](const std::string& word) { return language->answers_to(word); };
    const bool is_allowed = problem.languages.empty() || std::ranges::any_of(problem.languages, names_it);
    if (!is_allowed || contains(offered, language->name) || !course.has_language(language->id)) continue;
    offered.push_back(language->name);
    options.push_back({{"value", language->id}, {"label", language->name}, {"selected", language->id == chosen}});
  }
  return options;
}

List translation_links(const Visit& visit, const ProblemSummary& problem) {
  const Fields names{{"en", "English"}, {"zh", "中文"}, {"", "Original"}};
  List links;
  for (const auto& [code, text] : problem.statement) {
    Fields query = visit.request.query;
    query["lang"] = code;
    if (text != translated(problem.statement, language_of(visit)))
      links.push_back(
          {{"label", names.contains(code) ? names.at(code) : code}, {"href", target_of(visit.request.path, query)}});
  }
  return links;
}

Response get_problem_page(Visit& visit) {
  const RevisionPtr revision = open_problem(visit.course, visit.viewer, visit.captured.at(0), Purpose::Read);
  const ProblemSummary problem = describe_problem(visit.course, *revision);
  const Page own =
      list_submissions(visit.course, visit.viewer, {.user = visit.viewer.user, .problem = problem.id, .limit = 5});
  std::string language = own.submissions.empty() ? "cpp" : own.submissions.front().language;
  std::string source;
  if (const auto from = parse_integer(visit.asked("from"))) {
    const Submission earlier = show_submission(visit.course, visit.viewer, *from, {.files = true});
    if (!earlier.files->empty()) source = shown_source(earlier.files->front(), revision->rules.encoding);
    language = earlier.language;
  }
  List samples;
  for (const auto& sample : problem.samples)
    samples.push_back({{"name", sample.name}, {"input", sample.input}, {"answer", sample.answer}});

  const std::string code = language_of(visit);
  const std::string title = translated(problem.title, code);
  return visit.frame.page(
      "problem", title.empty() ? problem.id : title,
      {{"link", target_of({"problems", problem.id})},
       {"assignment", visit.asked("assignment")},
       {"lang", problem.statement.contains(code) ? code : ""},
       {"statement", markdown_to_html(translated(problem.statement, code))},
       {"formulas", fs::exists(Installation::katex())},
       {"translations", translation_links(visit, problem)},
       {"limits", limits_text(problem.limits)},
       {"other_limits", problem.other_languages ? limits_text(*problem.other_languages) : ""},
       {"has_samples", !samples.empty()},
       {"samples", samples},
       {"languages", language_choices(visit.course, problem, language)},
       {"open", may_attempt(visit, problem.id)},
       {"source", source},
       {"history", target_of({"submissions"}, {{"problem", problem.id}, {"user", visit.viewer.user}})},
       {"has_rows", !own.submissions.empty()},
       {"rows", submission_rows(own, visit.zone)}});
}

}  // namespace

PageRoutes problem_pages() { return {{"GET", "/problems/{id}", Action::ReadCourse, get_problem_page}}; }

}  // namespace judge::web
