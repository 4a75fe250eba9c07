#include "judge/http/feeds.hpp"
#include "judge/http/multipart.hpp"
#include "judge/http/route.hpp"
#include "judge/model/dates.hpp"
#include "judge/service/course/settings.hpp"
#include "judge/service/submissions/feedback.hpp"
#include "judge/service/submissions/marks.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/service/submissions/submit.hpp"
#include "judge/wire/bodies.hpp"
#include "judge/wire/json.hpp"

namespace judge::http {
namespace {

SubmissionBody body_of(const Call& call) {
  const Request& request = call.request;
  if (!is_multipart(request)) return from_json<SubmissionBody>(request.body);
  Form form = parse_multipart(request);
  SubmissionBody body{{.user = form.field("user"),
                       .problem = form.field("problem"),
                       .language = form.field("language"),
                       .files = std::move(form.files),
                       .assignment = form.field("assignment")}};
  if (form.fields.contains("at"))
    body.submitted_at = read_exact_time(form.field("at"), read_settings(call.course).zone);
  if (form.fields.contains("source")) body.source = form.field("source");
  if (form.fields.contains("filename")) body.filename = form.field("filename");
  return body;
}

Entry entry_of(SubmissionBody body) {
  if (body.problem.empty()) throw InputError{"`problem` is missing; GET /api/v1/problems lists them"};
  const bool has_files = !body.files.empty();
  if (body.source.has_value() == has_files) throw InputError{"send either `source` with `filename`, or `files`"};
  if (body.source && !body.filename && body.language.empty())
    throw InputError{"`filename` is missing, and the language is told by it"};
  if (body.source) body.files = {{body.filename.value_or("solution"), std::move(*body.source)}};
  return std::move(static_cast<Entry&>(body));
}

Millis patience_of(const Fields& query) {
  constexpr double kLongestWait = 300;
  const auto seconds = query.contains("wait") ? parse_number(query.at("wait")) : 0;
  if (!seconds || *seconds < 0) throw InputError{"`wait` takes a number of seconds"};
  return Millis{static_cast<int64_t>(std::min(*seconds, kLongestWait) * 1000)};
}

Response submission_response(Call& call, SubmissionId id, unsigned status, Millis patience,
                             const Messages& warnings = {}) {
  const Extras extras{.files = take_switch(call.request.query, "source"),
                      .history = take_switch(call.request.query, "history"),
                      .worth = !call.request.query.contains("standing") || take_switch(call.request.query, "standing"),
                      .input = take_switch(call.request.query, "input")};
  const bool audit = take_switch(call.request.query, "audit");
  const bool explain = take_switch(call.request.query, "explain") || audit;
  if (explain) queue_feedback(call.course, call.viewer, {id}, audit ? FeedbackKind::Audit : FeedbackKind::Explanation);
  Submission submission = show_submission(call.course, call.viewer, id, extras);
  append(submission.warnings, warnings);
  Response response = json_response(to_json(submission), status);
  const bool is_pending = submission.status != Status::Done || (explain && submission.explaining);
  if (is_pending && patience > Millis{0}) {
    response.body.clear();
    response.feed = verdict_feed(
        call, {.id = id, .extras = extras, .patience = patience, .with_feedback = explain, .warnings = warnings});
  }
  return response;
}

Response post_submission(Call& call) {
  const Millis patience = patience_of(call.request.query);
  Entry entry = entry_of(body_of(call));
  Messages warnings = is_multipart(call.request) ? Messages{} : unknown_keys<SubmissionBody>(call.request.body);
  const SubmissionId id = submit(call.course, call.viewer, std::move(entry),
                                 {.idempotency_key = call.request.header("idempotency-key"),
                                  .waited = call.waited(),
                                  .on_warning = [&](const Message& warning) { warnings.push_back(warning); }});
  Response response = submission_response(call, id, 202, patience, warnings);
  response.headers["location"] = "/api/v1/submissions/" + std::to_string(id);
  return response;
}

Response get_submission(Call& call) {
  return submission_response(call, call.number(), 200, patience_of(call.request.query));
}

Response get_submissions(Call& call) {
  constexpr int64_t kUsualPage = 100;
  constexpr int64_t kLargestPage = 1000;
  Filter filter = call.filter(call.request.query);
  filter.limit = std::min(filter.limit.value_or(kUsualPage), kLargestPage);
  return json_response(to_json(list_submissions(call.course, call.viewer, filter)));
}

Response get_events(Call& call) { return event_stream(call, call.number()); }

Response post_mark(Call& call) {
  const auto change = from_json<MarkChange>(call.request.body);
  if (change.name.empty()) throw InputError{"`name` is missing; the submission's `marks` list the parts"};
  if (!change.score) throw InputError{"`score` is missing; send the points, or DELETE the mark to take it back"};
  Submission marked = mark_submission(call.course, call.viewer, call.number(), {change});
  append(marked.warnings, unknown_keys<MarkChange>(call.request.body));
  return json_response(to_json(marked));
}

Response delete_mark(Call& call) {
  const MarkChange change{.name = call.captured.at(1)};
  return json_response(to_json(mark_submission(call.course, call.viewer, call.number(), {change})));
}

}  // namespace

Routes submission_routes() {
  return {{"POST", "/api/v1/submissions", Action::Submit, post_submission},
          {"GET", "/api/v1/submissions", Action::ReadSubmissions, get_submissions},
          {"GET", "/api/v1/submissions/{id}", Action::ReadSubmissions, get_submission},
          {"GET", "/api/v1/submissions/{id}/events", Action::ReadSubmissions, get_events},
          {"POST", "/api/v1/submissions/{id}/marks", Action::Mark, post_mark},
          {"DELETE", "/api/v1/submissions/{id}/marks/{name}", Action::Mark, delete_mark}};
}

}  // namespace judge::http
