#include "judge/web/submissions/solve_form.hpp"

#include "judge/language/source_text.hpp"
#include "judge/service/submissions/query.hpp"

namespace judge::web {
namespace {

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

}  // namespace

Object solve_form_view(const PageCall& call, const Revision& revision, const ProblemSummary& problem, const Page& own) {
  std::string language = own.submissions.empty() ? "cpp" : own.submissions.front().language;
  std::string source;
  if (const auto from = parse_integer(call.asked("from"))) {
    const Submission earlier = show_submission(call.course, call.viewer, *from, {.files = true});
    if (!earlier.files->empty()) source = shown_source(earlier.files->front(), revision.rules.encoding);
    language = earlier.language;
  }
  return {{"assignment", call.asked("assignment")},
          {"languages", language_choices(call.course, problem, language)},
          {"source", source},
          {"whole_folder", problem.whole_folder}};
}

}  // namespace judge::web
