#include "judge/cli/interrupts.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <tuple>

#include "judge/files/suspension.hpp"

namespace judge::cli {
namespace {

constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};

// A signal handler can reach nothing but globals.
sem_t arrival;
std::atomic<int> arrived = 0;
std::string notice_line;
std::array<struct sigaction, kSignals.size()> actions_before_notice;

void on_signal(int signal) {
  arrived = signal;
  ::sem_post(&arrival);
}

void restore_actions() {
  for (size_t i = 0; i < kSignals.size(); ++i) ::sigaction(kSignals[i], &actions_before_notice[i], nullptr);
}

void print_notice(int signal) {
  std::ignore = ::write(STDERR_FILENO, notice_line.data(), notice_line.size());
  restore_actions();
  std::raise(signal);
}

}  // namespace

Interrupts::Interrupts() {
  ::sem_init(&arrival, 0, 0);
  listener_ = std::jthread{[this] {
    while (::sem_wait(&arrival) != 0) {
    }
    if (arrived) source_.request_stop();
  }};
  for (const int number : kSignals) {
    struct sigaction action{};
    ::sigaction(number, nullptr, &action);
    if (number == SIGHUP && action.sa_handler == SIG_IGN) continue;  // As under nohup.
    action = {};
    action.sa_handler = on_signal;
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    ::sigaction(number, &action, nullptr);
  }
  handle_suspension();
}

Interrupts::~Interrupts() { ::sem_post(&arrival); }

int Interrupts::signal() { return arrived; }

InterruptNotice::InterruptNotice(const std::string& line) {
  notice_line = "judge: " + line + "\n";
  for (size_t i = 0; i < kSignals.size(); ++i) ::sigaction(kSignals[i], nullptr, &actions_before_notice[i]);
  struct sigaction action{};
  action.sa_handler = print_notice;
  for (size_t i = 0; i < kSignals.size(); ++i)
    if (actions_before_notice[i].sa_handler != SIG_IGN) ::sigaction(kSignals[i], &action, nullptr);
}

InterruptNotice::~InterruptNotice() { restore_actions(); }

}  // namespace judge::cli
