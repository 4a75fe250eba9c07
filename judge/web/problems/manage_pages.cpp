// The course's problems, for staff: the list, adding one, and how each stands.
#include "judge/http/problem_form.hpp"
#include "judge/problem/transfer.hpp"
#include "judge/service/problems/changes.hpp"
#include "judge/service/problems/export.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/problems/state.hpp"
#include "judge/web/problems/manage_views.hpp"

namespace judge::web {
namespace {

Object figures_view(const std::optional<ProblemSummary>& problem) {
  if (!problem) return {};
  return {{"time", format_duration(problem->limits.time)},
          {"memory", format_size(problem->limits.memory)},
          {"test_count", problem->tests},
          {"points", problem->max_score}};
}

Response get_problem_list(PageCall& call) {
  List rows;
  for (const ProblemState& state : problem_states(call.course, call.viewer)) {
    const std::string title = state.problem ? translated(state.problem->title, language_of(call)) : state.id;
    rows.push_back(with(with(publishing_view(state), figures_view(state.problem)), {{"title", title}}));
  }
  return call.frame.page("problems", "Problems", {{"problems", std::move(rows)}, {"add_link", add_problem_link()}});
}

/// `sent` is the form that is sent back, with its error.
Response add_problem_page(const PageCall& call, const Fields& sent, const Value& error) {
  const bool was_making = sent.contains("title");
  Object typed = sent_fields_view(sent);
  const std::string replaced = sent.empty() ? call.asked("replace") : "";
  const Object uploading = replaced.empty() ? Object{} : Object{{"sent_id", replaced}, {"sent_replace", true}};
  typed["error"] = error;
  return call.frame.page("problem-add", replaced.empty() ? "Add a problem" : "Replace " + replaced,
                         {{"upload", sent.empty() || was_making ? with(uploading, {{"error", false}}) : typed},
                          {"make", was_making ? typed : Object{{"error", false}}},
                          {"replacing", !replaced.empty()},
                          {"largest_sent", format_size(http::kMaxBatchBody)},
                          {"largest_unpacked", format_size(kLargestUpload)}});
}

/// A problem with the id `new`, from a folder on the server, keeps its page.
Response get_add_problem(PageCall& call) {
  const Strings ids = problem_ids_for(call.course, call.viewer, Purpose::Read, call.course.clock());
  if (call.asked("add").empty() && contains(ids, "new")) {
    call.captured = {"new"};
    for (const PageRoute& route : problem_pages())
      if (route.method == "GET" && route.path == "/problems/{id}") return route.answer(call);
  }
  require(call.viewer, Action::SetWork);
  return add_problem_page(call, {}, false);
}

Response post_add_problem(PageCall& call) {
  constexpr std::chrono::seconds kPatienceForFiles{10};
  const Fields sent = call.form.fields;
  try {
    ProblemUpload upload = http::problem_upload_in(std::move(call.form));
    // Files are still on the visitor's disk if it fails later, but a statement that was typed is only on their page.
    const auto patience = upload.files.empty() ? std::nullopt : std::optional<Millis>{kPatienceForFiles};
    const StartedChange change = start_adding_problem(call.course, call.viewer, std::move(upload));
    await_change(call.course, change, patience);
    return redirect(manage_link(change.problem, "", {{"added", "1"}}));
  } catch (const InputError& error) {
    return with_status_of(error, add_problem_page(call, sent, form_error_view(error)));
  }
}

Response get_problem_overview(PageCall& call) {
  const std::string& id = call.captured.at(0);
  const ProblemState state = problem_state(call.course, call.viewer, id);
  const Object own{{"added", !call.asked("added").empty() && state.state == Publishing::Published},
                   {"from_" + name_of(state.origin), true},
                   {"folder", state.folder},
                   {"unused_folder", state.unused_folder},
                   {"assign_link", target_of({"new", "assignment"}, {{"problem", id}})},
                   {"replace_link", add_problem_link({{"replace", id}})},
                   {"add_link", add_problem_link()},
                   {"submissions_link", target_of({"submissions"}, {{"problem", id}})},
                   {"record_link", target_of({"record"}, {{"kind", "problem"}, {"subject", id}})}};
  return manage_page(call, "manage", "", with(figures_view(state.problem), own));
}

Response post_take_over(PageCall& call) {
  const std::string& id = call.captured.at(0);
  await_change(call.course, start_editing_problem(call.course, call.viewer, id, {.take_over = true}));
  return redirect(manage_link(id, "", {{"saved", "1"}}));
}

Response get_problem_download(PageCall& call) {
  const std::string& id = call.captured.at(0);
  return file_download(id + ".zip", "application/zip", zip_problem(call.course, call.viewer, id));
}

}  // namespace

PageRoutes manage_pages() {
  PageRoutes routes{{"GET", "/problems", Action::ReadSecrets, get_problem_list},
                    {"POST", "/problems", Action::SetWork, post_add_problem, http::kMaxBatchBody},
                    {"GET", "/problems/new", Action::ReadCourse, get_add_problem},
                    {"GET", "/problems/{id}/manage", Action::ReadSecrets, get_problem_overview},
                    {"POST", "/problems/{id}/manage/copy", Action::SetWork, post_take_over},
                    {"GET", "/problems/{id}/manage/zip", Action::ReadSecrets, get_problem_download}};
  for (const auto more : {problem_edit_pages, problem_test_pages, problem_check_pages}) append(routes, more());
  return routes;
}

}  // namespace judge::web
