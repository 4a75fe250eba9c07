#include <fmt/format.h>
#include <thread>
#include "tests/daemon/daemon.hpp"
#include "tests/end_to_end/nats.hpp"
#include "tests/support/task_problems.hpp"

namespace judge::test {
namespace {

/// A daemon that judges nothing itself.
class Cluster : public testing::Test {
 protected:
  std::string hand_in(const std::string& source, const std::string& problem = "sum", const std::string& file = "a.c") {
    return text_of(
        served.ask("POST /api/v1/submissions", served.staff, submission_body(problem, source, file)).json().at("id"));
  }

  /// The verdict and the worker of each of its judgements.
  Strings history_of(const std::string& id) {
    return rows_of(served.ask("GET /api/v1/submissions/" + id + "?history&wait=100", served.staff).json().at("history"),
                   {"verdict", "worker"});
  }

  /// Waits until the worker's guest sleeps in the last test.
  static void await_sleeper(const RemoteWorker& worker) {
    ASSERT_TRUE(eventually([&] {
      const auto first = guests_of(worker.process);
      std::this_thread::sleep_for(Millis{100});
      const auto second = guests_of(worker.process);
      return !first.empty() && !second.empty() && first[0].pid == second[0].pid;
    }));
  }

  void wake_until_done(const RemoteWorker& worker, const std::string& id) {
    ASSERT_TRUE(eventually([&] {
      for (const Descendant& guest : guests_of(worker.process)) ::kill(guest.pid, kWake);
      return served.ask("GET /api/v1/submissions/" + id, served.staff).json().at("status") == "done";
    }));
  }

  Nats nats;
  Strings address{"--nats", nats.url()};
  Site site{sum_with_solutions()};
  Served served{site, {"--nats", nats.url(), "--jobs", "0", "--lease", "3s"}};
};

TEST_F(Cluster, AMarkThatIsGivenWhileARejudgeWaitsIsAddedToTheWorkersResult) {
  site.add(sum_problem("manual: [{name: design, points: 25}]\n", "essay/"));
  ASSERT_EQ(site.run({"submit", "essay", "right.c"}).status, 0);
  ASSERT_EQ(served.ask("POST /api/v1/rejudges", served.staff, R"({"force": true})").status, 202U);
  ASSERT_EQ(site.run({"mark", "1", "design", "17"}).status, 0);
  const RemoteWorker worker{"first", address};
  EXPECT_EQ(row_of(served.ask("GET /api/v1/submissions/1?wait=100", served.staff).json(), {"worker", "score"}),
            "first 117");
}

TEST_F(Cluster, AWorkerJudgesMultiPassAndOutputOnlyProblems) {
  site.add(relay_problem());
  site.add(eleven_problem("samples: [sample, '2', '3', '4']\n"));
  for (const std::string problem : {"relay", "eleven"})
    ASSERT_TRUE(eventually([&] { return served.ask("GET /api/v1/problems/" + problem, served.staff).status == 200; }));
  const RemoteWorker worker{"first", address};
  EXPECT_THAT(history_of(hand_in(relay_solution(), "relay")), ElementsAre("AC first"));
  EXPECT_THAT(history_of(hand_in("11\n", "eleven", "1.out")), ElementsAre("AC first"));
}

TEST_F(Cluster, AKilledWorkersJobGoesToAnother) {
  RemoteWorker first{"first", address};
  const std::string id = hand_in(kSleepingSum);
  await_sleeper(first);
  const RemoteWorker second{"second", address};
  first.process.signal(SIGKILL);
  wake_until_done(second, id);
  EXPECT_THAT(history_of(id), ElementsAre("AC second"));
}

TEST_F(Cluster, AWorkerKeepsItsJobWhileItSpeaksAndItsLateResultChangesNothing) {
  RemoteWorker first{"first", address};
  const std::string id = hand_in(kSleepingSum);
  await_sleeper(first);
  RemoteWorker second{"second", address};
  std::this_thread::sleep_for(std::chrono::seconds{5});
  EXPECT_THAT(guests_of(second.process), IsEmpty());

  first.process.signal(SIGSTOP);
  wake_until_done(second, id);
  for (const Descendant& guest : guests_of(first.process)) ::kill(guest.pid, SIGABRT);  // Its result will be RE.
  first.process.signal(SIGCONT);
  second.process.signal(SIGTERM);
  EXPECT_EQ(second.process.wait().status, 0);
  EXPECT_THAT(history_of(hand_in(kRightSum)), ElementsAre("AC first"));
  EXPECT_THAT(history_of(id), ElementsAre("AC second"));
}

TEST_F(Cluster, EverySubmissionGetsOneRightVerdictThroughRestartsOfTheBrokerAndTheDaemon) {
  const RemoteWorker worker{"only", address};
  const std::vector<std::function<void()>> mishaps{[&] { nats.restart(); },
                                                   [&] {
                                                     nats.kill();
                                                     nats.lose_its_disk();
                                                     nats.restart();
                                                   },
                                                   [&] { served.restart(); },
                                                   [&] {
                                                     nats.kill();
                                                     served.restart();
                                                     nats.restart();
                                                   }};
  Tree expected;
  for (const auto& mishap : mishaps) {
    const std::string sleeper = hand_in(kSleepingSum);
    await_sleeper(worker);
    expected.insert({{sleeper, "AC only"}, {hand_in(kRightSum), "AC only"}, {hand_in(kOverflowingSum), "WA only"}});
    mishap();
    wake_until_done(worker, sleeper);
  }
  for (const auto& [id, outcome] : expected) EXPECT_THAT(history_of(id), ElementsAre(outcome)) << id;
}

TEST_F(Cluster, FilesAndResultsLargerThanAMessageArriveWhole) {
  Tree problem{{"large/problem.yaml", "limits: {time: 10s, memory: 64MB}"},
               {"large/tests/0.in", std::string(3 * kMiB, 'x')},
               {"large/tests/0.ans", std::to_string(3 * kMiB)}};
  for (int i = 1; i <= 600; ++i)
    for (const char* kind : {".in", ".ans"}) problem["large/tests/" + std::to_string(i) + kind] = "wrong";
  site.add(problem);
  const RemoteWorker worker{"only", address};
  const std::string counter =
      "#include <stdio.h>\nint main() { int n = 0; while (getchar() == 'x') ++n; printf(\"%d\", n); "
      "fprintf(stderr, \"%02000d\", 0); }\n//" +
      std::string(900 * kKiB, '-');
  const Reply reply = served.ask("GET /api/v1/submissions/" + hand_in(counter, "large") + "?wait=100", served.staff);
  EXPECT_GT(reply.body.size(), kMiB);
  const Strings verdicts = rows_of(reply.json().at("tests"), {"verdict"});
  EXPECT_EQ(verdicts.front(), "AC");
  EXPECT_EQ(std::ranges::count(verdicts, "WA"), 600);
}

TEST_F(Cluster, AWorkerTakesOnlyItsLanguagesAndShowsUpWhereStaffLook) {
  const RemoteWorker plain{
      "plain", address, {{"judge/languages.yaml", "python: {options: [-O]}\npython3: {tools: [no-such-python]}"}}};
  const std::string waiting = hand_in("print(sum(map(int, input().split())))", "sum", "a.py");
  const std::string wrong = hand_in("#include <stdio.h>\nint main() { int a[2]; scanf(\"%d\", a); return *(int*)0; }");
  EXPECT_THAT(history_of(wrong), ElementsAre("RE plain"));
  EXPECT_EQ(served.ask("GET /api/v1/submissions/" + wrong + "?explain&wait=100", served.staff)
                .json()
                .at_pointer("/feedback/crash/kind"),
            "null");
  EXPECT_TRUE(eventually([&] { return has(served.ask("GET /metrics", "").body, "judge_stranded_languages 1"); }));
  EXPECT_THAT(lines_of(served.ask("GET /metrics", "").body),
              IsSupersetOf(
                  {"judge_workers 0", "judge_remote_workers 1", "judge_remote_slots 1", "judge_stranded_languages 1"}));

  EXPECT_THAT(served.process().err(), HasSubstr("plain gets no jobs in python, which this course defines differently"));

  const RemoteWorker full{"full", address};
  EXPECT_THAT(history_of(waiting), ElementsAre("AC full"));
  std::string only_c;
  for (const char* id : {"cpp", "python", "java", "pypy", "rust", "go", "javascript", "pascal"})
    only_c.append(id).append(": {internal: true}\n");
  for (const Language* language : shared_judgehost().languages().all())
    if (language->secondary) only_c.append(language->id).append(": {internal: true}\n");
  write_file(site.data() / "languages.yaml", only_c);
  EXPECT_THAT(rows_of(site.json({"doctor"}).at("workers"), {"name", "slots"}), ElementsAre("full 1", "plain 1"));
}

TEST_F(Cluster, AJobWaitsForAWorkerThatCanRunItsChecker) {
  site.add(sum_problem("checker: accept.py\nprotocol: icpc", "checked/"));
  site.add({{"checked/accept.py", "raise SystemExit(42)"}});
  const RemoteWorker plain{"plain", address, {{"judge/languages.yaml", "python: {tools: [no-such-python]}"}}};
  const std::string waiting = hand_in(kOverflowingSum, "checked");
  EXPECT_THAT(history_of(hand_in(kRightSum)), ElementsAre("AC plain"));
  EXPECT_THAT(served.process().err(), HasSubstr("wait for a worker that also has python"));
  const RemoteWorker full{"full", address};
  EXPECT_THAT(history_of(waiting), ElementsAre("AC full"));
}

TEST(SecureCluster, NeedsThePasswordAndATrustedCertificateForThatHost) {
  const Site site{sum_with_solutions()};
  for (const auto& [name, host] : Tree{{"own", "IP:127.0.0.1"}, {"other", "DNS:elsewhere.test"}})
    ASSERT_EQ(Process(words_of(fmt::format(
                          "/usr/bin/openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={0} "
                          "-addext subjectAltName={1} -keyout {0}.key -out {0}.pem",
                          name, host)),
                      site / "", {})
                  .wait()
                  .status,
              0);
  const auto secured = [&](const std::string& name) {
    return Strings{"--tlsverify",
                   "--tlscert",
                   site / (name + ".pem"),
                   "--tlskey",
                   site / (name + ".key"),
                   "--tlscacert",
                   site / "own.pem",
                   "--user",
                   "judge",
                   "--pass",
                   "sesame"};
  };
  const auto client = [&](const Nats& nats, const std::string& password, const std::string& trusted) {
    return Strings{"--nats",      nats.url("tls://judge:" + password + "@"),
                   "--nats-ca",   site / (trusted + ".pem"),
                   "--nats-cert", site / "own.pem",
                   "--nats-key",  site / "own.key"};
  };
  const Nats nats{secured("own")};
  const Nats impostor{secured("other")};
  for (Strings options :
       {client(nats, "guessed", "own"), client(nats, "sesame", "other"), client(impostor, "sesame", "other")}) {
    options.emplace_back("worker");
    EXPECT_THAT(site.refusal(options),
                AllOf(HasSubstr("cannot connect to NATS"), Not(HasSubstr("sesame")), Not(HasSubstr("guessed"))));
  }

  Strings options = client(nats, "sesame", "own");
  const RemoteWorker worker{"far", options};
  append(options, {"--jobs", "0"});
  const Served served{site, options};
  EXPECT_EQ(row_of(site.json({"submit", "sum", "right.c"}, served.as(served.staff)), {"verdict", "worker"}), "AC far");
}

}  // namespace
}  // namespace judge::test
