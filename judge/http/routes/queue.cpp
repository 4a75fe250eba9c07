// What staff put into the queue and take out of it: batches, rejudges and cancellations.
#include "judge/http/route.hpp"
#include "judge/http/transport/url.hpp"
#include "judge/model/filter_text.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/course/settings.hpp"
#include "judge/service/queue/cancel.hpp"
#include "judge/service/queue/rejudge.hpp"
#include "judge/service/removal.hpp"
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

Fields fields_of(const Request& request) {
  Fields fields = request.query;
  if (!trim(request.body).empty()) fields.merge(flat_json(request.body));
  return fields;
}

Response post_cancellation(Call& call) {
  Fields fields = fields_of(call.request);
  const bool dry_run = take_switch(fields, "dry_run");
  const Filter filter = parse_filter(fields, now(), read_settings(call.course).zone);
  return json_response(to_json(cancel_jobs(call.course, call.viewer, filter, dry_run)));
}

Response post_rejudge(Call& call) {
  Fields fields = fields_of(call.request);
  RejudgeRequest request{.force = take_switch(fields, "force"),
                         .dry_run = take_switch(fields, "dry_run"),
                         .withdrawn = take_switch(fields, "withdrawn")};
  request.filter = parse_filter(fields, now(), read_settings(call.course).zone);
  const QueuedRejudge queued = queue_rejudge(call.course, call.viewer, request);
  Rejudge rejudge = read_rejudge(call.course, call.viewer, queued.id);
  rejudge.warnings = queued.warnings;
  Response response = json_response(to_json(rejudge), 202);
  response.headers["location"] = "/api/v1/rejudges/" + std::to_string(queued.id);
  return response;
}

Response get_rejudge(Call& call) {
  return json_response(to_json(read_rejudge(call.course, call.viewer, call.number())));
}

}  // namespace

Routes queue_routes() {
  return {{"POST", "/api/v1/batches", Action::GradeBatches, post_batch, kMaxBatchBody},
          {"GET", "/api/v1/batches", Action::GradeBatches, get_batches},
          {"GET", "/api/v1/batches/{name}", Action::GradeBatches, get_batch},
          {"DELETE", "/api/v1/batches/{name}", Action::GradeBatches, delete_batch},
          {"GET", "/api/v1/batches/{name}/progress", Action::GradeBatches, get_batch_progress},
          {"POST", "/api/v1/cancellations", Action::ManageQueue, post_cancellation},
          {"POST", "/api/v1/rejudges", Action::ManageQueue, post_rejudge},
          {"GET", "/api/v1/rejudges/{id}", Action::ManageQueue, get_rejudge}};
}

}  // namespace judge::http
