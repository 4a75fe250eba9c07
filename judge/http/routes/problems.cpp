#include "judge/service/problems/problems.hpp"
#include "judge/files/encoding.hpp"
#include "judge/http/problem_form.hpp"
#include "judge/http/route.hpp"
#include "judge/service/problems/changes.hpp"
#include "judge/service/problems/export.hpp"
#include "judge/service/problems/infer.hpp"
#include "judge/service/problems/new_test.hpp"
#include "judge/service/problems/state.hpp"
#include "judge/service/problems/verifying.hpp"
#include "judge/service/problems/whereabouts.hpp"
#include "judge/wire/bodies.hpp"
#include "judge/wire/json.hpp"

namespace judge::http {
namespace {

Response get_languages(Call& call) { return json_response(to_json(list_languages(call.course, call.viewer))); }

Response get_problems(Call& call) { return json_response(to_json(list_problems(call.course, call.viewer))); }

Response get_problem(Call& call) {
  return json_response(to_json(show_problem(call.course, call.viewer, call.captured.at(0))));
}

Response get_problem_export(Call& call) {
  return json_response(to_json(pack_problem(call.course, call.viewer, call.captured.at(0))));
}

Response get_starter_code(Call& call) {
  return json_response(to_json(FileList{.files = starter_code_of(call.course, call.viewer, call.captured.at(0))}));
}

Response post_solve(Call& call) {
  const auto [input, encoding] = from_json<SolveBody>(call.request.body);
  const ReadableProblem files{call.course, call.captured.at(0)};
  return json_response(
      to_json(Solved{solve(call.course, call.viewer, files.path(), input, checked_encoding(encoding))}));
}

Response post_verify(Call& call) {
  return json_response(to_json(verify_in_course(call.course, call.viewer, call.captured.at(0), [](size_t, size_t) {})));
}

Response get_verification(Call& call) {
  return json_response(to_json(verifying_of(call.course, call.viewer, call.captured.at(0))));
}

Response post_verification(Call& call) {
  start_verifying(call.course, call.viewer, call.captured.at(0));
  return json_response(to_json(verifying_of(call.course, call.viewer, call.captured.at(0))), 202);
}

Response post_infer(Call& call) {
  const ReadableProblem files{call.course, call.captured.at(0)};
  InferredFormat learnt = infer_input_format(call.course, call.viewer, files.path());
  learnt.problem = call.captured.at(0);
  return json_response(to_json(learnt));
}

Millis patience_for_change(const Fields& query) {
  constexpr double kUsualSeconds = 30;
  constexpr double kMostSeconds = 300;
  const auto seconds = query.contains("wait") ? parse_number(query.at("wait")) : kUsualSeconds;
  if (!seconds || *seconds < 0) throw InputError{"`wait` takes a number of seconds"};
  return Millis{static_cast<int64_t>(std::min(*seconds, kMostSeconds) * 1000)};
}

Response change_response(Call& call, const StartedChange& change, Millis patience) {
  const bool is_published = await_change(call.course, change, patience);
  return json_response(to_json(problem_state(call.course, call.viewer, change.problem)), is_published ? 200 : 202);
}

/// A misspelt key would publish another change than was meant.
template <class Change>
Change strictly_from_json(const std::string& body) {
  if (const Messages unknown = unknown_keys<Change>(body); !unknown.empty())
    throw InputError{replace_all(unknown.front().text, "and was ignored", "so nothing was changed")};
  return from_json<Change>(body);
}

Response post_problem(Call& call) {
  const Millis patience = patience_for_change(call.request.query);
  ProblemUpload upload = is_multipart(call.request) ? problem_upload_in(parse_multipart(call.request))
                                                    : strictly_from_json<ProblemUpload>(call.request.body);
  call.request.body = std::string{};
  if (take_switch(call.request.query, "replace")) upload.replace = true;
  return change_response(call, start_adding_problem(call.course, call.viewer, std::move(upload)), patience);
}

Response post_problem_edit(Call& call) {
  const Millis patience = patience_for_change(call.request.query);
  auto edit = strictly_from_json<ProblemEdit>(call.request.body);
  return change_response(call, start_editing_problem(call.course, call.viewer, call.captured.at(0), std::move(edit)),
                         patience);
}

Response get_publishing(Call& call) {
  return json_response(to_json(problem_state(call.course, call.viewer, call.captured.at(0))));
}

Response get_problem_source(Call& call) {
  return json_response(to_json(problem_source(call.course, call.viewer, call.captured.at(0))));
}

Response get_problem_file(Call& call) {
  return {.headers = {{"content-type", "application/octet-stream"}},
          .body = problem_file(call.course, call.viewer, call.captured.at(0), call.request.query["name"])};
}

Response get_problem_zip(Call& call) {
  return {.headers = {{"content-type", "application/zip"}},
          .body = zip_problem(call.course, call.viewer, call.captured.at(0))};
}

Response post_caught_input(Call& call) {
  auto caught = from_json<CaughtInput>(call.request.body);
  caught.saved = add_caught_input(call.course, call.viewer, caught);
  return json_response(to_json(caught));
}

}  // namespace

Routes problem_routes() {
  return {{"GET", "/api/v1/languages", Action::ReadCourse, get_languages},
          {"GET", "/api/v1/problems", Action::ReadCourse, get_problems},
          {"POST", "/api/v1/problems", Action::SetWork, post_problem, kMaxBatchBody},
          {"POST", "/api/v1/problems/{id}/edits", Action::SetWork, post_problem_edit, kMaxBatchBody},
          {"GET", "/api/v1/problems/{id}/publishing", Action::ReadSecrets, get_publishing},
          {"GET", "/api/v1/problems/{id}/source", Action::ReadSecrets, get_problem_source},
          {"GET", "/api/v1/problems/{id}/source/file", Action::ReadSecrets, get_problem_file},
          {"GET", "/api/v1/problems/{id}/zip", Action::ReadSecrets, get_problem_zip},
          {"GET", "/api/v1/problems/{id}/verification", Action::ReadSecrets, get_verification},
          {"POST", "/api/v1/problems/{id}/verification", Action::SetWork, post_verification},
          {"POST", "/api/v1/caught-inputs", Action::SetWork, post_caught_input},
          {"GET", "/api/v1/problems/{id}", Action::ReadCourse, get_problem},
          {"GET", "/api/v1/problems/{id}/export", Action::ReadSecrets, get_problem_export},
          {"GET", "/api/v1/problems/{id}/starter", Action::ReadSecrets, get_starter_code},
          {"POST", "/api/v1/problems/{id}/infer", Action::ReadSecrets, post_infer},
          {"POST", "/api/v1/problems/{id}/solve", Action::ReadSecrets, post_solve},
          {"POST", "/api/v1/problems/{id}/verify", Action::ReadSecrets, post_verify}};
}

}  // namespace judge::http
