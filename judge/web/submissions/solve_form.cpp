#include "judge/web/submissions/solve_form.hpp"

#include <fmt/core.h>

#include "judge/files/code_editor.hpp"
#include "judge/http/transport/server.hpp"
#include "judge/language/source_text.hpp"
#include "judge/model/answer_files.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/submissions/drafts.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

/// The running contest that the address or the form is for; null if there is none.
const Participation* contest_named_in(const PageCall& call, const std::string& problem) {
  const std::string name = call.filled("assignment").value_or(call.asked("assignment"));
  return name.empty() ? nullptr : call.viewer.competition_at(problem, name);
}

/// Of several ids for one language, such as `cpp` and `cpp20`, only the first is offered.
std::vector<const Language*> offered_languages(const PageCall& call, const ProblemSummary& problem) {
  Course& course = call.course;
  const Participation* contest =
      call.viewer.guest ? call.viewer.competition_at(problem.id) : contest_named_in(call, problem.id);
  std::vector<const Language*> offered;
  Strings names;
  for (const Language* language : course.languages().all()) {
    const auto names_it = [&](const std::string& word) { return language->answers_to(word); };
    const auto allows_it = [&](const Strings& words) { return words.empty() || std::ranges::any_of(words, names_it); };
    const bool is_allowed = allows_it(problem.languages) && (!contest || allows_it(contest->languages));
    const bool is_requested =
        language->is_named_by(problem.languages) || (contest && language->is_named_by(contest->languages));
    if (language->on_request && !is_requested) continue;
    if (!is_allowed || contains(names, language->name) || !course.has_language(language->id)) continue;
    names.push_back(language->name);
    offered.push_back(language);
  }
  return offered;
}

List language_choices(const PageCall& call, const ProblemSummary& problem, const std::string& chosen) {
  const Course& course = call.course;
  const bool is_known = contains(course.languages().ids(), chosen);
  const std::string chosen_name = is_known ? course.languages().at(chosen).name : "";
  List options;
  for (const Language* language : offered_languages(call, problem))
    options.push_back({{"value", language->id},
                       {"label", language->name},
                       {"extension", language->extensions.front()},
                       {"selected", language->name == chosen_name}});
  return options;
}

/// Those that a submission to the problem could count for now. Staff's own work counts for none.
std::vector<ShownAssignment> open_assignments_with(const PageCall& call, const std::string& problem) {
  if (may(call.viewer, Action::ReadSecrets) && !call.previews_as_student()) return {};
  if (contest_named_in(call, problem)) return {};
  std::vector<ShownAssignment> open = list_assignments(call.course, call.viewer).assignments;
  std::erase_if(open, [&](const ShownAssignment& a) { return a.phase != Phase::Open || !a.part_for(problem); });
  return open;
}

bool has_assignment_named(const std::vector<ShownAssignment>& assignments, const std::string& name) {
  return std::ranges::find(assignments, name, &Assignment::name) != assignments.end();
}

/// One that has opened since the sent form was made, so that its sender could not choose it. Null if there is none.
const ShownAssignment* assignment_not_offered(const PageCall& call, const std::vector<ShownAssignment>& open) {
  if (!call.form.fields.contains("offered")) return nullptr;
  const std::string offered = call.form.field("offered");
  const auto found = std::ranges::find_if(open, [&](const Assignment& a) { return !has(offered, hash_of(a.name)); });
  return found == open.end() ? nullptr : &*found;
}

/// Empty where there is no limit.
std::string attempts_left_text(const ShownAssignment& assignment, const std::string& problem) {
  if (!assignment.grade || !assignment.grade->attempts_allowed) return "";
  const int64_t allowed = *assignment.grade->attempts_allowed;
  const auto part = std::ranges::find(assignment.grade->parts, problem, &Grade::Part::problem);
  const int64_t used = part == assignment.grade->parts.end() ? 0 : part->attempts;
  return fmt::format("{} of {} left", std::max<int64_t>(allowed - used, 0),
                     counted(static_cast<size_t>(allowed), "attempt"));
}

/// The form asks unless none is open, or only one is and nothing speaks against that. `named` is ticked if it is open.
Object assignment_choice_view(const std::vector<ShownAssignment>& open, const std::string& problem,
                              const std::string& named, bool must_ask) {
  if (open.empty()) return {{"chosen_assignment", named}, {"asks_assignment", false}};
  Strings offered;
  offered.reserve(open.size());
  for (const ShownAssignment& a : open) offered.push_back(hash_of(a.name));
  const bool is_unfit = !named.empty() && !has_assignment_named(open, named);
  if (open.size() == 1 && !is_unfit && !must_ask)
    return {{"offered", offered.front()},
            {"chosen_assignment", open.front().name},
            {"chosen_heading", heading_of(open.front())},
            {"attempts_left", attempts_left_text(open.front(), problem)},
            {"asks_assignment", false}};

  List choices;
  choices.reserve(open.size());
  for (const ShownAssignment& a : open) {
    const std::optional<Time> due = a.grade ? a.grade->deadlines.due : a.due;
    const std::optional<Time> closes = a.grade ? a.grade->deadlines.closes : a.closes;
    choices.push_back({{"value", a.name},
                       {"heading", heading_of(a)},
                       {"selected", a.name == named},
                       {"attempts_left", attempts_left_text(a, problem)},
                       {"due", time_view(due, a.zone)},
                       {"closes", time_view(closes != due ? closes : std::nullopt, a.zone)},
                       {"has_deadline", due || closes}});
  }
  return {{"offered", join(offered, " ")},
          {"asks_assignment", true},
          {"assignment_choices", std::move(choices)},
          {"unfit_assignment", is_unfit ? named : ""}};
}

/// What the form is apart from its assignment. A script may use an unsaved draft only under the same `draft_owner`.
Object filled_form_view(const PageCall& call, const ProblemSummary& problem, const Draft& draft) {
  const Time exam_start = call.viewer.exam_since.value_or(Time{});
  return {{"action", target_of({"problems", problem.id})},
          {"has_editor", has_code_editor()},
          {"can_try_samples", !problem.samples.empty()},
          {"whole_folder", problem.whole_folder},
          {"output_only", problem.output_only},
          {"answer_files", some_answer_files(problem.solution_files)},
          {"largest_request", format_size(http::ServerLimits{}.body)},
          {"languages", language_choices(call, problem, draft.language)},
          {"source", draft.source},
          {"own_input", draft.input},
          {"based_on", draft.based_on ? Value{*draft.based_on} : Value{}},
          {"draft_owner", hash_of_parts({call.viewer.user, format_time(exam_start)})},
          {"saved_at", draft.saved_at.time_since_epoch().count()},
          {"opened_at", call.course.clock().time_since_epoch().count()},
          {"request", random_hex(16)}};
}

Draft draft_from_submission(const PageCall& call, SubmissionId id, const Revision& revision) {
  const Submission earlier = show_submission(call.course, call.viewer, id, {.files = true});
  Draft draft{.language = earlier.language, .based_on = id};
  if (!earlier.files->empty()) draft.source = shown_source(earlier.files->front(), revision.rules.encoding);
  return draft;
}

/// With its id alone if the visitor may not read it.
ProblemSummary problem_of_sent_form(const PageCall& call) try {
  return describe_problem(call.course, *open_problem(call.course, call.viewer, call.captured.at(0), Purpose::Read));
} catch (const InputError&) {
  return {.id = call.captured.at(0)};
}

}  // namespace

Object solve_form_view(const PageCall& call, const Revision& revision, const ProblemSummary& problem, const Page& own) {
  const std::string last_language = own.submissions.empty() ? "cpp" : own.submissions.front().language;
  const Draft saved = own_draft(call.course, call.viewer, problem.id).value_or(Draft{.language = last_language});
  Draft shown = saved;
  if (const auto from = parse_integer(call.asked("from")); from && from != saved.based_on) {
    shown = draft_from_submission(call, *from, revision);
    shown.input = saved.input;
    shown.saved_at = saved.saved_at;
  }
  Fields without_from = call.request.query;
  without_from.erase("from");
  const bool hides_draft = trim(saved.source) != trim(shown.source) && !trim(saved.source).empty();

  Object view = filled_form_view(call, problem, shown);
  view["draft_link"] = hides_draft ? target_of(call.request.path, without_from) + "#solve" : "";
  const std::vector<ShownAssignment> open = open_assignments_with(call, problem.id);
  return with(std::move(view), assignment_choice_view(open, problem.id, call.asked("assignment"), /*must_ask=*/false));
}

Object sent_form_view(const PageCall& call) {
  const ProblemSummary problem = problem_of_sent_form(call);
  const Draft sent{.source = sent_text(call, "source"),
                   .language = sent_language(call),
                   .input = sent_text(call, "input"),
                   .based_on = parse_integer(call.form.field("based_on"))};
  Object view = filled_form_view(call, problem, sent);
  view["opened_at"] = call.form.field("opened_at");
  view["encoding"] = call.form.field("encoding");
  view["files_to_choose"] = join(names_in(call.form.files), ", ");
  if (const auto request = call.filled("request")) view["request"] = *request;

  const std::vector<ShownAssignment> open = open_assignments_with(call, problem.id);
  const bool has_more_to_offer = assignment_not_offered(call, open) != nullptr;
  std::string named = call.form.field("assignment");
  if (has_more_to_offer && has_assignment_named(open, named)) named.clear();
  const bool must_ask = has_more_to_offer || call.filled("asked_assignment").has_value();
  return with(std::move(view), assignment_choice_view(open, problem.id, named, must_ask));
}

void require_chosen_assignment(const PageCall& call) {
  const std::vector<ShownAssignment> open = open_assignments_with(call, call.captured.at(0));
  const std::string named = call.form.field("assignment");
  // Submitting refuses work for one that has closed, unless this repeats what came in time.
  if (!named.empty() && !has_assignment_named(open, named)) return;
  if (const ShownAssignment* opened = assignment_not_offered(call, open))
    throw InputError{opened->name +
                         " has opened since this page did, and has this problem; choose the assignment that this is "
                         "for, and submit again",
                     Remedy::NameAssignment};
  if (named.empty() && call.filled("asked_assignment"))
    throw InputError{"choose the assignment that this is for", Remedy::NameAssignment};
}

Object language_question_view(const PageCall& call, const LanguageDoubt& doubt) {
  const auto answer_for = [](const Language& language) {
    return Object{{"value", language.id}, {"label", language.name}};
  };
  const std::vector<const Language*> offered = offered_languages(call, problem_of_sent_form(call));
  auto likelier = std::ranges::find(offered, doubt.family, &Language::family);
  if (likelier == offered.end() && doubt.family == "c") likelier = std::ranges::find(offered, "cpp", &Language::family);
  return {{"doubt", doubt.what()},
          {"likelier", likelier == offered.end() ? Value{} : Value{answer_for(**likelier)}},
          {"as_chosen", answer_for(call.course.languages().at(sent_language(call)))}};
}

std::string sent_language(const PageCall& call) {
  return call.filled("confirmed_language").value_or(call.form.field("language"));
}

std::string sent_text(const PageCall& call, const std::string& field) {
  return replace_all(call.form.field(field), "\r\n", "\n");
}

}  // namespace judge::web
