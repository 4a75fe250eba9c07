// Linked into a program of unit tests, with the linker's --wrap=main, to tell the judge how a case ended.
//
// The judge sends a secret on standard input. It is taken from there before any of the solution's code runs, and is
// printed with the outcome only when the framework's `main` returns. So leaving early or printing "PASSED" proves
// nothing. All else that the program prints goes to standard error. Without a secret, as when the cases are listed,
// the program runs as it is.

#include <cxxabi.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

// NOLINTBEGIN(misc-use-internal-linkage): other units call these by their assembler names.
// The linker fixes these names.
int framework_main(int count, char** arguments) __asm__("__real_main");
int reporting_main(int count, char** arguments) __asm__("__wrap_main");
int library_mkstemp(char* pattern) __asm__("__real_mkstemp");
int local_mkstemp(char* pattern) __asm__("__wrap_mkstemp");

// The judge calls these from the code that it puts in place of what is missing.
void judge_unbuilt(const char* errors) __asm__("judge_unbuilt");
void judge_unwritten(const char* symbol) __asm__("judge_unwritten");
// NOLINTEND(misc-use-internal-linkage)

namespace {

constexpr size_t kLongestSecret = 64;
char secret[kLongestSecret + 1];  // NOLINT(modernize-avoid-c-arrays): it is compiled under any standard.
int report_descriptor = -1;
pid_t first_process = 0;

void take_secret() {
  if (read(STDIN_FILENO, secret, kLongestSecret) <= 0) return;
  const int nothing = open("/dev/null", O_RDONLY);
  dup2(nothing, STDIN_FILENO);
  close(nothing);
  report_descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  first_process = getpid();
}

// This runs before every constructor.
__attribute__((section(".preinit_array"), used)) void (*const kFirstOfAll)() = take_secret;

void report(const char* outcome, const char* message) {
  fflush(nullptr);
  if (report_descriptor >= 0 && getpid() == first_process)
    dprintf(report_descriptor, "%s %s\n%s", secret, outcome, message);
}

}  // namespace

int reporting_main(int count, char** arguments) {
  report(framework_main(count, arguments) == 0 ? "passed" : "failed", "");
  return 0;
}

// GoogleTest captures output in a file in /tmp, where a guest cannot write.
int local_mkstemp(char* pattern) {
  constexpr size_t kLength = 5;
  if (strncmp(pattern, "/tmp/", kLength) == 0) memmove(pattern, "././/", kLength);
  return library_mkstemp(pattern);
}

void judge_unbuilt(const char* errors) {
  report("unbuilt", errors);
  _exit(0);
}

void judge_unwritten(const char* symbol) {
  int status = 0;
  const char* name = abi::__cxa_demangle(symbol, nullptr, nullptr, &status);
  report("unwritten", name ? name : symbol);
  _exit(0);
}
