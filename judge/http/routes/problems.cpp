#include "judge/service/problems/problems.hpp"
#include "judge/files/encoding.hpp"
#include "judge/http/route.hpp"
#include "judge/service/problems/export.hpp"
#include "judge/service/problems/infer.hpp"
#include "judge/service/problems/verify.hpp"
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
  const Path folder = folder_of_problem(call.course, call.viewer, call.captured.at(0));
  return json_response(to_json(Solved{solve(call.course, call.viewer, folder, input, checked_encoding(encoding))}));
}

Response post_verify(Call& call) {
  const Path folder = folder_of_problem(call.course, call.viewer, call.captured.at(0));
  Verification report = verify(call.course, call.viewer, folder, [](size_t, size_t) {});
  report.problem = call.captured.at(0);
  return json_response(to_json(report));
}

Response post_infer(Call& call) {
  const Path folder = folder_of_problem(call.course, call.viewer, call.captured.at(0));
  InferredFormat learnt = infer_input_format(call.course, call.viewer, folder);
  learnt.problem = call.captured.at(0);
  return json_response(to_json(learnt));
}

}  // namespace

Routes problem_routes() {
  return {{"GET", "/api/v1/languages", Action::ReadCourse, get_languages},
          {"GET", "/api/v1/problems", Action::ReadCourse, get_problems},
          {"GET", "/api/v1/problems/{id}", Action::ReadCourse, get_problem},
          {"GET", "/api/v1/problems/{id}/export", Action::ReadSecrets, get_problem_export},
          {"GET", "/api/v1/problems/{id}/starter", Action::ReadSecrets, get_starter_code},
          {"POST", "/api/v1/problems/{id}/infer", Action::ReadSecrets, post_infer},
          {"POST", "/api/v1/problems/{id}/solve", Action::ReadSecrets, post_solve},
          {"POST", "/api/v1/problems/{id}/verify", Action::ReadSecrets, post_verify}};
}

}  // namespace judge::http
