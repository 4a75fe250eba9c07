#include "sandbox/launcher/runner.hpp"

#include <poll.h>

#include <list>

#include "sandbox/fork_server/protocol.hpp"
#include "sandbox/launcher/watch.hpp"

namespace sandbox {
namespace {

std::array<Guest::Streams, 2> pipes_between_pair() {
  constexpr int kPipeSize = 1 << 20;
  Pipe to_second = Pipe::make();
  Pipe to_first = Pipe::make();
  for (const Pipe* pipe : {&to_second, &to_first}) ::fcntl(pipe->writer.get(), F_SETPIPE_SZ, kPipeSize);
  return {Guest::Streams{.input = std::move(to_first.reader), .output = std::move(to_second.writer)},
          Guest::Streams{.input = std::move(to_second.reader), .output = std::move(to_first.writer)}};
}

Guest::Streams streams_of_lone_guest(const Order& order) {
  const std::vector<Fd>& given = order.descriptors;
  return {.input = given.at(0).duplicate(),
          .output = given.at(1).duplicate(),
          .errors = given.size() > 2 ? given[2].duplicate() : Fd{}};
}

bool can_be_forked(const Order& order) {
  const Request& request = order.guests.front();
  return request.may_fork && order.guests.size() == 1 && request.permissions == kSolution &&
         request.limits.scratch == 0 && request.writable_file.empty();
}

}  // namespace

Runner::Runner(const Path& workspace, Barriers barriers, int owner)
    : owner_{owner},
      views_{workspace, barriers},
      filters_{barriers},
      fork_setting_{.library = workspace / kForkLibrary, .input = Input{}} {
  filters_.install_shared();
}

void Runner::await_order() {
  constexpr int kLongestIdleMs = 10'000;
  pollfd order{.fd = owner_, .events = POLLIN};
  if (fork_server_ && ::poll(&order, 1, kLongestIdleMs) == 0) fork_server_.reset();
}

std::optional<Report> Runner::run_forked(const Request& request, const Order& order) {
  if (!fork_server_ || !fork_server_->serves(request))
    fork_server_.emplace(request, views_, filters_, fork_setting_, owner_);
  if (!fork_server_->serves(request)) return {};
  std::list<Guest> guests;
  try {
    guests.emplace_back(request, fork_server_->view(), streams_of_lone_guest(order),
                        [&](std::array<int, 3> streams) { return fork_server_->fork(streams); });
  } catch (const ForkServer::Gone&) {
    return {};
  }
  Report report = watch(guests, owner_).front();
  report.forked = true;
  return report;
}

std::vector<Report> Runner::run(const Order& order) {
  if (can_be_forked(order))
    if (std::optional<Report> report = run_forked(order.guests.front(), order)) return {std::move(*report)};
  fork_server_.reset();

  const bool paired = order.guests.size() == 2;
  std::array<Guest::Streams, 2> ends =
      paired ? pipes_between_pair() : std::array<Guest::Streams, 2>{streams_of_lone_guest(order)};
  std::list<Guest> guests;
  for (size_t i = 0; i < order.guests.size(); ++i) {
    const Request& request = order.guests[i];
    const std::shared_ptr<const View> view = views_.of(request);
    guests.emplace_back(request, view, std::move(ends.at(i)), [&](std::array<int, 3> streams) {
      return spawn(request, *view, filters_, {.streams = streams, .paired = paired});
    });
  }
  return watch(guests, owner_);
}

}  // namespace sandbox
