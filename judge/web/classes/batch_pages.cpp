// A batch while it is being graded, and its results.

#include "judge/classroom/grades/grade_notices.hpp"
#include "judge/classroom/sheets/statistics.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/classes/results.hpp"
#include "judge/web/assignments/move_views.hpp"
#include "judge/web/classes/class_view.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

Object batch_links(const BatchProgress& batch) {
  return {{"link", target_of({"batches", batch.name})},
          {"list_link", target_of({"submissions"}, {{"batch", batch.name}})},
          {"marking_link", target_of({"marking"}, {{"batch", batch.name}})},
          {"assignment", batch.assignment.value_or("")},
          {"assignment_link", target_of({"assignments", batch.assignment.value_or("")})}};
}

/// For site-download-form.html.
Object batch_download_view(const ClassResults& results) {
  if (!results.has_grades()) return {{"own_scores", true}};
  return with(publishing_view(results.term.assignments.front()), {{"offers_own_scores", true}});
}

Object finished_batch_view(const PageCall& call, const ClassResults& results) {
  const GradedBatch& batch = *results.batch;
  const Sheet sheet = results.sheet();
  const std::vector<const SubmissionBrief*> work = submissions_in(sheet);
  const Fields in_sheet = batch.assignment ? Fields{{"assignment", *batch.assignment}} : Fields{{"batch", batch.name}};
  const auto amount = [](size_t count) { return count == 0 ? "" : counted(count, "submission"); };
  const auto explaining = static_cast<size_t>(std::ranges::count(work, true, &SubmissionBrief::explaining));
  return with(batch_download_view(results),
              {{"unmarked", unmarked_view(sheet, in_sheet)},
               {"stale", std::ranges::any_of(work, &SubmissionBrief::stale)},
               {"sheet_list_link", target_of({"submissions"}, in_sheet)},
               {"unexplained", amount(unexplained_in(call.course, sheet).size())},
               {"explaining", amount(explaining)},
               {"class", with(class_page(call, sheet, results.submissions), intake_view(batch))}});
}

Response get_batch_page(PageCall& call) {
  const BatchProgress progress = batch_progress(call.course, call.viewer, call.captured.at(0));
  const bool is_done = progress.done == progress.total;
  const ClassResults results =
      read_results(call.course, call.viewer, {.batch = progress.name, .tests = is_done, .options = {.files = is_done}});
  // This page is fetched again and again until the end, so it leaves out what takes long to work out.
  Object view = is_done ? finished_batch_view(call, results)
                        : Object{{"working", with(grid_page(call, results.sheet()), intake_view(*results.batch))},
                                 {"done", progress.done},
                                 {"total", progress.total}};
  return call.frame.page("batch", progress.name, with(batch_links(progress), std::move(view)));
}

Response get_batch_csv(PageCall& call) {
  const ClassResults results = read_results(call.course, call.viewer, {.batch = call.captured.at(0), .tests = false});
  return csv_download(results.batch->name, grades_csv(results.sheet()));
}

Response post_batch_explain(PageCall& call) {
  const ClassResults results = read_results(call.course, call.viewer, {.batch = call.captured.at(0), .tests = false});
  queue_feedback(call.course, call.viewer, unexplained_in(call.course, results.sheet()), FeedbackKind::Explanation);
  return redirect(target_of({"batches", results.batch->name}) + "#download");
}

}  // namespace

PageRoutes batch_pages() {
  return {{"GET", "/batches/{name}", Action::ReadGrades, get_batch_page},
          {"GET", "/batches/{name}/grades.csv", Action::ReadGrades, get_batch_csv},
          {"POST", "/batches/{name}/explain", Action::GradeBatches, post_batch_explain}};
}

}  // namespace judge::web
