#include <thread>

#include "judge/store/sqlite.hpp"
#include "tests/bench/bench.hpp"

namespace judge::test {
namespace {

constexpr int kRushSize = 2000;
constexpr int kRushConnections = 200;

double bare_commits() {
  const TempDir folder;
  store::Connection db{folder / "bare.db"};
  db.script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE work (source)");
  return seconds_of([&] {
    for (int i = 0; i < kRushSize; ++i) db.run("INSERT INTO work VALUES (?)", {kRightSum});
  });
}

double rush(const Served& served, const Strings& keys) {
  std::atomic<int> acknowledged = 0;
  const double seconds = seconds_of([&] {
    std::vector<std::jthread> students;
    students.reserve(keys.size());
    for (const std::string& key : keys)
      students.emplace_back([&] {
        http::Client client{http::parse_address(served.url)};
        for (int i = 0; i < kRushSize / kRushConnections; ++i) {
          const std::string source = fmt::format("// {} {}\n{}", key, now().time_since_epoch().count(), kRightSum);
          acknowledged +=
              client.send(request_of("POST /api/v1/submissions", key, submission_body("sum", source))).status == 202;
        }
      });
  });
  require(acknowledged == kRushSize, "not every submission was acknowledged");
  return seconds;
}

void deadline_rush() {
  std::string roster = "id\n";
  for (int i = 0; i < kRushConnections; ++i) roster += fmt::format("s{}\n", i);
  const Site site{sum_problem("", "sum/"), {{"roster.csv", roster}}};
  const Strings keys = rows_of(site.json({"user", "import", "roster.csv"}).at("users"), {"key"});
  Served served{site};
  rush(served, keys);  // Keeps the workers compiling through all that follows.
  const double bare = median_of(3, bare_commits);
  const double daemon = median_of(3, [&] { return rush(served, keys); });
  require(served.ask("GET /healthz", "").json().at("queued") != 0, "the workers ran out of work");
  report_at_most("2,000 submissions against 2,000 bare commits", daemon / bare, 2,
                 fmt::format("{:.2f} s against {:.2f} s", daemon, bare));
  report_at_most("the daemon's peak memory, MB", megabytes_of(served.process().pid(), "VmHWM"), 100, "");
}

struct Footprint {
  double memory, descriptors, scratch;
};

Footprint after_mixed_jobs(const Site& site, Served& served, int count) {
  const std::vector<std::pair<std::string, std::string>> kinds{{"a.c", kRightSum},
                                                               {"a.c", kOverflowingSum},
                                                               {"a.c", "int main() { return *(volatile int*)0; }"},
                                                               {"a.c", "no program"},
                                                               {"a.py", "print(sum(map(int, input().split())))"},
                                                               {"a.py", "b'x' * (99 << 20)"},
                                                               {"a.py", "while True: print('x' * 999)"},
                                                               {"a.c", "int main() { for (;;); }"}};
  for (int i = 0; i < count; ++i) {
    const auto& [name, source] = kinds[static_cast<size_t>(i % 50 == 0 ? 7 : i % 7)];
    const std::string unique = source + std::string(static_cast<size_t>(i % 4 ? 0 : i + count), '\n');
    require(served.ask("POST /api/v1/submissions", served.staff, submission_body("sum", unique, name)).status == 202,
            "a submission was refused");
  }
  while (row_of(served.ask("GET /healthz", "").json(), {"queued", "running"}) != "0 0")
    std::this_thread::sleep_for(Millis{200});
  std::this_thread::sleep_for(Millis{200});
  const pid_t pid = served.process().pid();
  return {megabytes_of(pid, "VmRSS"), static_cast<double>(entries_of(fmt::format("/proc/{}/fd", pid)).size()),
          static_cast<double>(std::distance(fs::recursive_directory_iterator{site.temporary()}, {}))};
}

void long_run() {
  const Site site{sum_problem("", "sum/"), {{"sum/problem.yaml", "limits: {time: 200ms, memory: 64MB, output: 1MB}"}}};
  Served served{site};
  const Footprint early = after_mixed_jobs(site, served, 500);
  const Footprint late = after_mixed_jobs(site, served, 2000);
  for (const auto& [what, part] : {std::pair{"memory", &Footprint::memory},
                                   {"descriptors", &Footprint::descriptors},
                                   {"scratch entries", &Footprint::scratch}})
    report_at_most(fmt::format("{} after 2,000 more mixed jobs", what), late.*part / early.*part, 1.25,
                   fmt::format("{:.0f} against {:.0f}", late.*part, early.*part));
  report_at_most("the daemon's peak memory, MB", megabytes_of(served.process().pid(), "VmHWM"), 100, "");
}

const Benchmark kRush{"rush", deadline_rush};
const Benchmark kLongRun{"long-run", long_run};

}  // namespace
}  // namespace judge::test
