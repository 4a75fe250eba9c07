// How `judge similar` grows with the class, from the command line to its last line of output.

#include "judge/classroom/downloads/intake.hpp"
#include "judge/service/classes/batch.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/programs.hpp"

namespace judge::test {
namespace {

constexpr unsigned kOneCopyIn = 50;

/// Each student's own, but for a disguised copy of the next one's now and then.
std::string own_program(unsigned student) {
  const bool copied = student % kOneCopyIn == 0;
  return random_program(copied ? student + 1 : student, copied);
}

/// As for an easy exercise, which has only a few solutions: each of its shingles has many holders.
std::string stock_program(unsigned student) { return random_program(student % 4, student % 3 == 0); }

struct SimilarRun {
  double seconds = 0;
  size_t copies = 0;
};

SimilarRun run_similar_on(unsigned students, std::string (*program_of)(unsigned)) {
  Tree files;
  for (unsigned i = 0; i < students; ++i) files[fmt::format("class/s{}/main.c", i)] = program_of(i);
  const Site site{files};
  {
    Course course{{.data = site.data(), .judgehost = judgehost_options()}};
    course.publisher.current("false-coin");
    queue_batch(course, Viewer::local(),
                read_class(site / "class", {course.judgehost.languages(), {"false-coin"}, {"false-coin"}}));
  }
  const auto run = [&](const Strings& more) {
    Strings command{"similar", "--batch", "class"};
    append(command, more);
    const auto result = site.run(command);
    require(result.status == 0, "similar failed");
    return result.out;
  };
  const Strings listed = lines_of(run({"--top", std::to_string(2 * students / kOneCopyIn), "--show", "0"}));
  return {
      .seconds = median_of(3, [&] { return seconds_of([&] { run({}); }); }),
      .copies = static_cast<size_t>(std::ranges::count_if(listed, [](const auto& line) { return has(line, "100%"); }))};
}

void similar_scaling() {
  constexpr unsigned kSmall = 400;
  constexpr unsigned kLarge = 4000;
  for (const auto& [kind, program_of] : {std::pair{"own programs", &own_program}, {"four solutions", &stock_program}}) {
    const SimilarRun small = run_similar_on(kSmall, program_of);
    const SimilarRun large = run_similar_on(kLarge, program_of);
    require(large.copies >= kLarge / kOneCopyIn, "similar missed a copy");
    report_at_most(fmt::format("{}: 4,000 students against 400", kind), large.seconds / small.seconds, 12,
                   fmt::format("{:.2f} s against {:.2f} s", large.seconds, small.seconds));
  }
}

const Benchmark kSimilarScaling{"similar", similar_scaling};

}  // namespace
}  // namespace judge::test
