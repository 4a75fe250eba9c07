#include "judge/feedback/suspect.hpp"

#include "judge/model/unicode.hpp"

namespace judge {

Run Suspect::run(const sandbox::Input& input, const Fd& answer, const Test& test) {
  const auto start = Clock::now();
  Run run = solution_.run(input, answer, test);
  const Clock::duration off_cpu = Clock::now() - start - run.report.cpu;
  // Bounded, since it may only have slept.
  waited_ += std::clamp<Clock::duration>(off_cpu, Clock::duration::zero(), 3 * run.report.cpu);
  return run;
}

std::optional<Counterexample> Suspect::repeated_failure(const Run& first, const sandbox::Input& input, const Fd& answer,
                                                        const Test& test) {
  static constexpr size_t kLongestShown = 2 * kKiB;
  const Verdict verdict = *first.result.verdict;
  if (verdict == Verdict::AC || verdict == Verdict::JE || run(input, answer, test).result.verdict != verdict) return {};
  const auto shown = [](const Fd& file) {
    return valid_utf8(shorten(read_all(file, kLongestShown + 1), kLongestShown));
  };
  return Counterexample{.input = shown(input.reader()),
                        .expected = shown(answer),
                        .actual = shown(first.output.file()),
                        .verdict = verdict,
                        .is_cut = std::max(size_of(input.reader()), size_of(answer)) > kLongestShown};
}

}  // namespace judge
