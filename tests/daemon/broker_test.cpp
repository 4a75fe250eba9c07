#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>

#include <future>

#include "judge/cluster/worker_pool.hpp"
#include "tests/daemon/remote.hpp"

namespace judge::test {
namespace {

/// Takes a broker's port, greets whoever connects, and then says nothing more.
class MuteServer {
 public:
  MuteServer(const std::string& port, const std::string& greeting)
      : socket_{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)} {
    const int on = 1;
    ::setsockopt(socket_.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(static_cast<uint16_t>(std::stoi(port))),
                              .sin_addr = {htonl(INADDR_LOOPBACK)}};
    sandbox::check(::bind(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), "cannot bind");
    sandbox::check(::listen(socket_.get(), 16), "cannot listen");
    greeter_ = std::jthread{[this, greeting](const std::stop_token& stop) {
      for (pollfd waiting{.fd = socket_.get(), .events = POLLIN}; !stop.stop_requested();) {
        if (::poll(&waiting, 1, 20) != 1) continue;
        const Fd& client = clients_.emplace_back(::accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC));
        ::send(client.get(), greeting.data(), greeting.size(), MSG_NOSIGNAL);
      }
    }};
  }

  /// Frees the port. Those who have connected are left waiting.
  void stop_listening() {
    greeter_ = {};
    socket_ = Fd{};
  }

 private:
  Fd socket_;
  std::vector<Fd> clients_;
  std::jthread greeter_;
};

std::string with_user(const std::string& password, const std::string& more = "") {
  return "authorization {users: [{user: judge, password: " + password + more + "}]}\n";
}

struct FailingBroker {
  void mend() { nats.restart(sound); }

  std::string sound = Nats::kJetStream + with_user("sesame");
  Nats nats{{}, sound};
  std::list<MuteServer> stand_ins;
};

struct BrokerMishap {
  std::string name, complaint;
  std::function<void(FailingBroker&)> cause;
  std::function<void(FailingBroker&)> mend = &FailingBroker::mend;
};

BrokerMishap stall_after(const std::string& name, const std::string& greeting) {
  return {name, "does not finish the handshake",
          [greeting](FailingBroker& broker) {
            broker.nats.kill();
            broker.stand_ins.emplace_back(broker.nats.port(), greeting);
          },
          [](FailingBroker& broker) {
            broker.stand_ins.back().stop_listening();
            broker.mend();
          }};
}

/// With another stream's data, which the daemon cannot delete.
void fill_jet_stream(FailingBroker& broker) {
  {
    cluster::Connection other{cluster::parse_servers(broker.nats.url("nats://judge:sesame@")).front(), {}, {}};
    other.ensure_stream("OTHER", "other");
    other.enqueue("other", std::string(8 * kKiB, 'x'));
  }
  broker.nats.signal(SIGINT);  // So that it writes all of it down.
  EXPECT_TRUE(eventually([&] { return has(broker.nats.log(), "Server Exiting"); }));
  broker.nats.restart("jetstream {store_dir: '.', max_file_store: 4096}\n" + with_user("sesame"));
}

std::vector<BrokerMishap> broker_mishaps() {
  const auto reload_with = [](const std::string& users) {
    return [users](FailingBroker& broker) { broker.nats.reload(Nats::kJetStream + users); };
  };
  return {{"absent", "nothing answers", [](FailingBroker& broker) { broker.nats.kill(); }},
          stall_after("silent", ""),
          stall_after("stalled in TLS", "INFO {\"tls_required\":true,\"max_payload\":1048576,\"proto\":1}\r\n"),
          {"suspended", "does not finish the handshake", [](FailingBroker& broker) { broker.nats.signal(SIGSTOP); },
           [](FailingBroker& broker) { broker.nats.signal(SIGCONT); }},
          {"without JetStream", "start the server with -js",
           [](FailingBroker& broker) { broker.nats.restart(with_user("sesame")); }},
          {"full", "give it room", fill_jet_stream},
          {"revoked", "refuses the credentials", reload_with(with_user("changed")), reload_with(with_user("sesame"))},
          {"forbidding", "denies a permission",
           reload_with(with_user("sesame", ", permissions: {subscribe: {deny: 'judge.>'}}")),
           reload_with(with_user("sesame"))}};
}

void live_through(const BrokerMishap& mishap) {
  SCOPED_TRACE(mishap.name);
  FailingBroker broker;
  const std::string url = broker.nats.url("nats://judge:sesame@");
  const Site site{sum_with_solutions()};
  RemoteWorker worker{"far", {"--nats", url}, {}, with_shared_cache()};
  Served served{site, {"--nats", url, "--jobs", "0", "--lease", "3s"}};
  ASSERT_EQ(outcome_at(served, send_in(served)), "AC far") << served.process().err();

  mishap.cause(broker);
  const std::string waiting = send_in(served);
  const Site other_site{sum_with_solutions()};
  {
    Served with_slots{other_site, {"--nats", url, "--jobs", "1"}};
    EXPECT_THAT(outcome_at(with_slots, send_in(with_slots)), StartsWith("AC"));
    EXPECT_EQ(status_after_sigterm(with_slots.process()), 0) << with_slots.process().err();
  }
  ASSERT_TRUE(comes_to_say(served.process(), mishap.complaint));
  mishap.mend(broker);
  ASSERT_EQ(outcome_at(served, waiting), "AC far") << served.process().err();

  mishap.cause(broker);
  EXPECT_EQ(status_after_sigterm(served.process()), 0) << served.process().err();
  served.restart();
  const std::string first = send_in(served);
  ASSERT_TRUE(comes_to_say(served.process(), mishap.complaint));
  mishap.mend(broker);
  ASSERT_EQ(outcome_at(served, first), "AC far") << served.process().err();

  mishap.cause(broker);
  EXPECT_EQ(status_after_sigterm(worker.process), 0) << worker.process.err();
  EXPECT_THAT(served.process().err() + worker.process.err(), Not(HasSubstr("sesame")));
}

// They mostly wait, so they run side by side.
TEST(Broker, WhateverItDoesTheDaemonAndItsWorkerGoOnSaySoAndRecover) {
  std::vector<std::future<void>> runs;
  for (const BrokerMishap& mishap : broker_mishaps())
    runs.push_back(std::async(std::launch::async, live_through, mishap));
  for (auto& run : runs) run.get();
}

TEST(Broker, ItsFolderCanBeCleanedWhileItRuns) {
  const Nats nats;
  const Site site{sum_with_solutions()};
  Served served{site, {"--nats", nats.url(), "--jobs", "0", "--lease", "3s"}};
  RemoteWorker worker{"far", {"--nats", nats.url()}, {}, with_shared_cache()};
  const auto remove_files = [&] {
    std::error_code gone;
    for (fs::recursive_directory_iterator entry{nats.disk(), gone}, end; entry != end; entry.increment(gone))
      if (entry->is_regular_file(gone)) fs::remove(entry->path(), gone);
  };
  const auto remove_folder = [&] {
    std::error_code ignored;  // The server may write in it meanwhile.
    fs::remove_all(nats.disk(), ignored);
  };
  for (const auto& clean : std::vector<std::function<void()>>{remove_files, remove_folder}) {
    ASSERT_EQ(outcome_at(served, send_in(served)), "AC far") << served.process().err();
    worker.process.signal(SIGSTOP);
    const std::string waiting = send_in(served);
    clean();
    worker.process.signal(SIGCONT);
    ASSERT_EQ(outcome_at(served, waiting), "AC far") << served.process().err();
    for (int i = 0; i < 3; ++i) ASSERT_EQ(outcome_at(served, send_in(served)), "AC far") << served.process().err();
  }
}

TEST(Broker, ASecondDaemonOnTheAccountStandsByUntilTheFirstIsGone) {
  Nats nats;
  const Strings options{"--nats", nats.url(), "--jobs", "0", "--lease", "3s"};
  const Site first_site{sum_with_solutions()};
  const Site second_site{sum_with_solutions()};
  Served first{first_site, options};
  const RemoteWorker worker{"far", {"--nats", nats.url()}, {}, with_shared_cache()};
  ASSERT_EQ(outcome_at(first, send_in(first)), "AC far");

  Served second{second_site, options};
  const std::string waiting = send_in(second);
  ASSERT_TRUE(comes_to_say(second.process(), "another daemon uses this NATS account"));
  nats.restart();
  EXPECT_EQ(outcome_at(first, send_in(first)), "AC far");

  first.process().signal(SIGSTOP);
  EXPECT_EQ(outcome_at(second, waiting), "AC far");
  first.process().signal(SIGCONT);
  EXPECT_EQ(outcome_at(first, send_in(first)), "AC far");
  EXPECT_THAT(first.process().err(), Not(HasSubstr("another daemon")));
}

TEST(Broker, TheTroubleIsKnownForAsLongAsItLasts) {
  Nats nats;
  nats.kill();
  const TempDir data;
  Course course{{.data = data.path(), .judgehost = judgehost_options(), .dispatch = {.daemon = true}}};
  const cluster::WorkerPool pool{course, {.url = nats.url()}, std::chrono::seconds{3}};
  const auto comes_to_be = [&](const std::string& words) {
    return eventually([&] { return has(pool.trouble().value_or("all is well"), words); });
  };
  EXPECT_TRUE(comes_to_be("cannot connect to NATS at 127.0.0.1:" + nats.port()));
  nats.restart("");
  EXPECT_TRUE(comes_to_be("no JetStream"));
  nats.restart();
  EXPECT_TRUE(comes_to_be("all is well"));
}

TEST(Broker, AWorkerCanStartBeforeIt) {
  Nats nats;
  nats.kill();
  const RemoteWorker worker{"far", {"--nats", nats.url()}, {}, with_shared_cache()};
  EXPECT_TRUE(comes_to_say(worker.process, "nothing answers"));
  const Site site{sum_with_solutions()};
  const Served served{site, {"--nats", nats.url(), "--jobs", "0"}};
  nats.restart();
  EXPECT_EQ(outcome_at(served, send_in(served)), "AC far");
}

TEST(Broker, AnotherMemberOfItsClusterTakesOverUnnamed) {
  const std::string member = "cluster {name: both, listen: '127.0.0.1:-1'";
  Nats first{{}, member + "}"};
  const std::string log = first.log();
  const std::string listening = "route connections on ";
  const std::string route = lines_of(log.substr(log.find(listening) + listening.size())).front();
  const Nats second{{}, member + ", routes: ['nats://" + route + "']}"};
  const cluster::Broker broker{{.url = first.url()}};
  ASSERT_TRUE(eventually([&] { return broker.connection() && !broker.connection()->peers().empty(); }));
  const auto lost = broker.connection();
  first.kill();
  EXPECT_TRUE(eventually([&] {
    const auto connection = broker.connection();
    return connection && connection != lost && !connection->fault();
  }));
}

}  // namespace
}  // namespace judge::test
