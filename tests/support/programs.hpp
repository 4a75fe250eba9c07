#pragma once

#include <random>
#include <string>

#include "judge/model/text.hpp"

namespace judge::test {

/// Writes a C program that is a function of `seed` alone. A disguise changes only its names, layout, comments and the
/// order of its functions.
class ProgramWriter {
 public:
  ProgramWriter(unsigned seed, bool disguised) : random_{seed}, disguised_{disguised} {}

  std::string program() {
    Strings functions;
    for (int i = 0; i < 4; ++i) functions.push_back(function(i));
    if (disguised_) std::ranges::reverse(functions);
    return (disguised_ ? "/* All my own work. */\n" : "") + std::string{"#include <stdio.h>\n"} +
           join(functions, "\n") +
           "int main() {\n  long a, b;\n  if (scanf(\"%ld %ld\", &a, &b) != 2) return 1;\n  printf(\"%ld\\n\", a + "
           "b);\n}\n";
  }

 private:
  std::string pick(const Strings& choices) { return choices[random_() % choices.size()]; }
  std::string variable() { return disguised_ ? pick({"total", "idx", "tmp"}) : pick({"x", "y", "z"}); }

  std::string fill(const std::string& pattern) {
    std::string text;
    for (const char c : pattern) {
      if (c == 'V')
        text += variable();
      else if (c == 'N')
        text += pick({"1", "2", "3", "10"});
      else if (c == 'O')
        text += pick({"+", "-", "*", "&"});
      else
        text += c;
    }
    return text;
  }

  std::string function(int number) {
    std::string text = (disguised_ ? "long helper_" : "long f") + std::to_string(number) +
                       (disguised_ ? "(long total,long idx,long tmp)\n{\n" : "(long x, long y, long z) {\n");
    for (int line = 0; line < 6; ++line) {
      const std::string statement = fill(pick({"V = V O V O N;", "if (V < V) V = V O N;", "while (V > N) V = V / 2;",
                                               "for (V = 0; V < N; V++) V += V;", "if (V == N) return V O V;"}));
      text += disguised_ ? "\t" + replace_all(statement, " = ", "=\n\t\t") + " // step\n" : "  " + statement + "\n";
    }
    return text + fill("  return V;\n}\n");
  }

  std::mt19937 random_;
  bool disguised_;
};

inline std::string random_program(unsigned seed, bool disguised = false) {
  return ProgramWriter{seed, disguised}.program();
}

}  // namespace judge::test
