// Dates, units, arguments, an autograder's results, a broker's addresses, and what comes in a request.

#include "judge/cluster/servers.hpp"
#include "judge/grading/tasks/gradescope_results.hpp"
#include "judge/http/multipart.hpp"
#include "judge/http/transport/url.hpp"
#include "judge/judge0/outcome.hpp"
#include "judge/judge0/reply.hpp"
#include "judge/judge0/request.hpp"
#include "judge/language/shell.hpp"
#include "judge/model/dates.hpp"
#include "judge/model/filter_text.hpp"
#include "judge/model/period.hpp"
#include "judge/wire/base64.hpp"
#include "judge/wire/binding.hpp"
#include "judge/wire/bodies.hpp"
#include "judge/wire/json.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

constexpr Time kToday{std::chrono::sys_days{std::chrono::January / 15 / 2027}};

void read_date(const std::string& input) {
  parse_time(input, {.zone = "America/New_York", .today = kToday});
  const Time time = read_time(input, {.day_alone = DayAlone::LastMoment, .zone = "Europe/Berlin", .today = kToday});
  ensure(parse_time(format_time(time)) == time, "a time that is written reads back");
  format_local_time(time, zone_meant_by(input, "Europe/Berlin"));
}

void read_unit(const std::string& input) {
  if (const auto duration = parse_duration(input))
    ensure(*duration >= Millis{0} && !format_span(*duration).empty(), "a duration is not negative");
  if (const auto size = parse_size(input)) format_size(*size);
  if (const auto number = parse_number(input)) format_score(*number);
  if (const auto period = parse_period(input)) later(kToday, *period, "Europe/Berlin");
  parse_integer(input);
  ensure(from_base64(to_base64(input)) == input, "base64 reads back");
  from_base64(input);
}

void read_servers(const std::string& input) {
  for (const cluster::Server& server : cluster::parse_servers(input))
    ensure(!has(server.label, "@"), "a server's label has no credentials");
}

void read_results(const std::string& input) {
  const AutograderResults results = read_autograder_results(input);
  ensure(results.score >= 0 && results.max_score >= 0, "a score is not negative");
  to_json(results.tests);
}

void read_arguments(const std::string& input) {
  const Strings words = split_as_shell(input);
  ensure(split_as_shell(quoted_for_shell(words)) == words, "quoted words read back");
}

void read_request(const std::string& input) {
  const Strings parts = parts_of(input, 3);
  http::Request request{.headers = {{"content-type", parts[1]}}, .body = parts[2]};
  http::parse_fields(request.body);
  if (http::is_multipart(request))
    http::parse_multipart(request);
  else if (!request.body.empty()) {
    from_json<SubmissionBody>(request.body);
    unknown_keys<SubmissionBody>(request.body);
  }
  if (!http::parse_target(parts[0], request)) return;
  http::target_of(request.path, request.query);
  text_of(parse_filter(request.query, kToday, "Asia/Tokyo"));
}

void read_judge0_submission(const std::string& input) {
  const boost::json::value body = wire::parse(input);
  if (!body.is_object()) return;
  const judge0::CallbackHosts hosts{{"site.example"}};
  const auto method_of = [](int64_t id) {
    return ExecutionMethod{.source_file = id == 89 ? "" : "a", .compile = {"{flags}"}};
  };
  const judge0::Requested requested =
      judge0::read_request(body.get_object(), {.method_of = method_of, .callback_hosts = hosts});
  if (!requested.complaints.empty()) return;
  const auto stored = from_json<Execution>(to_json(requested.execution));
  ensure(judge0::sandbox_limits(stored.limits, 0).wall <= std::chrono::seconds{20}, "a run is bounded");
  judge0::reply_with({.execution = stored}, judge0::Shape{"*", /*in_base64=*/true}, [](int64_t) { return ""; });
}

}  // namespace

Targets value_targets() {
  return {
      {"dates",
       read_date,
       {"2027-01-15 23:59 +01:00", "Fri, Jan 15th, 2027 11:59pm EST", "15.1.2027 24:00 Europe/Berlin", "01/02/27",
        "é/a", "2027-01-15T23:59:00.125Z", "2027年1月15日 下午11:30"}},
      {"units", read_unit, {"1h 30min", "1.5 s", "64 MiB", "2w", "-1e3", "YWJj\n"}},
      {"results",
       read_results,
       {R"({"output": "<b>a</b>", "tests": [{"name": "b", "score": "1", "max_score": 2, "visibility": "hidden"}]})"}},
      {"arguments", read_arguments, {R"(a 'b c' "d\"e" f\ g '')"}},
      {"judge0",
       read_judge0_submission,
       {R"({"language_id": "54", "source_code": "a", "stdin": 1, "cpu_time_limit": "0.5", "compiler_options": "-D'a b'",)"
        R"( "callback_url": "https://u:p@site.example/a?b", "additional_files": ""})"}},
      {"servers", read_servers, {"nats://ada:p,w%40@one:4222,tls://token@[::1],three"}},
      {"requests",
       read_request,
       {"/api/v1/submissions?since=2d&verdict=WA&limit=5&until=2027-01-15&best=true\f\f",
        "/a%2Fb\fmultipart/form-data; boundary=\"b\"\f--b\r\nContent-Disposition: form-data; name=\"f\"; "
        "filename=\"a.c\"\r\n\r\nint\r\n--b--",
        "/\f\f{\"problem\": \"p\", \"at\": \"2027-01-15T00:00Z\", \"files\": [{\"name\": \"a\", \"base64\": "
        "\"YQ==\"}]}"}}};
}

}  // namespace judge::fuzz
