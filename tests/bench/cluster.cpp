// Workers behind NATS against the daemon's own, and how many jobs one daemon can keep track of.

#include <fmt/format.h>
#include <sched.h>

#include "judge/cluster/course_languages.hpp"
#include "judge/cluster/remote_job_source.hpp"
#include "judge/model/batch.hpp"
#include "judge/wire/json.hpp"
#include "tests/bench/shell.hpp"
#include "tests/bench/solutions.hpp"
#include "tests/end_to_end/nats.hpp"
#include "tests/end_to_end/served.hpp"

namespace judge::test {
namespace {

Strings first_two_cores() {
  cpu_set_t allowed;
  ::sched_getaffinity(0, sizeof allowed, &allowed);
  Strings cores;
  for (size_t core = 0; core < CPU_SETSIZE && cores.size() < 2; ++core)
    if (CPU_ISSET(core, &allowed)) cores.push_back(std::to_string(core));
  require(cores.size() == 2, "this needs two cores");
  return cores;
}

/// Only right solutions, so that no feedback follows. The name makes them new to the cache.
double jobs_a_second(const Site& site, const Served& served, const std::string& name, unsigned count) {
  for (unsigned number = 0, made = 0; made < count; ++number) {
    if (is_wrong_solution(number)) continue;
    const File file = generated_solution(number);
    site.add({{name + "/" + file.name, file.bytes + "// " + name + "\n"}});
    ++made;
  }
  return count / seconds_of([&] {
           const Json batch = site.json({"grade", name, "--problem", "false-coin"}, served.as(served.staff));
           require(std::ranges::count(rows_of(batch.at("submissions"), {"verdict"}), "AC") == count, "not all are AC");
         });
}

double remote_against_local() {
  constexpr unsigned kClassSize = 40;
  const Strings cores = first_two_cores();
  const Nats nats;
  const Site here;
  const Site there;
  const Served local{here, {"--jobs", "2"}, {"/usr/bin/taskset", "-c", join(cores, ",")}};
  const Served remote{there, {"--jobs", "0", "--nats", nats.url()}};
  const auto pinned = [](const std::string& core) {
    return Launch{.environment = {{"JUDGE_CACHE", Site::cache()}}, .wrapper = {"/usr/bin/taskset", "-c", core}};
  };
  const RemoteWorker first{"first", {"--nats", nats.url()}, {}, pinned(cores[0])};
  const RemoteWorker second{"second", {"--nats", nats.url()}, {}, pinned(cores[1])};
  for (const char* warming : {"warm", "warmer"}) jobs_a_second(here, local, warming, kClassSize);

  double own = 0;
  double theirs = 0;
  for (const std::string round : {"1", "2"}) {
    own += jobs_a_second(here, local, "local" + round, kClassSize) / 2;
    theirs += jobs_a_second(there, remote, "remote" + round, kClassSize) / 2;
  }
  report_at_least("two one-core workers against two local cores", theirs / own, 0.85,
                  fmt::format("{:.2f} against {:.2f} jobs a second", theirs, own));
  return theirs / 2;
}

/// It reports each test and a full judgement, as a real one does, and runs nothing.
void answer_at_once(cluster::RemoteJobSource& source, const std::stop_token& stop) {
  while (const auto job = source.take(stop)) {
    Judgement judgement{.verdict = Verdict::AC, .score = 100, .max_score = 100};
    for (const Test& test : job->task.revision->tests)
      source.progress(*job, judgement.tests.emplace_back(
                                TestResult{test.name, false, Verdict::AC, Millis{1}, 1000, test.input.substr(32)}));
    source.finish(*job, judgement);
  }
}

void cluster_throughput() {
  constexpr unsigned kJobs = 3000;
  constexpr size_t kSlots = 32;
  const double each_core = remote_against_local();
  const Nats nats;
  const Site site;
  const Served served{site, {"--jobs", "0", "--nats", nats.url()}};
  Batch batch{.name = "all"};
  for (unsigned i = 0; i < kJobs; ++i)
    batch.entries.push_back({std::to_string(i), "false-coin", "c", {generated_solution(1)}});
  require(served.ask("POST /api/v1/batches", served.staff, to_json(batch)).status == 202, "the batch was refused");

  cluster::Broker broker{{.url = nats.url()}};
  const cluster::CourseLanguages languages{shared_judgehost()};
  cluster::RemoteJobSource source{broker,
                                  shared_judgehost().cache(),
                                  {.worker = {.name = "instant",
                                              .slots = kSlots,
                                              .languages = {"c"},
                                              .definitions = cluster::fingerprints_of(shared_judgehost().languages()),
                                              .course_languages = languages.hash()}},
                                  [](const std::string&, const std::stop_token&) { return true; }};
  std::vector<std::jthread> slots;
  const double rate = kJobs / seconds_of([&] {
                        for (size_t i = 0; i < kSlots; ++i)
                          slots.emplace_back([&](const std::stop_token& stop) { answer_at_once(source, stop); });
                        while (served.ask("GET /api/v1/batches/all/progress", served.staff).json().at("done") != kJobs)
                          std::this_thread::sleep_for(Millis{100});
                      });
  report_at_least(
      "one-core workers that one daemon can feed", rate / each_core, 100,
      fmt::format("{:.0f} jobs a second dispatched and recorded, against {:.2f} judged by a core", rate, each_core));
}

const Benchmark kCluster{"cluster", cluster_throughput};

}  // namespace
}  // namespace judge::test
