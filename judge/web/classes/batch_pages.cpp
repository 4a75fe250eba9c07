// A batch while it is being graded, and its results.

#include "judge/service/classes/batch.hpp"
#include "judge/service/classes/results.hpp"
#include "judge/web/classes/class_view.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

Response get_batch_page(PageCall& call) {
  const BatchProgress progress = batch_progress(call.course, call.viewer, call.captured.at(0));
  if (progress.done < progress.total)
    return call.frame.page("batch", progress.name,
                           {{"working", true}, {"done", progress.done}, {"total", progress.total}});
  LocalBackend backend = call.backend();
  const BatchResults results = read_results(backend, progress.name, {.files = true});
  const GradedBatch& batch = results.batch;
  const Sheet sheet = results.sheet();
  const Fields in_sheet = batch.assignment ? Fields{{"assignment", *batch.assignment}} : Fields{{"batch", batch.name}};
  return call.frame.page("batch", batch.name,
                         {{"link", target_of({"batches", batch.name})},
                          {"list_link", target_of({"submissions"}, {{"batch", batch.name}})},
                          {"assignment", batch.assignment.value_or("")},
                          {"assignment_link", target_of({"assignments", batch.assignment.value_or("")})},
                          {"unmarked", unmarked_view(sheet, in_sheet)},
                          {"class", with(class_page(call, sheet), intake_view(batch))}});
}

Response get_batch_csv(PageCall& call) {
  LocalBackend backend = call.backend();
  const BatchResults results = read_results(backend, call.captured.at(0), {});
  return csv_download(results.batch.name, grades_csv(results.sheet()));
}

}  // namespace

PageRoutes batch_pages() {
  return {{"GET", "/batches/{name}", Action::ReadGrades, get_batch_page},
          {"GET", "/batches/{name}/grades.csv", Action::ReadGrades, get_batch_csv}};
}

}  // namespace judge::web
