// What programs may count on when they run, behind each barrier, whatever the distribution.
#include "judge/language/executable.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {
namespace {

class Runtime : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    const sandbox::Barriers offered = shared_judgehost().sandbox().barriers();
    Judgehost::Options options = judgehost_options();
    options.barriers = GetParam() == "namespaces" ? sandbox::Barriers{.namespaces = offered.namespaces}
                                                  : sandbox::Barriers{.landlock = offered.landlock};
    if (options.barriers == sandbox::Barriers{}) GTEST_SKIP() << "this host lacks " << GetParam();
    judgehost_.emplace(options);
  }

  /// What the program prints, and then any complaint.
  std::string printed_by(const File& source, const Strings& flags = {}) {
    const auto toolchain = judgehost_->toolchain(judgehost_->languages().of_files({source.name}).id);
    const Recipe recipe{.toolchain = toolchain, .layout = lay_out(toolchain->language, {source}), .flags = flags};
    const Build built = build(*judgehost_, recipe, {});
    if (!built.succeeded) return built.message;
    const Executable program{*judgehost_, recipe, built};
    const sandbox::Output output;
    const sandbox::Report report = judgehost_->sandbox().run(
        program.request({std::chrono::seconds{30}, 256 * kMiB}, false), sandbox::Input{}, output);
    return read_all(output.file()) + (report.succeeded() ? "" : "failed: " + report.errors);
  }

 private:
  std::optional<Judgehost> judgehost_;
};
INSTANTIATE_TEST_SUITE_P(, Runtime, testing::Values("namespaces", "landlock"),
                         [](const auto& wall) { return wall.param; });

TEST_P(Runtime, CHasLocalesUnderTheirNamesOnLinuxAndWindows) {
  EXPECT_EQ(printed_by({"a.c", R"(#include <locale.h>
#include <wchar.h>
int main(void) {
  const char* names[] = {"", "C.UTF-8", "en_US.UTF-8", "pl_PL.utf8", "Russian", "rus", "chs", ".UTF8", "nowhere"};
  setlocale(LC_ALL, "");
  for (int i = 0; i < 9; ++i) wprintf(setlocale(LC_CTYPE, names[i]) ? L"ż" : L"-");
})"}),
            "żżżżżżżż-");
}

TEST_P(Runtime, CppAndPythonGetNamedLocalesAndTheAmericanOneIsWhole) {
  EXPECT_EQ(printed_by({"a.cpp", R"(#include <cstdio>
#include <locale>
int main() {
  std::locale::global(std::locale(""));
  std::printf("%'d %d ", 1234567, std::toupper(L'я', std::locale("ru_RU.UTF-8")) == L'Я');
  std::locale::global(std::locale("en_US.UTF-8"));
  std::printf("%'d", 1234567);
})"}),
            "1234567 1 1,234,567");
  EXPECT_EQ(printed_by({"a.py", R"(import locale
locale.setlocale(locale.LC_ALL, "tr_TR.UTF-8")
locale.setlocale(locale.LC_ALL, "en_US.UTF-8")
print(locale.currency(1234.5, grouping=True)))"}),
            "$1,234.50\n");
}

TEST_P(Runtime, TimeIsInUtcAndOtherZonesAreKnown) {
  EXPECT_EQ(printed_by({"a.c", R"(#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
  const time_t start = 0;
  printf("%d ", localtime(&start)->tm_hour);
  setenv("TZ", "Asia/Tokyo", 1);
  printf("%d", localtime(&start)->tm_hour);
})"}),
            "0 9");
  EXPECT_EQ(printed_by({"a.py", R"(import datetime, zoneinfo
print(datetime.datetime.fromtimestamp(0, zoneinfo.ZoneInfo("Asia/Tokyo")).hour))"}),
            "9\n");
}

TEST_P(Runtime, PythonRecursesDeeplyAfterItsUsualPreparations) {
  EXPECT_EQ(printed_by({"a.py", R"(import resource, sys, threading
resource.setrlimit(resource.RLIMIT_STACK, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
sys.setrecursionlimit(10 ** 6)
threading.stack_size(1 << 29)
def depth(n): return n and depth(n - 1) + 1
threading.Thread(target=lambda: print(depth(100000))).start())"}),
            "100000\n");
}

TEST_P(Runtime, PythonKnowsItsUserAndFolderAndHasAnEventLoop) {
  EXPECT_EQ(printed_by({"a.py", R"(import asyncio, getpass, os, pathlib
print(getpass.getuser(), pathlib.Path.home(), os.listdir(os.getcwd()), asyncio.run(asyncio.to_thread(abs, -5))))"}),
            "nobody /nonexistent ['solution.py'] 5\n");
}

TEST_P(Runtime, NumpyFindsItsLinearAlgebra) {
  if (!fs::exists("/usr/lib/python3/dist-packages/numpy")) GTEST_SKIP() << "python3-numpy is not installed";
  EXPECT_EQ(printed_by({"a.py", "import numpy\nprint(round(numpy.linalg.det([[3, 1], [2, 4]])))"}), "10\n");
}

TEST_P(Runtime, OldCIsTakenByEveryGccUnlessTheProblemAsksForErrors) {
  const File old{"a.c", R"(twice(n) { return 2 * n; }
void nothing(void) { return 0; }
main() { int* pointer = 5; char* other = pointer; printf("%d", twice(atoi("21"))); })"};
  EXPECT_EQ(printed_by(old), "42");
  EXPECT_THAT(printed_by(old, {"-Werror"}), testing::HasSubstr("error: implicit declaration"));
}

TEST_P(Runtime, CharIsSignedAndProductsAreRoundedOnEveryProcessor) {
  // The attribute lets x86 fuse a multiplication and an addition, as ARM always may.
  const File source{"a.c", R"(#include <stdio.h>
#ifdef __x86_64__
#define FUSING __attribute__((target("fma"), noinline))
#define CAN_FUSE __builtin_cpu_supports("fma")
#else
#define FUSING
#define CAN_FUSE 1
#endif
volatile double tenth = 0.1;
FUSING double rest(void) { return tenth * 10 - 1; }
int main(void) { printf("%d %g", (char)200, CAN_FUSE ? rest() : 0); })"};
  EXPECT_EQ(printed_by(source), "-56 0");
}

}  // namespace
}  // namespace judge::test
