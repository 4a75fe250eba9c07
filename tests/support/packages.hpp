// Small packages, and what solutions get on them.
#pragma once

#include "tests/support/problems.hpp"

namespace judge::test {

/// Prints its input's first word.
inline constexpr const char* kParrot = "#include <stdio.h>\nint main() { char s[99]; scanf(\"%s\", s); puts(s); }\n";

/// A test that `kParrot` passes or fails, under `stem` with each of the two extensions.
inline Tree parrot_test(const std::string& stem, bool passes, const std::string& answer = ".ans") {
  return {{stem + ".in", "yes\n"}, {stem + answer, passes ? "yes\n" : "no\n"}};
}

inline Tree merged(const std::vector<Tree>& trees) {
  Tree all;
  for (const Tree& tree : trees)
    for (const auto& [name, bytes] : tree) all[name] = bytes;
  return all;
}

/// Such as "WA 30/100", or "JE -/100".
inline std::string result_on(const Tree& package, const Files& files = {{"a.c", kParrot}}) {
  const Judgement judgement = judged(prepared(package), files);
  return name_of(*judgement.verdict) + " " + (judgement.score ? format_score(*judgement.score) : "-") + "/" +
         format_score(judgement.max_score);
}

inline std::string refusal_to_load(const Tree& package) {
  const TempDir folder{package};
  return refusal_of([&] { loaded(folder.path()); });
}

inline Strings warnings_about(const Tree& package) {
  const TempDir folder{package};
  Strings warnings;
  prepare(shared_judgehost(), loaded(folder.path()), {}, nullptr,
          [&](const Message& one) { warnings.push_back(with_remedy(one)); });
  return warnings;
}

/// A testlib checker that says what the test's answer file holds after its first word, which is its exit code.
inline constexpr const char* kDictatedChecker = R"(#include <stdio.h>
int main(int count, char** arguments) {  // It may give points.
  int code;
  FILE* answer = fopen(arguments[3], "r");
  fscanf(answer, "%d ", &code);
  for (int c; (c = getc(answer)) != EOF;) fputc(c, stderr);
  return code;
})";

/// An ICPC output validator that ends with the answer file's first number, and writes any second one to score.txt.
inline constexpr const char* kDictatedValidator = R"(#include <stdio.h>
int main(int count, char** arguments) {
  int code;
  char score[99], path[999];
  sprintf(path, "%sscore.txt", arguments[3]);
  if (fscanf(fopen(arguments[2], "r"), "%d %s", &code, score) == 2) fputs(score, fopen(path, "w"));
  return code;
})";

}  // namespace judge::test
