// What the tests of the commands share.
#pragma once

#include <csignal>

#include "tests/end_to_end/harness.hpp"

namespace judge::test {

using testing::AllOf;
using testing::Contains;
using testing::ContainsRegex;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::MatchesRegex;
using testing::Not;
using testing::StartsWith;
using testing::UnorderedElementsAre;

/// The problem `sum`, with `right.c` and `wrong.c` beside it. Its time limit is out of a busy machine's reach.
inline Tree sum_with_solutions() {
  Tree files = sum_problem("", "sum/");
  files["sum/problem.yaml"] = "title: Sum\nlimits: {time: 100s, memory: 64MB}\n";
  files.insert({{"right.c", kRightSum}, {"wrong.c", kOverflowingSum}});
  return files;
}

/// For a languages.yaml: the language of `.lost` files, whose compiler is not installed.
inline constexpr const char* kLostLanguage =
    "lost: {name: Lost, extensions: [.lost], package: lost-compiler, tools: [no-such-compiler],\n"
    "       compile: '{no-such-compiler} {sources}', run: ./program}\n";

/// A right solution to `sum` that sleeps in the last test until it gets `kWake`, so that a test can act in mid-run.
inline constexpr const char* kSleepingSum = R"(#include <signal.h>
#include <stdio.h>
#include <unistd.h>
static void wake(int number) {}
int main() {
  long a, b;
  scanf("%ld %ld", &a, &b);
  signal(SIGWINCH, wake);
  if (a == 4000000000) sleep(100);
  printf("%ld\n", a + b);
}
)";
/// Harmless to a program that has not set its handler yet.
inline constexpr int kWake = SIGWINCH;

/// The compiled solutions that a command is running.
inline std::vector<Descendant> guests_of(const Process& command) {
  std::vector<Descendant> guests = descendants_of(command.pid());
  std::erase_if(guests, [](const Descendant& process) { return process.name != "program"; });
  return guests;
}

/// Sends a signal to each solution that a command runs, until the command ends.
inline Outcome signal_guests_to_the_end(Process& command, int signal) {
  EXPECT_TRUE(eventually([&] {
    for (const Descendant& guest : guests_of(command)) ::kill(guest.pid, signal);
    return command.has_ended();
  }));
  return command.wait();
}

}  // namespace judge::test
