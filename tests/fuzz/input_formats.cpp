// The notation of input formats, and learning one.

#include "judge/inputs/generate.hpp"
#include "judge/inputs/infer.hpp"
#include "judge/inputs/input_text.hpp"
#include "judge/inputs/notation.hpp"
#include "judge/inputs/smaller.hpp"
#include "judge/model/errors.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

void use_format(const std::string& input) {
  const Strings parts = parts_of(input, 2);
  const inputs::Format format = inputs::parse_format(parts[0]);
  inputs::misfit_of(format, parts[1]);
  const auto made = inputs::generate(format, 1, 2).values;
  int variants = 0;
  if (made) inputs::offer_smaller(*made, [&](const std::string&) { return ++variants > 50; });
}

void learn_from_tests(const std::string& input) try {
  const Strings tests = split(input, '\f');
  const inputs::Format format = inputs::parse_format(
      inputs::infer_format({.size = tests.size(), .read = [&](size_t index) { return tests[index]; }}));
  for (const std::string& test : tests) ensure(!inputs::misfit_of(format, test), "a learnt format fits its tests");
} catch (const inputs::Unlearnable&) {
  return;
} catch (const InputError& error) {
  ensure(false, std::string{"a learnt format can be read: "} + error.what());
}

}  // namespace

Targets input_format_targets() {
  return {
      {"formats",
       use_format,
       {"n m\nrepeat m\n  x y s\nwhere\nn in 2..9\nm in 1..9 by 2\nx in 1..n\ny in 1..n\ns in [A-C][a-z]{0,3}\n"
        "connected(x, y, 1..n)\nlen(s) <= i + 1\f2 1\n1 2 A\n",
        "repeat until \"0\"\n  op, then\n    A: k a[k]\n    B: z b[]\nwhere\nop in {A, B}\nk in 0..3\n"
        "a in 0..1 with 2 decimals\nz in {1}\nb in -5..5\nsum(a) < 2\nsorted(b)\fA 1 0.50\n0\n"}},
      {"inference", learn_from_tests, {"1\n5\n\f2\n1 7\n\f3\n2 3 8\n", "1 2\n.#\n\f2 1\n#\n.\n", "ab 0.5\n0\n\f0\n"}}};
}

}  // namespace judge::fuzz
