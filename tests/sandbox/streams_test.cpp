// Standard input, output and error.
#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

SUITE_BEHIND_BARRIERS(Streams);

TEST_P(Streams, EachRunReadsTheInputFromItsStart) {
  const std::string bytes{"1 2\0\xff\n", 6};
  const Input input{bytes};
  for (const Permissions role : {kSolution, kTool}) EXPECT_EQ(run(request(role, {"cat"}), input).output, bytes);
}

TEST_P(Streams, CanBeOpenedByName) {
  for (const Permissions role : {kSolution, kTool}) {
    EXPECT_EQ(run(request(role, {"copy", "/dev/stdin", "/dev/stdout"}), Input{"text"}).output, "text");
    EXPECT_EQ(run(request(role, {"copy", "/dev/fd/0", "/dev/stderr"}), Input{"text"}).errors, "text");
    EXPECT_THAT(run(request(role, {"copy", "/dev/stdin", "/dev/null"}), Input{"text"}), Succeeds());
  }
}

TEST_P(Streams, InputCanBeMapped) { EXPECT_EQ(run(solution({"map-input"}), Input{"text"}).output, "texttext"); }

TEST_P(Streams, InputCannotBeChangedByOpeningItAgain) {
  const Input input{"text"};
  for (const Words& act : {Words{"append", "/dev/stdin"}, Words{"create", "/dev/stdin", "0"}}) {
    for (const Permissions role : {kSolution, kTool}) EXPECT_THAT(run(request(role, act), input), IsDenied());
    EXPECT_EQ(Unconfined{act}.wait(), 0);
  }
  EXPECT_EQ(read_all(input.reader()), "text");
}

TEST_P(Streams, OutputCannotBeReadBack) { expect_denied_only_inside({"read", "/dev/stdout"}); }

TEST_P(Streams, OutputMayReachItsLimitAndIsCutOneBytePastIt) {
  const Outcome at_limit = run(solution({"print", std::to_string(kMiB)}));
  EXPECT_THAT(at_limit, Succeeds());
  EXPECT_EQ(at_limit.output_size, kMiB);

  const Outcome past = run(solution({"print", std::to_string(3 * kMiB)}));
  EXPECT_THAT(past, Not(Succeeds()));
  EXPECT_EQ(past.output_size, kMiB + 1);
  EXPECT_EQ(past.output.size(), kMiB + 1);
}

TEST_P(Streams, ErrorsThatFitAreKeptWhole) {
  const size_t dots = kErrorsKept - 8;
  EXPECT_EQ(run(solution({"complain", std::to_string(dots)})).errors, "start" + std::string(dots, '.') + "end");
}

TEST_P(Streams, LongErrorsKeepTheirStartAndEndAndBreakNoLimit) {
  const Outcome outcome = run(solution({"complain", std::to_string(2 * kMiB)}));
  EXPECT_THAT(outcome, Succeeds());
  const size_t half = kErrorsKept / 2;
  EXPECT_EQ(outcome.errors, "start" + std::string(half - 5, '.') + "\n[...]\n" + std::string(half - 3, '.') + "end");
}

}  // namespace
}  // namespace sandbox::test
