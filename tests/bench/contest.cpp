// A large contest with a full hall watching its scoreboard.
#include <arpa/inet.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <atomic>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <random>
#include <span>
#include <thread>

#include "judge/http/transport/url.hpp"
#include "judge/store/contests.hpp"
#include "judge/store/database.hpp"
#include "judge/store/submissions.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/problems.hpp"

namespace judge::test {
namespace {

constexpr int kTeams = 1000;
constexpr int kContestProblems = 12;
constexpr int kEarlierRuns = 20'000;
constexpr int kScoreboards = 1000;
constexpr int kProbes = 20;  ///< The last teams, which have handed in nothing when they are needed.

/// Open streams of the public scoreboard, which one thread reads.
class Hall {
 public:
  Hall(const Served& served, int count) {
    const std::string page = served.ask("GET /contests/big/scoreboard", "").body;
    const std::string version = split(page.substr(page.find("data-version=")), '"').at(1);
    const std::string request =
        fmt::format("GET /contests/big/scoreboard/events?since={} HTTP/1.1\r\nhost: judge\r\n\r\n", version);
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(static_cast<uint16_t>(std::stoi(http::parse_address(served.url).port))),
                              .sin_addr = {htonl(INADDR_LOOPBACK)}};
    for (int i = 0; i < count; ++i) {
      const Fd& socket = viewers_.emplace_back(Fd{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)}).socket;
      sandbox::check(::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), "connect");
      write_all(socket, request);
      std::array<char, 12> status{};
      ::recv(socket.get(), status.data(), status.size(), MSG_WAITALL);
      require(std::string_view{status.data(), status.size()} == "HTTP/1.1 200", "a scoreboard was refused");
      epoll_event event{.events = EPOLLIN, .data = {.u64 = viewers_.size() - 1}};
      sandbox::check(::epoll_ctl(poll_.get(), EPOLL_CTL_ADD, socket.get(), &event), "epoll_ctl");
    }
    reader_ = std::jthread{[this](const std::stop_token& stop) {
      while (!stop.stop_requested()) read_some();
    }};
  }

  void look_for(const std::string& text) {
    const std::scoped_lock lock{mutex_};
    wanted_ = text;
    for (Viewer& viewer : viewers_) viewer.has_seen = false;
    seen_by_ = 0;
  }

  /// When the last of them got that text.
  Time seen_by_all() {
    require(eventually([&] { return seen_by_ == viewers_.size(); }), "a verdict did not reach every scoreboard");
    const std::scoped_lock lock{mutex_};
    return last_seen_;
  }

  [[nodiscard]] bool is_whole() const { return !has_lost_one_; }

 private:
  struct Viewer {
    Fd socket;
    std::string tail;  ///< The text may come in two pieces.
    bool has_seen = false;
  };

  void read_some() {
    std::array<epoll_event, 256> events{};
    const int count = ::epoll_wait(poll_.get(), events.data(), events.size(), 50);
    const std::scoped_lock lock{mutex_};
    for (const epoll_event& event : std::span{events}.first(static_cast<size_t>(std::max(count, 0)))) {
      Viewer& viewer = viewers_[event.data.u64];
      const ssize_t size = ::read(viewer.socket.get(), buffer_.data(), buffer_.size());
      if (size <= 0) has_lost_one_ = true;
      if (size <= 0 || wanted_.empty() || viewer.has_seen) continue;
      viewer.tail.append(buffer_, 0, static_cast<size_t>(size));
      viewer.has_seen = has(viewer.tail, wanted_);
      viewer.tail.erase(0, viewer.tail.size() - std::min(viewer.tail.size(), wanted_.size() - 1));
      if (!viewer.has_seen) continue;
      last_seen_ = now();
      ++seen_by_;
    }
  }

  Fd poll_{::epoll_create1(EPOLL_CLOEXEC)};
  std::vector<Viewer> viewers_;
  std::string buffer_ = std::string(64 * kKiB, '\0');
  std::mutex mutex_;
  std::string wanted_;
  Time last_seen_;
  std::atomic<size_t> seen_by_ = 0;
  std::atomic<bool> has_lost_one_ = false;
  std::jthread reader_;
};

class BigContest {
 public:
  BigContest() {
    Strings settings{
        "contest", "set", "big", "--duration", "5h", "--start", format_time(now() - std::chrono::hours{4})};
    for (int i = 0; i < kContestProblems; ++i) {
      site_.add(sum_problem("", fmt::format("p{}/", i)));
      site_.json({"problem", "add", fmt::format("p{}", i)});
      settings.push_back(fmt::format("p{}", i));
    }
    site_.json(settings);
    Strings teams{"contest", "add-team", "big"};
    for (int i = 1; i <= kTeams; ++i) teams.push_back(fmt::format("Team {}", i));
    site_.json(teams);
    add_earlier_runs();
    served_.emplace(site_);
  }

  [[nodiscard]] const Served& served() const { return *served_; }

  /// Each is a program that has not been compiled before.
  SubmissionId submit(int team, const std::string& source) {
    Json body = boost::json::parse(submission_body(any_problem(), fmt::format("// {}\n{}", ++sources_, source)));
    body.as_object()["user"] = fmt::format("big:team{}", team);
    const Reply reply = served_->ask("POST /api/v1/submissions", served_->staff, boost::json::serialize(body));
    require(reply.status == 202, "a submission was refused: " + reply.body);
    return reply.json().at("id").as_int64();
  }

  void submit_some(int count) {
    for (int i = 0; i < count; ++i) submit(any_team(), i % 2 == 0 ? kRightSum : kOverflowingSum);
  }

  double seconds_to_judge(int count) {
    return seconds_of([&] {
      submit_some(count);
      while (row_of(served_->ask("GET /healthz", "").json(), {"queued", "running"}) != "0 0")
        std::this_thread::sleep_for(Millis{25});
    });
  }

 private:
  int any_team() { return 1 + static_cast<int>(random_() % (kTeams - kProbes)); }
  std::string any_problem() { return fmt::format("p{}", random_() % kContestProblems); }

  /// They get copies of two real judgements. A fifth are right.
  void add_earlier_runs() {
    site_.add({{"right.c", kRightSum}, {"wrong.c", kOverflowingSum}});
    for (const char* file : {"right.c", "wrong.c"}) site_.run({"submit", "p0", file});
    store::Database database{site_.data() / "judge.db"};
    database.write([&](store::Connection& db) {
      const Judgement right = store::find_submission(db, 1).value().judgement;
      const Judgement wrong = store::find_submission(db, 2).value().judgement;
      const Time start = now() - std::chrono::hours{3};
      for (int i = 0; i < kEarlierRuns; ++i) {
        const Entry entry{.user = fmt::format("big:team{}", any_team()),
                          .problem = any_problem(),
                          .language = "c",
                          .files = {{"a.c", fmt::format("// {}", i)}},
                          .assignment = "big"};
        const SubmissionId id = store::add_submission(db, entry, {.received_at = start + (i * Millis{500})});
        store::put_run(db, id, entry.user.substr(entry.user.find_first_of("123456789")), /*is_practice=*/false);
        store::add_judgement(db, id, i % 5 == 0 ? right : wrong);
      }
    });
  }

  Site site_;
  std::optional<Served> served_;
  std::mt19937 random_{2027};  // NOLINT(cert-msc32-c,cert-msc51-cpp): each run is to be the same
  int sources_ = 0;
};

void measure_delay(BigContest& contest) {
  Hall hall{contest.served(), kScoreboards};
  std::vector<double> delays;
  for (int team = kTeams - kProbes + 1; team <= kTeams; ++team) {
    hall.look_for(fmt::format(R"(data-team=\"{}\" data-tie=\"1 )", team));
    const SubmissionId id = contest.submit(team, kRightSum);
    contest.submit_some(20);  // So the cores are busy while that one is passed on.
    const Time seen = hall.seen_by_all();
    const Reply reply = contest.served().ask(fmt::format("GET /api/v1/submissions/{}", id), contest.served().staff);
    const Time judged = parse_time(text_of(reply.json().at("judged_at"))).value();
    delays.push_back(std::chrono::duration<double>{seen - judged}.count());
    contest.seconds_to_judge(0);
  }
  std::ranges::sort(delays);
  report_at_most("seconds from a verdict to the last scoreboard", delays.back(), 1,
                 fmt::format("the worst of {}; the median is {:.2f}", delays.size(), delays[delays.size() / 2]));
}

void full_hall() {
  constexpr int kJudgedInARound = 300;
  rlimit descriptors{};
  ::getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &descriptors);

  BigContest contest;
  contest.seconds_to_judge(50);
  Strings times;
  const double share = median_of(7, [&] {
    const double unwatched = contest.seconds_to_judge(kJudgedInARound);
    double watched = 0;
    {
      const Hall hall{contest.served(), kScoreboards};
      watched = contest.seconds_to_judge(kJudgedInARound);
      require(hall.is_whole(), "a scoreboard was closed");
    }
    std::this_thread::sleep_for(std::chrono::seconds{2});  // Until the daemon has seen them go.
    times.push_back(fmt::format("{:.1f}/{:.1f}", unwatched, watched));
    return unwatched / watched;
  });
  report_at_least("speed of judging with 1,000 scoreboards open", share, 0.9, join(times, " ") + " s");
  measure_delay(contest);
}

const Benchmark kContest{"contest", full_hall};

}  // namespace
}  // namespace judge::test
