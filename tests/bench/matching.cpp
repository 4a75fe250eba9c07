#include "judge/classroom/people/matching.hpp"
#include "tests/bench/bench.hpp"

namespace judge::test {
namespace {

/// Letters that differ for each number, and a first name that a tenth of the class has.
std::string made_up_name(size_t number) {
  std::string surname;
  for (const char digit : std::to_string(1'000'000 + number)) surname += static_cast<char>('a' + (digit - '0'));
  return fmt::format("Name{} {}", static_cast<char>('a' + (number % 10)), surname);
}

double seconds_to_match_nobody(size_t students) {
  Batch batch;
  for (size_t i = 0; i < students; ++i) {
    batch.roster.push_back({.id = fmt::format("s{}", i), .name = made_up_name(i)});
    const std::string name = made_up_name(students + i);
    batch.students.push_back({.id = fmt::format("{} ({})", name, i),
                              .name = name,
                              .aliases = {fmt::format("moodle:{}", i)},
                              .named_only = true});
  }
  return median_of(5, [&] {
    return seconds_of([&] {
      const Matching matching = match_students(batch, moodle_issuers_of("class", {}), enrol(batch.roster, {}).users);
      require(matching.doubts.size() == students, "somebody was matched");
    });
  });
}

void matching_scaling() {
  const double small = seconds_to_match_nobody(400);
  const double large = seconds_to_match_nobody(4000);
  report_at_most("a roster that matches nobody: 4,000 against 400", large / small, 15,
                 fmt::format("{:.3f} s against {:.3f} s", large, small));
}

const Benchmark kMatchingScaling{"matching", matching_scaling};

}  // namespace
}  // namespace judge::test
