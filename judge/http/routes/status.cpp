// What anyone may ask: counts, and nothing about any person or problem.
#include <fmt/core.h>

#include <fstream>

#include "judge/http/route.hpp"
#include "judge/service/queue/status.hpp"
#include "judge/wire/bodies.hpp"
#include "judge/wire/json.hpp"

namespace judge::http {
namespace {

Response health_now(Call& call) {
  const ServiceStatus status = read_status(call.course, call.viewer);
  Health health{
      .status = "ok", .queued = status.jobs.queued, .running = status.jobs.running, .trials = status.trials.running};
  for (const Trouble& trouble : status.troubles) {
    if (trouble.halts && !health.error)
      health.error = trouble.summary;
    else
      health.warnings.push_back(trouble.summary);
  }
  if (!health.warnings.empty()) health.status = "degraded";
  if (health.error) health.status = "paused";
  return json_response(to_json(health), health.error ? 503 : 200);
}

Bytes resident_bytes() {
  Bytes size = 0;
  Bytes resident = 0;
  std::ifstream{"/proc/self/statm"} >> size >> resident;
  return resident * static_cast<Bytes>(::getpagesize());
}

Response metrics_now(Call& call) {
  using Samples = std::map<std::string, uint64_t>;
  std::string text;
  const auto add = [&](std::string_view name, std::string_view help, const Samples& samples) {
    text += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, name.ends_with("_total") ? "counter" : "gauge");
    for (const auto& [labels, value] : samples) text += fmt::format("{}{} {}\n", name, labels, value);
  };
  const auto labelled = [](std::string_view label, const auto& value) {
    return fmt::format("{{{}=\"{}\"}}", label, value);
  };

  const ServiceStatus state = read_status(call.course, call.viewer);
  Samples verdicts;
  for (const std::string& name : all_names<Verdict>()) verdicts[labelled("verdict", name)] = 0;
  for (const auto& [verdict, count] : state.verdicts_given) verdicts[labelled("verdict", name_of(verdict))] = count;
  Samples responses;
  {
    const std::scoped_lock lock{call.daemon.mutex};
    for (const auto& [status, count] : call.daemon.responses) responses[labelled("status", status)] = count;
  }
  add("judge_jobs", "Jobs in the queue.",
      {{labelled("state", "queued"), state.jobs.queued}, {labelled("state", "running"), state.jobs.running}});
  add("judge_troubles", "Things that are wrong; /healthz names them.", {{"", state.troubles.size()}});
  add("judge_workers", "Jobs that this process can run at once.", {{"", state.own_slots}});
  add("judge_remote_workers", "Workers on other machines.", {{"", state.worker_count}});
  add("judge_remote_slots", "Jobs that those can run at once.", {{"", state.remote_slots}});
  add("judge_stranded_languages", "Languages in which jobs wait that no worker can take.",
      {{"", state.stranded_languages}});
  add("judge_judgements_total", "Judgements stored since the start.", verdicts);
  add("judge_http_responses_total", "Requests answered since the start.", responses);
  add("judge_disk_free_bytes", "Space left for the data folder.", {{"", state.free_disk}});
  add("process_resident_memory_bytes", "Resident memory of the daemon, without its guests.", {{"", resident_bytes()}});
  add("process_open_fds", "Open descriptors.", {{"", entries_of("/proc/self/fd").size()}});
  return {.headers = {{"content-type", "text/plain; version=0.0.4"}}, .body = text};
}

Response get_health(Call& call) {
  return call.daemon.health.get([&] { return health_now(call); });
}
Response get_metrics(Call& call) {
  return call.daemon.metrics.get([&] { return metrics_now(call); });
}

Response get_openapi(Call& call) {
  return {.headers = {{"content-type", "application/yaml"}},
          .body = read_file(call.course.installation().openapi(), kMiB)};
}

}  // namespace

Routes status_routes() {
  return {{"GET", "/healthz", Action::Visit, get_health},
          {"GET", "/metrics", Action::Visit, get_metrics},
          {"GET", "/api/v1/openapi.yaml", Action::Visit, get_openapi}};
}

}  // namespace judge::http
