#include "judge/service/problems/problems.hpp"
#include "judge/files/encoding.hpp"
#include "judge/http/route.hpp"
#include "judge/service/problems/export.hpp"
#include "judge/service/problems/verify.hpp"
#include "judge/wire/bodies.hpp"
#include "judge/wire/json.hpp"

namespace judge::http {
namespace {

Response get_languages(Call& call) {
  LanguageList list;
  for (const Language* own : call.course.bench.languages().all())
    list.languages.push_back({own->id, own->name, own->family, own->extensions, own->headers, own->variant,
                              call.course.has_language(own->id)});
  return json_response(to_json(list));
}

Response get_problems(Call& call) { return json_response(to_json(list_problems(call.course, call.viewer))); }

Response get_problem(Call& call) {
  return json_response(to_json(show_problem(call.course, call.viewer, call.captured.at(0))));
}

Response get_problem_export(Call& call) {
  return json_response(to_json(pack_problem(call.course, call.viewer, call.captured.at(0))));
}

/// The use cases would take a path on this machine too.
Path folder_of_problem(const Call& call) {
  const std::string& id = call.captured.at(0);
  if (const auto folder = call.course.catalog.folder_of(id)) return fs::absolute(*folder);
  if (!contains(call.course.catalog.ids(), id)) call.course.catalog.refuse_unknown(id);
  throw InputError{"the folder of " + id + " is gone; export the problem to get it back", Remedy::ExportProblem,
                   Refusal::NotFound};
}

Response post_solve(Call& call) {
  const auto [input, encoding] = from_json<SolveBody>(call.request.body);
  return json_response(
      to_json(Solved{solve(call.course, call.viewer, folder_of_problem(call), input, checked_encoding(encoding))}));
}

Response post_verify(Call& call) {
  Verification report = verify(call.course, call.viewer, folder_of_problem(call), [](size_t, size_t) {});
  report.problem = call.captured.at(0);
  return json_response(to_json(report));
}

}  // namespace

Routes problem_routes() {
  return {{"GET", "/api/v1/languages", Action::ReadCourse, get_languages},
          {"GET", "/api/v1/problems", Action::ReadCourse, get_problems},
          {"GET", "/api/v1/problems/{id}", Action::ReadCourse, get_problem},
          {"GET", "/api/v1/problems/{id}/export", Action::ReadSecrets, get_problem_export},
          {"POST", "/api/v1/problems/{id}/solve", Action::ReadSecrets, post_solve},
          {"POST", "/api/v1/problems/{id}/verify", Action::ReadSecrets, post_verify}};
}

}  // namespace judge::http
