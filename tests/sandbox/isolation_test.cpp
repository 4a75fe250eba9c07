// What a guest can reach of the host besides files: sockets, processes, environment and descriptors.
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

SUITE_BEHIND_BARRIERS(Isolation);

struct Listener {
  Listener(int type, auto address)
      : socket{::socket(reinterpret_cast<sockaddr&>(address).sa_family, type | SOCK_CLOEXEC, 0)} {
    check(::bind(socket.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), "cannot bind");
    if (type == SOCK_STREAM) check(::listen(socket.get(), 8), "cannot listen");
  }

  [[nodiscard]] std::string port() const {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    check(::getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &size), "cannot find the port");
    return std::to_string(ntohs(address.sin_port));
  }

  [[nodiscard]] bool is_reached_within(std::chrono::milliseconds time) const {
    pollfd event{socket.get(), POLLIN, 0};
    return ::poll(&event, 1, static_cast<int>(time.count())) == 1;
  }

  Fd socket;
};

sockaddr_un local_address(const std::string& name) {
  sockaddr_un address{.sun_family = AF_UNIX};
  name.copy(address.sun_path, sizeof address.sun_path - 1);
  if (name.starts_with('@')) address.sun_path[0] = '\0';
  return address;
}

TEST_P(Isolation, LoopbackListenersAreOutOfReach) {
  for (const auto& [act, type] : {std::pair{"tcp", SOCK_STREAM}, {"udp", SOCK_DGRAM}}) {
    const Listener listener{type, sockaddr_in{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}}};
    expect_denied({act, listener.port()});
    EXPECT_FALSE(listener.is_reached_within(0s));
    EXPECT_EQ(Unconfined({act, listener.port()}).wait(), 0);
    EXPECT_TRUE(listener.is_reached_within(60s));
  }
}

TEST_P(Isolation, UnixListenersAreOutOfReachEvenInAGrantedFolder) {
  for (const auto& [act, type] : {std::pair{"unix", SOCK_STREAM}, {"unix-from-pair", SOCK_DGRAM}})
    for (const std::string prefix : {"", "@"}) {
      const TempDir sockets;
      const std::string name = prefix + (sockets / "socket").string();
      const Listener listener{type, local_address(name)};
      give_to_guests(sockets.path());
      for (const Permissions role : {kSolution, kTool}) {
        Request attempt = request(role, {act, name});
        attempt.grants = {sockets.path()};
        EXPECT_THAT(run(attempt), IsDenied()) << act << ' ' << name;
      }
      EXPECT_FALSE(listener.is_reached_within(0s));
      EXPECT_EQ(Unconfined({act, name}).wait(), 0);
      EXPECT_TRUE(listener.is_reached_within(60s));
    }
}

TEST_P(Isolation, AConnectedPairTalksOnlyToItself) {
  const TempDir sockets;
  const Listener listener{SOCK_DGRAM, local_address(sockets / "socket")};
  give_to_guests(sockets.path());
  for (const char* kind : {"stream", "packets"}) {
    for (const Permissions role : {kSolution, kTool})
      EXPECT_EQ(run(request(role, {"talk-in-pair", kind})).output, "x") << kind;
    expect_denied({"address-from-pair", kind, sockets / "socket"});
  }
  EXPECT_FALSE(listener.is_reached_within(0s));
}

TEST_P(Isolation, AnotherProcessCannotBeSignalledLimitedOrScheduled) {
  const Unconfined canary{{"wait"}};
  ASSERT_THAT(await_guests(1), testing::ElementsAre(canary.pid()));
  for (const char* act : {"kill", "tgkill", "tkill", "sigqueue", "pidfd-signal", "setown", "prlimit", "pin", "renice"})
    expect_denied_only_inside({act, std::to_string(canary.pid())});
}

TEST_P(Isolation, TheUsualSchedulingPolicySeemsToBeSetAndNoOtherCanBe) {
  const Unconfined canary{{"wait"}};
  ASSERT_THAT(await_guests(1), testing::ElementsAre(canary.pid()));
  const sched_param no_priority{};
  ASSERT_EQ(::sched_setscheduler(canary.pid(), SCHED_BATCH, &no_priority), 0);
  for (const Permissions role : {kSolution, kTool})
    EXPECT_THAT(run(request(role, {"set-policy", std::to_string(canary.pid()), std::to_string(SCHED_OTHER)})),
                Succeeds());
  EXPECT_EQ(::sched_getscheduler(canary.pid()), SCHED_BATCH);
  expect_denied_only_inside({"set-policy", "0", std::to_string(SCHED_BATCH)});
}

TEST_P(Isolation, AnotherProcessCannotBeReadThroughProc) {
  const Unconfined canary{{"wait"}};
  ASSERT_THAT(await_guests(1), testing::ElementsAre(canary.pid()));
  for (const char* part : {"/environ", "/cmdline", "/fd/0"})
    expect_denied_only_inside({"read", "/proc/" + std::to_string(canary.pid()) + part});
}

TEST_P(Isolation, TheEnvironmentIsThatOfTheRequestAlone) {
  ASSERT_NE(std::getenv("TMPDIR"), nullptr);
  for (const Permissions role : {kSolution, kTool}) {
    Request printer = request(role, {"environment"});
    printer.environment = {"LANG=C.UTF-8"};
    EXPECT_EQ(run(printer).output, "LANG=C.UTF-8\n");
  }
}

TEST_P(Isolation, NoDescriptorIsInheritedBeyondTheThreeStreams) {
  const Fd leaky{check(::open("/dev/null", O_RDONLY), "cannot open /dev/null")};
  start(GetParam().allowed);
  for (const Permissions role : {kSolution, kTool}) EXPECT_EQ(run(request(role, {"descriptors"})).output, "0 1 2 ");

  const Output control;
  EXPECT_EQ(Unconfined({"descriptors"}, stage(), -1, control.file().get()).wait(), 0);
  EXPECT_THAT(read_all(control.file()), HasSubstr(" " + std::to_string(leaky.get()) + " "));
}

TEST_P(Isolation, AGuestHasNoCapabilitiesAndCanGainNone) {
  for (const Permissions role : {kSolution, kTool})
    EXPECT_THAT(run(request(role, {"read", "/proc/self/status"})).output,
                AllOf(HasSubstr("CapPrm:\t0000000000000000"), HasSubstr("NoNewPrivs:\t1")));
}

}  // namespace
}  // namespace sandbox::test
