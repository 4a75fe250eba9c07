// A problem's statement, with the form for a solution and the visitor's last submissions.

#include "judge/language/source_text.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/web/problems/markdown.hpp"
#include "judge/web/site_views.hpp"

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
  std::string language = own.submissions.empty() ? "cpp" : own.submissions.front().language;
  std::string source;
  if (const auto from = parse_integer(call.asked("from"))) {
    const Submission earlier = show_submission(call.course, call.viewer, *from, {.files = true});
    if (!earlier.files->empty()) source = shown_source(earlier.files->front(), revision->rules.encoding);
    language = earlier.language;
  }
  List samples;
  for (const Sample& sample : problem.samples) samples.push_back(sample_view(sample));
  List demands;
  for (const std::string& demand : demands_of(problem)) demands.push_back({{"text", demand}});

  const std::string code = language_of(call);
  const std::string title = translated(problem.title, code);
  return call.frame.page(
      "problem", title.empty() ? problem.id : title,
      {{"link", target_of({"problems", problem.id})},
       {"assignment", call.asked("assignment")},
       {"lang", problem.statement.contains(code) ? code : ""},
       {"statement", markdown_to_html(translated(problem.statement, code))},
       {"formulas", fs::exists(Installation::katex())},
       {"translations", translation_links(call, problem)},
       {"limits", limits_text(problem.limits)},
       {"other_limits", problem.other_languages ? limits_text(*problem.other_languages) : ""},
       {"has_samples", !samples.empty()},
       {"samples", samples},
       {"demands", demands},
       {"languages", language_choices(call.course, problem, language)},
       {"open", may_attempt(call, problem.id)},
       {"source", source},
       {"whole_folder", problem.whole_folder},
       {"history", target_of({"submissions"}, {{"problem", problem.id}, {"user", call.viewer.user}})},
       {"has_rows", !own.submissions.empty()},
       {"rows", submission_rows(own, call.zone)}});
}

}  // namespace

PageRoutes problem_pages() { return {{"GET", "/problems/{id}", Action::ReadCourse, get_problem_page}}; }

}  // namespace judge::web
