#include "sandbox/launcher/watch.hpp"

#include <poll.h>

#include <algorithm>

namespace sandbox {
namespace {

using namespace std::chrono_literals;

// At 2 ms, a program that touches memory as fast as it can gets a few megabytes past its limit.
constexpr Micros kSolutionInterval = 2ms;
constexpr Micros kToolInterval = 20ms;

void handle_events(Guest& guest, Guest& partner, const pollfd* events) {
  if (events[0].revents) guest.read_errors();
  if (events[1].revents) guest.discard_input();
  if (!events[2].revents) return;
  guest.finish(&partner != &guest && (partner.running() || partner.output_is_open()));
  const Report& report = guest.report();
  const bool disapproves = report.signal || report.exit_code != guest.request().approving_exit;
  if (disapproves && partner.running() && partner.request().patient) return;
  guest.close_output();
  if (disapproves) partner.kill(Kill::Partner);
}

void check_on(Guest& guest, const Guest& partner) {
  if (guest.running())
    guest.enforce_limits(partner);
  else if (partner.is_idle())
    guest.close_output();
}

}  // namespace

std::vector<Report> watch(std::list<Guest>& guests, int owner) {
  const auto partner_of = [&](const Guest& guest) -> Guest& {
    return &guest == &guests.front() ? guests.back() : guests.front();
  };
  const bool any_solution =
      std::ranges::any_of(guests, [](const Guest& guest) { return guest.request().role == Role::Solution; });
  const Micros interval = any_solution ? kSolutionInterval : kToolInterval;
  Micros next_check = read_clock(CLOCK_MONOTONIC) + interval;

  std::vector<pollfd> events;
  while (std::ranges::any_of(guests, &Guest::running)) {
    events.assign({{owner, POLLIN, 0}});
    for (const Guest& guest : guests)
      for (const int descriptor : {guest.errors_descriptor(), guest.unread_descriptor(), guest.end_descriptor()})
        events.push_back({descriptor, POLLIN, 0});
    const timespec timeout{0, std::max(next_check - read_clock(CLOCK_MONOTONIC), 0us).count() * 1000};
    check(TEMP_FAILURE_RETRY(::ppoll(events.data(), events.size(), &timeout, nullptr)), "cannot wait for a guest");

    if (events[0].revents) {
      for (Guest& guest : guests) guest.kill(Kill::Cancelled);
      owner = -1;
    }
    for (const pollfd* own = &events[1]; Guest & guest : guests) {
      handle_events(guest, partner_of(guest), own);
      own += 3;
    }
    if (read_clock(CLOCK_MONOTONIC) < next_check) continue;
    for (Guest& guest : guests) check_on(guest, partner_of(guest));
    next_check = read_clock(CLOCK_MONOTONIC) + interval;
  }

  std::vector<Report> reports;
  for (const Guest& guest : guests) reports.push_back(guest.report());
  return reports;
}

}  // namespace sandbox
