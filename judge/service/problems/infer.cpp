#include "judge/service/problems/infer.hpp"

#include "judge/feedback/learn.hpp"
#include "judge/inputs/generate.hpp"
#include "judge/inputs/input_text.hpp"
#include "judge/inputs/notation.hpp"
#include "judge/service/rights.hpp"

namespace judge {
namespace {

Strings examples_of(const std::string& notation) {
  constexpr size_t kExamples = 2;
  constexpr Bytes kLongest = 200;
  const inputs::Format format = inputs::parse_format(notation);
  Strings examples;
  for (int64_t seed = 1; seed <= 20 && examples.size() < kExamples; ++seed) {
    const auto made = inputs::generate(format, seed, 3).values;
    const std::string input = made ? inputs::text_of(*made) : "";
    if (made && input.size() <= kLongest && !contains(examples, input)) examples.push_back(input);
  }
  return examples;
}

}  // namespace

InferredFormat infer_input_format(Course& course, const Viewer& viewer, const std::string& problem) {
  require(viewer, Action::ReadSecrets);
  const Revision revision = course.catalog.prepared(course.catalog.load(problem), course.stop);
  if (std::string obstacle = obstacle_of_kind(revision); !obstacle.empty())
    return {.problem = revision.id, .obstacle = std::move(obstacle)};
  Jury jury{course.judgehost, revision, course.stop};
  InferredFormat learnt = learn_and_try_format(course.judgehost, revision, jury, course.stop);
  learnt.problem = revision.id;
  if (!learnt.input_format.empty()) learnt.examples = examples_of(learnt.input_format);
  if (revision.generates_inputs())
    learnt.notes.emplace_back("Its counterexamples come from its generator, and not from a format.");
  else if (!revision.input_format.empty())
    learnt.notes.emplace_back(
        "Its counterexamples come from the `input_format` that it states, and not from this one.");
  return learnt;
}

}  // namespace judge
