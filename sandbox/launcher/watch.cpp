#include "sandbox/launcher/watch.hpp"

#include <poll.h>

#include <algorithm>

namespace sandbox {
namespace {

using namespace std::chrono_literals;

// At 2 ms, a program that touches memory as fast as it can gets a few megabytes past its limit.
constexpr Micros kSolutionInterval = 2ms;
constexpr Micros kToolInterval = 20ms;

// The entries for `poll` are the owner's, and then these for each guest.
enum GuestEvent : uint8_t { HasErrors, HasUnreadInput, HasEnded, EventsPerGuest };

pollfd readable(int descriptor) { return {.fd = descriptor, .events = POLLIN}; }

/// A guest that runs alone is its own `partner`.
void handle_end(Guest& guest, Guest& partner) {
  const bool is_paired = &partner != &guest;
  const bool ended_first = is_paired && (partner.running() || partner.output_is_open());
  guest.finish(ended_first);
  const Report& report = guest.report();
  const bool disapproves = report.signal != 0 || report.exit_code != guest.request().approving_exit;
  // For a patient partner, `check_on` closes the output once that has gone idle.
  if (disapproves && partner.running() && partner.request().patient) return;
  guest.close_output();
  if (disapproves) partner.kill(Kill::Partner);
}

void handle_events(Guest& guest, Guest& partner, const pollfd* events) {
  if (events[HasErrors].revents) guest.read_errors();
  if (events[HasUnreadInput].revents) guest.discard_input();
  if (events[HasEnded].revents) handle_end(guest, partner);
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
      std::ranges::any_of(guests, [](const Guest& guest) { return !guest.request().permissions.processes; });
  const Micros interval = any_solution ? kSolutionInterval : kToolInterval;
  Micros next_check = read_clock(CLOCK_MONOTONIC) + interval;

  std::vector<pollfd> events;
  while (std::ranges::any_of(guests, &Guest::running)) {
    events.assign({readable(owner)});
    for (const Guest& guest : guests)
      for (const int descriptor : {guest.errors_descriptor(), guest.unread_descriptor(), guest.end_descriptor()})
        events.push_back(readable(descriptor));
    const std::chrono::nanoseconds until_check = std::max(next_check - read_clock(CLOCK_MONOTONIC), 0us);
    const timespec timeout{.tv_sec = 0, .tv_nsec = until_check.count()};
    check(TEMP_FAILURE_RETRY(::ppoll(events.data(), events.size(), &timeout, nullptr)), "cannot wait for a guest");

    if (events[0].revents) {
      for (Guest& guest : guests) guest.kill(Kill::Cancelled);
      owner = -1;  // `poll` passes over it from now on.
    }
    const pollfd* events_of_guest = &events[1];
    for (Guest& guest : guests) {
      handle_events(guest, partner_of(guest), events_of_guest);
      events_of_guest += EventsPerGuest;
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
