// A multi-pass problem and an output-only one.
#pragma once

#include "tests/support/fixtures.hpp"

namespace judge::test {

/// The first pass gets `send N` and prints a word without digits. The second gets `read WORD` and must print N.
inline constexpr const char* kRelayChecker = R"(#include <stdio.h>
#include <string.h>
int main(int count, char** arguments) {
  char step[9], given[99], said[99] = "";
  fscanf(fopen(arguments[1], "r"), "%8s %98s", step, given);
#ifdef TALKS
  printf("%s %s\n", step, given);
  fflush(stdout);
#endif
  scanf("%98s", said);
  FILE* log = fopen("judgemessage.txt", "a");
  fprintf(log, "%s gave %s. ", step, said);
  if (!strcmp(step, "read")) {
    fscanf(fopen("number", "r"), "%98s", given);
    return strcmp(said, given) ? 43 : 42;
  }
  if (strpbrk(said, "0123456789")) return 43;
  fputs(given, fopen("number", "w"));
  fprintf(fopen("nextpass.in", "w"), "read %s\n", said);
  return 42;
}
)";

/// A solution that does `on_send` with the number `n`, or `on_read` with the `word`.
inline std::string relay_solution(const std::string& on_send = "for (int i = 0; i < n; ++i) putchar('x');",
                                  const std::string& on_read = R"(printf("%d", (int)strlen(word));)") {
  return "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n"
         "int main() {\n  char step[9], word[99];\n  scanf(\"%8s %98s\", step, word);\n  int n = atoi(word);\n"
         "  if (step[0] == 's') { " +
         on_send + " }\n  else { " + on_read + " }\n  puts(\"\");\n}\n";
}

inline Tree relay_problem(const std::string& more_yaml = "") {
  return {{"relay/problem.yaml",
           "limits: {time: 1s, memory: 64MB}\nchecker: check.c\nprotocol: icpc\npasses: 2\n" + more_yaml},
          {"relay/check.c", kRelayChecker},
          {"relay/tests/sample.in", "send 3\n"},
          {"relay/tests/2.in", "send 7\n"}};
}

/// The answer to its test N, from 1 to 4, is N * 11. Its sample's is 0.
inline Tree eleven_problem(const std::string& more_yaml = "") {
  Tree files{{"eleven/problem.yaml", "output_only: true\n" + more_yaml},
             {"eleven/tests/sample.in", "0\n"},
             {"eleven/tests/sample.ans", "0\n"}};
  for (int number = 1; number <= 4; ++number) {
    const std::string stem = "eleven/tests/" + std::to_string(number);
    files[stem + ".in"] = std::to_string(number) + "\n";
    files[stem + ".ans"] = std::to_string(number * 11) + "\n";
  }
  return files;
}

}  // namespace judge::test
