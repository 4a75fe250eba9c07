#include "judge/cluster/first_release.hpp"
#include "judge/cluster/language_survey.hpp"
#include "judge/cluster/own_languages.hpp"
#include "judge/cluster/protocol.hpp"
#include "judge/cluster/waiting.hpp"
#include "judge/cluster/worker_changes.hpp"
#include "judge/store/database.hpp"
#include "judge/store/workers.hpp"
#include "judge/wire/json.hpp"
#include "tests/daemon/remote.hpp"

namespace judge::test {
namespace {

constexpr const char* kPerl =
    "perl: {name: Perl, extensions: [.pl], tools: [perl], grants: [/usr/share/perl*, /etc/perl], run: '{perl} "
    "{main}'}\n";
constexpr const char* kPerlSum = "my ($a, $b) = split ' ', <STDIN>; print $a + $b;";

/// A daemon that judges nothing itself, and has a languages.yaml.
class WorkerLanguages : public testing::Test {
 protected:
  void serve_with(const std::string& languages) {
    fs::create_directories(site.data());
    write_file(site.data() / "languages.yaml", languages);
    if (served)
      served->restart();
    else
      served.emplace(site, Strings{"--nats", nats.url(), "--jobs", "0", "--lease", "3s"});
  }

  /// As the daemon has stored it for the only worker, once it has the words.
  testing::AssertionResult comes_to_decline(const std::string& language, const std::string& words) {
    store::Database database{site.data() / "judge.db"};
    std::string reason;
    if (eventually([&] {
          for (WorkerInfo& worker :
               database.read([](store::Connection& db) { return store::present_workers(db, now()); }))
            reason = worker.declined[language];
          return has(reason, words);
        }))
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << language << " is declined with `" << reason << "`";
  }

  Nats nats;
  Strings address{"--nats", nats.url()};
  Site site{sum_with_solutions()};
  std::optional<Served> served;
};

TEST_F(WorkerLanguages, AreTheCoursesAlsoAfterAnEdit) {
  const std::string plus =
      "#include <stdio.h>\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\", a OP b); }";
  serve_with(kPerl + std::string{"c: {options: ['-DOP=+']}"});
  const RemoteWorker worker{"far", address};
  EXPECT_EQ(outcome_at(*served, send_in(*served, kPerlSum, "a.pl")), "AC far");
  EXPECT_EQ(outcome_at(*served, send_in(*served, plus)), "AC far");

  serve_with(replace_all(kPerl, ".pl", ".perl") + "c: {options: ['-DOP=-']}");
  EXPECT_EQ(outcome_at(*served, send_in(*served, plus)), "WA far");
  EXPECT_EQ(outcome_at(*served, send_in(*served, kPerlSum, "a.perl")), "AC far");
}

TEST_F(WorkerLanguages, IncludeTheSecondaryOnesWithWhatTheyAreAllowed) {
  serve_with("{}");
  const RemoteWorker worker{"far", address};
  EXPECT_EQ(outcome_at(*served, send_in(*served, "cat > kept; awk '{ printf \"%.0f\", $1 + $2 }' kept", "a.sh")),
            "AC far");
}

TEST_F(WorkerLanguages, ThoseThatAreDeclinedAreStoredWithTheReason) {
  const TempDir private_files{{{"diary", "mine"}}};
  serve_with(kLostLanguage + replace_all(kPerl, "/etc/perl", private_files.path().native()));
  const RemoteWorker worker{"far", address, {{"judge/languages.yaml", "c99: {options: [-O0]}"}}};
  EXPECT_TRUE(comes_to_decline("lost", "Lost is not installed"));
  EXPECT_TRUE(comes_to_decline("c99", "defined differently"));
  EXPECT_TRUE(comes_to_decline("perl", "read " + private_files.path().string()));
}

TEST_F(WorkerLanguages, AJobWaitsWhileTheSelfTestFailsAndRunsOnceItPasses) {
  const TempDir library{{{"Sum.pm", "die;"}}};
  serve_with("perl: {extensions: [.pl], tools: [perl], probes: {AC: 'print 42'}, run: '{perl} -I" +
             library.path().string() + " -MSum {main}'}");
  const RemoteWorker worker{
      "far", address, {{"judge/languages.yaml", "perl: {grants: ['" + library.path().string() + "/*']}"}}};
  const std::string waiting = send_in(*served, kPerlSum, "a.pl");
  EXPECT_TRUE(comes_to_decline("perl", "failed its self-test"));
  library.add({{"Sum.pm", "1;"}});
  EXPECT_EQ(outcome_at(*served, waiting), "AC far");
}

/// What workers of release 1.0 announce.
const cluster::Fingerprints kFirstRelease{
    {"c", "0cc77335e8d1"},          {"cpp", "43ce3c060712"},   {"cpp17", "bdbce0e65f7e"}, {"python", "0aa9e20158cc"},
    {"java", "7bb66118640d"},       {"pypy", "e0b603b187a9"},  {"rust", "32856a9cb91b"},  {"go", "1d34288b0c80"},
    {"javascript", "9c93e7f9717f"}, {"pascal", "cc19975843e6"}};

TEST_F(WorkerLanguages, AWorkerOfTheFirstReleaseGetsWhatItCanJudge) {
  site.add(sum_problem("encoding: cp1251", "encoded/"));
  serve_with("python: {options: [-O]}");
  cluster::Broker broker{{.url = nats.url()}};
  const WorkerInfo old{.name = "old", .slots = 1, .languages = {"c", "python"}, .definitions = kFirstRelease};
  const std::jthread heart{[&](const std::stop_token& stop) {
    while (!sleep_unless_stopped(stop, Millis{100})) broker.publish("judge.workers", to_json(old));
  }};
  EXPECT_TRUE(comes_to_decline("python", "defined differently"));

  send_in(*served, kRightSum, "a.c", "encoded");
  EXPECT_TRUE(comes_to_say(served->process(), "jobs for encoded need more than workers of release 1.0 can do"));
  send_in(*served, kOverflowingSum);
  std::optional<cluster::NatsMessage> delivery;
  ASSERT_TRUE(eventually([&] {
    const auto connection = broker.connection();
    return connection && (delivery = connection->pull(cluster::kJobStream, "c-" + kFirstRelease.at("c")));
  }));
  const auto task =
      cluster::download_text([&](const std::string& subject) { return cluster::request_from_daemon(broker, subject); },
                             from_json<JobNotice>(delivery->data).task);
  EXPECT_EQ(from_json<RemoteTask>(task.value()).files.at(0).bytes, kOverflowingSum);
}

TEST_F(WorkerLanguages, ADaemonOfTheFirstReleaseHearsTheFingerprintsThatItKnows) {
  cluster::Broker broker{{.url = nats.url()}};
  std::mutex mutex;
  WorkerInfo heard;
  const std::array subscriptions{
      broker.subscribe("judge.daemon", 1,
                       [&](const cluster::NatsMessage& asked) { broker.publish(asked.reply, "here"); }),
      broker.subscribe("judge.workers", 1, [&](const cluster::NatsMessage& told) {
        const std::scoped_lock lock{mutex};
        heard = from_json<WorkerInfo>(told.data);
      })};
  const RemoteWorker worker{"new", address};
  EXPECT_TRUE(eventually([&] {
    const std::scoped_lock lock{mutex};
    return heard.definitions["c"] == kFirstRelease.at("c");
  }));
}

TEST(Definitions, OfTheFirstReleaseKeepTheirFingerprints) {
  EXPECT_THAT(cluster::first_release_fingerprints(built_installation(), {}), IsSupersetOf(kFirstRelease));
}

TEST(Definitions, ArriveAsTheyWereSent) {
  const Languages& sent = shared_judgehost().languages();
  const Languages arrived = Languages::known_as(cluster::definitions_from_json(cluster::definitions_to_json(sent)));
  EXPECT_EQ(cluster::fingerprints_of(arrived), cluster::fingerprints_of(sent));
  EXPECT_EQ(Toolchain{arrived.at("c")}.identity, Toolchain{sent.at("c")}.identity);
  EXPECT_EQ(arrived.at("plugin-c").probes, sent.at("plugin-c").probes);
}

TEST(Heartbeat, LetsTheLogLeaveOutALanguageThatWasNeverInstalled) {
  const TempDir folder{{{"languages.yaml", kLostLanguage}}};
  Judgehost judgehost{
      {.installation = built_installation(), .cache = folder / "cache", .more_languages = {folder / "languages.yaml"}}};
  const cluster::CourseLanguages course{judgehost};
  const cluster::LanguageSurvey survey{judgehost, cluster::fingerprints_of(judgehost.languages())};
  const std::string json =
      cluster::heartbeat_to_json(survey.heartbeat_of({.name = "far", .slots = 1, .course_languages = course.hash()}));
  EXPECT_THAT(from_json<WorkerInfo>(json).declined.at("lost"), HasSubstr("Lost is not installed"));

  const cluster::AdmittedWorker worker = course.admit(cluster::heartbeat_from_json(json));
  EXPECT_THAT(cluster::describe_changes(worker, WorkerInfo{}), ElementsAre("the worker far has 1 slot"));
  EXPECT_THAT(cluster::describe_changes(worker, {.slots = 1, .languages = {"lost"}}),
              ElementsAre(HasSubstr("far gets no jobs in lost: Lost is not installed")));
}

class OwnDefinitions : public testing::Test {
 protected:
  const Language& merged(const std::string& id, const std::string& course, const std::string& own_file = "{}") {
    folder.add({{"course.yaml", course}, {"own.yaml", own_file}});
    own.emplace(built_installation(), std::vector{folder / "own.yaml"});
    languages = own->with(Languages{{built_installation().languages(), folder / "course.yaml"}}.definitions());
    return languages->at(id);
  }

  TempDir folder;
  std::optional<cluster::OwnLanguages> own;
  std::optional<Languages> languages;
};

TEST_F(OwnDefinitions, SayWhereTheToolsAre) {
  const std::string course = "c: {tools: [/opt/no-such/bin/gcc], options: [-Wall]}";
  EXPECT_THAT(merged("c", course).tools, ElementsAre("gcc", "as", "ld"));
  EXPECT_THAT(merged("c", course).options, ElementsAre("-Wall"));
  EXPECT_THAT(merged("c", course, "c: {tools: [/usr/bin/gcc]}").tools, ElementsAre("/usr/bin/gcc"));
  EXPECT_THAT(merged("c", "c: {tools: [no-such-cc]}").tools, ElementsAre("no-such-cc"));
  EXPECT_THAT(merged("perl", kPerl, "perl: {tools: [/usr/bin/perl]}").tools, ElementsAre("/usr/bin/perl"));
  EXPECT_FALSE(merged("perl", kPerl, "perl: {tools: [/usr/bin/perl]}").internal);
}

TEST_F(OwnDefinitions, LeaveOnlyInstalledSoftwareToACourse) {
  folder.add({{"home/key", "secret"}});
  const std::string home = folder / "home";
  const auto check = [&](const std::string& grant, const std::string& own_file = "{}") {
    const Toolchain toolchain{merged("c", "c: {compiler_grants: ['" + grant + "']}", own_file)};
    own->check_grants(toolchain);
  };
  for (const std::string& grant : Strings{home, "/usr/.." + home, "/usr/.?" + home, "/", "/etc", "{home}/.."})
    EXPECT_THAT(refusal_of([&] { check(grant); }), HasSubstr("the worker's own languages.yaml")) << grant;
  check("/usr/share");
  check("/etc/passwd");
  check(home + "/key", "c99: {grants: ['" + home + "']}");
}

}  // namespace
}  // namespace judge::test
