#include "sandbox/launcher/fork_server.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <algorithm>

#include "sandbox/channel.hpp"
#include "sandbox/fork_server/protocol.hpp"

namespace sandbox {
namespace {

static_assert(kForkSocket == kMaxDescriptors - 1);

Request with_fork_library(Request request, const Path& library) {
  request.grants.push_back(library);
  // From the guest's folder, since the loader would split the workspace's path at a blank or a colon.
  request.environment.push_back(std::string{"LD_PRELOAD=../"} + kForkLibrary);
  std::string& imports = request.environment.emplace_back(std::string{kForkImportsVariable} + "=");
  for (const std::string& module : request.fork_imports) imports.append(module).append(" ");
  return request;
}

}  // namespace

ForkServer::ForkServer(const Request& request, Views& views, const Filters& filters, const ForkSetting& setting,
                       int owner)
    : served_{request}, own_{with_fork_library(request, setting.library)}, filters_{filters}, view_{views.of(own_)} {
  std::array<int, 2> ends{};
  check(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "cannot make a socket");
  socket_ = Fd{ends[0]};
  const Fd servers_end{ends[1]};
  const Output& output = setting.output;
  check(::ftruncate(output.file().get(), 0), "cannot empty a file");
  server_.emplace(own_, view_, Guest::Streams{.input = setting.input.reader(), .output = output.writer()},
                  [&](std::array<int, 3> streams) {
                    return spawn(own_, *view_, filters, {.streams = streams, .fork_socket = servers_end.get()});
                  });
  if (!await_readiness(owner)) return;
  server_->enforce_limits(*server_);
  server_->read_errors();
  start_up_cpu_ = server_->report().cpu;
  // What it printed would be missing from each copy's output.
  is_ready_ = server_->report().killed == Kill::None && server_->report().errors.empty() && size_of(output.file()) == 0;
}

bool ForkServer::await_readiness(int owner) {
  constexpr int kIntervalMs = 2;
  std::array<pollfd, 3> events{{{.fd = socket_.get(), .events = POLLIN},
                                {.fd = server_->end_descriptor(), .events = POLLIN},
                                {.fd = owner, .events = POLLIN}}};
  while (check(TEMP_FAILURE_RETRY(::poll(events.data(), events.size(), kIntervalMs)), "cannot wait for a guest") == 0)
    server_->enforce_limits(*server_);
  return events[0].revents != 0 && read_answer().has_value();
}

std::optional<pid_t> ForkServer::read_answer() const {
  constexpr int kLongestWaitMs = 30'000;
  pollfd event{.fd = socket_.get(), .events = POLLIN};
  // A copy may be about to run that nobody watches. Failing ends the launcher, and its keeper ends the rest.
  if (TEMP_FAILURE_RETRY(::poll(&event, 1, kLongestWaitMs)) <= 0)
    throw std::runtime_error{"the host stalled a fork server, or left it stopped"};
  pid_t answer = 0;
  if (::read(socket_.get(), &answer, sizeof answer) != sizeof answer) return {};
  return answer;
}

Spawned ForkServer::fork(std::array<int, 3> streams) {
  const Bpf& filter = filters_.of_copy();
  ForkOrder order{.filter_size = filter.size(), .sees_all_of_proc = view_->root.has_value()};
  if (filter.size() > order.filter.size()) throw std::logic_error{"the filter is too long for a fork server"};
  std::ranges::copy(filter, order.filter.begin());
  std::vector<int> descriptors{streams.begin(), streams.end()};
  const std::optional<Ruleset> ruleset = ruleset_for(*view_);
  if (ruleset) descriptors.push_back(ruleset->descriptor());

  const bool is_sent = send_packet(socket_.get(), {reinterpret_cast<const char*>(&order), sizeof order}, descriptors);
  const std::optional<pid_t> copy = is_sent ? read_answer() : std::nullopt;
  if (!copy) throw Gone{};
  const auto ended = static_cast<int>(check(::syscall(SYS_pidfd_open, *copy, 0), "cannot watch a guest"));
  return {.pid = *copy, .ended = Fd{ended}, .cpu_correction = start_up_cpu_};
}

}  // namespace sandbox
