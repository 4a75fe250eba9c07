// What staff put into the queue and take out of it: rejudges and cancellations.
#include "judge/http/route.hpp"
#include "judge/service/queue/cancel.hpp"
#include "judge/service/queue/rejudge.hpp"
#include "judge/wire/json.hpp"

namespace judge::http {
namespace {

Fields fields_of(const Request& request) {
  Fields fields = request.query;
  if (!trim(request.body).empty()) fields.merge(flat_json(request.body));
  return fields;
}

Response post_cancellation(Call& call) {
  Fields fields = fields_of(call.request);
  const bool dry_run = take_switch(fields, "dry_run");
  const Filter filter = call.filter(fields);
  return json_response(to_json(cancel_jobs(call.course, call.viewer, filter, dry_run)));
}

Response post_rejudge(Call& call) {
  Fields fields = fields_of(call.request);
  RejudgeRequest request{.force = take_switch(fields, "force"),
                         .dry_run = take_switch(fields, "dry_run"),
                         .withdrawn = take_switch(fields, "withdrawn")};
  request.filter = call.filter(fields);
  const QueuedRejudge queued = queue_rejudge(call.course, call.viewer, request);
  Response response = json_response(to_json(read_rejudge(call.course, call.viewer, queued)), 202);
  response.headers["location"] = "/api/v1/rejudges/" + std::to_string(queued.id);
  return response;
}

Response get_rejudge(Call& call) {
  return json_response(to_json(read_rejudge(call.course, call.viewer, call.number())));
}

}  // namespace

Routes queue_routes() {
  return {{"POST", "/api/v1/cancellations", Action::ManageQueue, post_cancellation},
          {"POST", "/api/v1/rejudges", Action::ManageQueue, post_rejudge},
          {"GET", "/api/v1/rejudges/{id}", Action::ReadQueue, get_rejudge}};
}

}  // namespace judge::http
