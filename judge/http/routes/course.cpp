#include "judge/http/route.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/course/settings.hpp"
#include "judge/wire/json.hpp"

namespace judge::http {
namespace {

Response get_settings(Call& call) { return json_response(to_json(read_settings(call.course))); }

Response post_settings(Call& call) {
  ShownSettings settings = change_settings(call.course, call.viewer, from_json<SettingsChange>(call.request.body));
  append(settings.warnings, unknown_keys<SettingsChange>(call.request.body));
  return json_response(to_json(settings));
}

Response get_record(Call& call) {
  return json_response(to_json(read_record(call.course, call.viewer, parse_record_filter(call.request.query))));
}

}  // namespace

Routes course_routes() {
  return {{"GET", "/api/v1/course", Action::ReadCourse, get_settings},
          {"POST", "/api/v1/course", Action::SetWork, post_settings},
          {"GET", "/api/v1/record", Action::ReadRecord, get_record}};
}

}  // namespace judge::http
