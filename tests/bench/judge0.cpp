// Python scripts through Judge0's API, as a teaching site sends them.

#include <fmt/core.h>

#include <atomic>
#include <future>
#include <list>

#include "judge/http/transport/client.hpp"
#include "judge/worker/workers.hpp"
#include "tests/bench/shell.hpp"
#include "tests/end_to_end/served.hpp"

namespace judge::test {
namespace {

constexpr const char* kPlainScript = "print(sum(map(int, input().split())))";
/// It imports `os`, and so gets a new interpreter and a folder to write in.
constexpr const char* kScriptWithFiles = "import os; print(sum(map(int, os.read(0, 99).split())))";

class TeachingSite {
 public:
  [[nodiscard]] pid_t daemon() { return served_.process().pid(); }

  /// No two have the same source.
  double runs_per_second(int count, const std::string& script) {
    constexpr int kClients = 16;
    std::atomic<int> left = count;
    const auto keep_calling = [&] {
      http::Client client{http::parse_address(served_.url)};
      while (left-- > 0) call(client, script);
    };
    return count / seconds_of([&] {
             std::list<std::future<void>> clients;
             for (int i = 0; i < kClients; ++i) clients.push_back(std::async(std::launch::async, keep_calling));
             for (auto& client : clients) client.get();
           });
  }

  double runs_per_second_of_shell(int count, const std::string& script) {
    site_.add({{"script.py", script}, {"input", "20 22\n"}});
    const std::string loops = fmt::format(
        "for core in $(seq {}); do (for run in $(seq {}); do /usr/bin/python3 script.py <input >out$core; done) & "
        "done; wait",
        usable_cores(), static_cast<size_t>(count) / usable_cores());
    return count / seconds_of([&] { shell(site_, loops); });
  }

 private:
  void call(http::Client& client, const std::string& script) {
    const boost::json::object body{{"language_id", 71},
                                   {"source_code", fmt::format("{}  # {}", script, ++sources_)},
                                   {"stdin", "20 22\n"},
                                   {"expected_output", "42"}};
    http::Request request = request_of("POST /judge0/submissions?wait=true", "", boost::json::serialize(body));
    request.headers["x-auth-token"] = key_;
    const std::string reply = client.send(request).body;
    require(has(reply, "Accepted"), "a run went wrong: " + reply);
  }

  Site site_;
  std::string key_ = text_of(site_.json({"user", "add", "site", "--judge0"}).at("key"));
  Served served_{site_, {"--judge0"}};
  std::atomic<int> sources_ = 0;
};

void report_speed_of_runs(TeachingSite& site, const std::string& what, const std::string& script) {
  constexpr int kRuns = 1000;
  Strings rates;
  const double ratio = median_of(5, [&] {
    const double ours = site.runs_per_second(kRuns, script);
    const double shells = site.runs_per_second_of_shell(kRuns, script);
    rates.push_back(fmt::format("{:.0f}/{:.0f}", ours, shells));
    return ours / shells;
  });
  report_at_least(what, ratio, 1, join(rates, " ") + " a second");
}

void speed_of_runs() {
  TeachingSite site;
  site.runs_per_second(100, kPlainScript);
  report_speed_of_runs(site, "Python runs against a shell loop", kPlainScript);
  report_speed_of_runs(site, "the same, for a script that may use files", kScriptWithFiles);
}

void memory_over_many_runs() {
  TeachingSite site;
  const auto megabytes_after = [&](int runs) {
    site.runs_per_second(runs / 20, kScriptWithFiles);
    site.runs_per_second(runs - (runs / 20), kPlainScript);
    return megabytes_of(site.daemon(), "VmRSS");
  };
  const double early = megabytes_after(10'000);
  const double late = megabytes_after(90'000);
  report_at_most("memory after 100,000 runs against 10,000", late / early, 1.1,
                 fmt::format("{:.1f} MB against {:.1f} MB", late, early));
}

const Benchmark kJudge0{"judge0", speed_of_runs};
const Benchmark kJudge0Memory{"judge0-memory", memory_over_many_runs};

}  // namespace
}  // namespace judge::test
