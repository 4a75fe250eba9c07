#include "judge/classroom/sheets/results_json.hpp"
#include "judge/http/route.hpp"
#include "judge/http/spooled_response.hpp"
#include "judge/http/transport/url.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/classes/results.hpp"
#include "judge/wire/bodies.hpp"
#include "judge/wire/json.hpp"

namespace judge::http {
namespace {

Response post_batch(Call& call) {
  auto batch = from_json<Batch>(std::exchange(call.request.body, {}));
  if (take_switch(call.request.query, "dry_run"))
    return json_response(to_json(preview_batch(call.course, call.viewer, std::move(batch))));
  const std::string name = queue_batch(call.course, call.viewer, std::move(batch)).name;
  Response response = json_response(to_json(batch_progress(call.course, call.viewer, name)), 202);
  response.headers["location"] = target_of({"api", "v1", "batches", name});
  return response;
}

Response get_batches(Call& call) { return json_response(to_json(BatchList{list_batches(call.course, call.viewer)})); }

Response get_batch(Call& call) {
  const bool files = take_switch(call.request.query, "source");
  const ClassResults results = read_results(
      call.course, call.viewer, {.batch = call.captured.at(0), .of_batch = true, .options = {.files = files}});
  return spooled_json_response([&](const OnText& out) {
    write_batch_json(results, files, out);
    out("\n");
  });
}

Response get_results(Call& call) {
  Fields& query = call.request.query;
  ResultsRequest request{
      .of_batch = take_switch(query, "of_batch"),
      .whole_term = take_switch(query, "term"),
      .tests = take_switch(query, "tests"),
      .options = {.files = take_switch(query, "source"), .no_lower = take_switch(query, "no_lower")}};
  if (query.contains("batch")) request.batch = query.at("batch");
  if (query.contains("assignments")) request.assignments = from_json<Strings>(query.at("assignments"));
  const ClassResults results = read_results(call.course, call.viewer, request);
  Response response = spooled_json_response([&](const OnText& out) { write_result_lines(results, out); });
  response.headers["content-type"] = "application/x-ndjson";
  return response;
}

Response delete_batch(Call& call) {
  return json_response(
      to_json(remove_batch(call.course, call.viewer, call.captured.at(0), take_switch(call.request.query, "dry_run"))));
}

Response get_batch_progress(Call& call) {
  return json_response(to_json(batch_progress(call.course, call.viewer, call.captured.at(0))));
}

}  // namespace

Routes class_routes() {
  return {{"POST", "/api/v1/batches", Action::GradeBatches, post_batch, kMaxBatchBody},
          {"GET", "/api/v1/batches", Action::ReadGrades, get_batches},
          {"GET", "/api/v1/batches/{name}", Action::ReadGrades, get_batch},
          {"DELETE", "/api/v1/batches/{name}", Action::GradeBatches, delete_batch},
          {"GET", "/api/v1/batches/{name}/progress", Action::ReadGrades, get_batch_progress},
          {"GET", "/api/v1/results", Action::ReadGrades, get_results}};
}

}  // namespace judge::http
