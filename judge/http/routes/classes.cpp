#include "judge/http/route.hpp"
#include "judge/http/transport/url.hpp"
#include "judge/service/classes/batch.hpp"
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
  return json_response(to_json(
      read_batch(call.course, call.viewer, call.captured.at(0), {.files = take_switch(call.request.query, "source")})));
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
          {"GET", "/api/v1/batches/{name}/progress", Action::ReadGrades, get_batch_progress}};
}

}  // namespace judge::http
