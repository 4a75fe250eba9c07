#include "judge/language/prelude.hpp"

#include <future>
#include "judge/language/executable.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {
namespace {

/// The compiler's message, or what the program prints.
std::string outcome_of(Judgehost& judgehost, const Files& files, bool plain) {
  const auto toolchain = judgehost.toolchain(judgehost.languages().of_files(names_in(files)).id);
  const Recipe recipe{.toolchain = toolchain, .layout = lay_out(toolchain->language, files), .plain = plain};
  const Build built = build(judgehost, recipe, {});
  if (!built.succeeded) return "CE " + built.message.substr(0, built.message.find("/judge-scratch"));
  const Executable program{judgehost, recipe, built};
  const sandbox::Output output;
  const sandbox::Report report =
      judgehost.sandbox().run(program.request({std::chrono::seconds{10}, 256 * kMiB}, false), sandbox::Input{}, output);
  return (report.succeeded() ? "OK " : "RE ") + read_all(output.file());
}

TEST(Prelude, HoldsOnlyHeadersThatTheSourceSurelyStartsWith) {
  const std::map<std::string, std::string> cases{
      {"#include <vector>\n#include <map>\n#include <iostream>\n", "iostream vector"},
      {"// mine\n/* all\n of it */ # include<iostream> // io\n#include <stdio.h>\n#include <vector>",
       "iostream vector"},
      {"#include <iostream>\n#include <bits/stdc++.h>\n", "bits/stdc++.h"},
      {"#include <bits/stdc++.h>\n#define NDEBUG\n#include \"bits/stdc++.h\"\n", ""},
      {"#include <iostream>\nusing namespace std;\n#include <vector>\n", "iostream"},
      {"#include <iostream> /* */ #include <vector>\n", "iostream"},
      {"#define NDEBUG\n#include <iostream>\n", ""},
      {"#pragma GCC optimize(3)\n#include <iostream>\n", ""},
      {"#include <termios.h>\n#include <iostream>\n", ""},
      {"#include \"iostream\"\n", ""},
      {"#include_next <iostream>\n", ""},
      {"// joined \\\n#include <iostream>\n", ""},
      {"/* #include <iostream>\n", ""},
      {"#if 0\n#include <iostream>\n#endif\n", ""}};
  for (const auto& [source, headers] : cases)
    EXPECT_EQ(headers_of_prelude(source, {"bits/stdc++.h", "iostream vector"}), words_of(headers)) << source;
}

TEST(Prelude, ShortcutsChangeNoOutcome) {
  const std::string io = "#include <iostream>\n";
  const std::string all = "#include <bits/stdc++.h>\n";
  const std::string using_std = "using namespace std;\n";
  const auto one = [](const std::string& source) { return Files{{"a.cpp", source}}; };
  const std::vector<std::pair<Files, std::string>> corpus{
      {one(io + "int main() { std::cout << __LINE__ << __FILE__; }"), "OK 2solution.cpp"},
      {one(io + "int main() { std::vector<int> missing; }"), "CE"},
      {one(io + using_std + "int map = 1, sort = 2, queue = 3; int main() { cout << map + sort + queue; }"), "OK 6"},
      {one(io + "struct Early { Early() { std::cout << 1; } } early; int main() {}"), "OK 1"},
      {one(io + "#include <thread>\nint main() { std::thread{[] { std::cout << 2; }}.join(); }"), "OK 2"},
      {one(io + "#define NDEBUG\n#include <cassert>\nint main() { assert(false); }"), "OK "},
      {one("#define string 1\n" + io + "int main() {}"), "CE"},
      {one("#define _GLIBCXX_ASSERTIONS\n" + io + "int main() { return std::string{}[5] * 0; }"), "RE "},
      {one("// joined \\\n" + io + "int main() { std::cout << 1; }"), "CE"},
      {one(io + "int nowhere(); int main() { return nowhere(); }"), "CE"},
      {one(io), "CE"},
      {one(all + "int main() { try { std::vector<int>{}.at(1); } catch (std::exception&) { puts(\"x\"); } }"), "OK x"},
      {one(all + "#define int long long\nsigned main() { std::cout << sizeof(int); assert(false); }"), "RE "},
      {one(all + using_std + "int count; int main() { return count; }"), "CE"},
      {one(all + "int main() { int n = 1 }"), "CE"},
      {one(all + "int main() { cout << 1; }"), "CE"},
      {one(all + "#define NDEBUG\n#include <assert.h>\nint main() { assert(false); }"), "OK "},
      {one(all + "template <> void std::swap(size_t&, size_t&) noexcept {}\nint main() {}"), "OK "},
      {one(io + "int main() { return missing; }"), "CE"},
      {one(io + "int main() { std::cout >> 1; }"), "CE"},
      {one("#include <set>\n#include <map>\n" + io + "int main() { std::cout << std::set{1, 1}.size(); }"), "OK 1"},
      {{{"a.cpp", "#include <vector>\nint main() { return own; }"}, {"vector", "int own;"}}, "OK "},
      {{{"a.c", "#include <math.h>\n#include <stdio.h>\nint main(int n) { printf(\"%g\", cbrt(n * 8)); }"}}, "OK 2"},
      {{{"a.c",
         "#include <stdlib.h>\nint main(int n) { int a[2] = {}; int by(const void* x, const void* y) { return n; } "
         "qsort(a, 2, 4, by); }"}},
       "OK "},
      {{{"a.c", "char a[3L << 30], b[3L << 30]; int main(int n) { return a[n] + b[n]; }"}}, "CE"}};

  const TempDir cache;
  Judgehost::Options options = judgehost_options();
  options.cache = cache.path();
  Judgehost judgehost{options};
  for (const auto& [files, start] : corpus) {
    auto plain = std::async(std::launch::async, outcome_of, std::ref(judgehost), files, true);
    const std::string quick = outcome_of(judgehost, files, false);
    EXPECT_THAT(quick, testing::StartsWith(start)) << files[0].bytes;
    // A linker names the compiler's temporary file.
    if (const std::string expected = plain.get(); !has(expected, "collect2") && !has(expected, "/ld: ")) {
      EXPECT_EQ(quick, expected) << files[0].bytes;
    } else {
      EXPECT_THAT(expected, testing::StartsWith(start));
    }
  }
  const auto is_large = [](const Path& file) { return fs::file_size(file) > 10 * kMiB; };
  EXPECT_EQ(std::ranges::count_if(files_below(cache / "files"), is_large), 2) << "two preludes were wanted twice";
}

TEST(Build, ARememberedComplaintNamesOnlyTheAuthorsOwnFile) {
  for (const std::string name : {"ada.c", "bob.c"})
    EXPECT_THAT(outcome_of(shared_judgehost(), {{name, "int main() { return missing; }"}}, false),
                testing::StartsWith("CE " + name));
}

TEST(Prelude, APrecompiledOneGivesTheSameExecutableAndADamagedOneDoesNoHarm) {
  const TempDir cache;
  Judgehost::Options options = judgehost_options();
  options.cache = cache.path();
  const auto executable_of = [&](const std::string& comment) {
    Judgehost judgehost{options};
    const auto toolchain = judgehost.toolchain("cpp");
    const Files files{
        {"a.cpp", "#include <vector>\nint main(int n, char**) { return std::vector<int>(n).at(0); }" + comment}};
    return build(judgehost, {toolchain, lay_out(toolchain->language, files)}, {}).files.at(0).content;
  };
  const Hash without = executable_of("");
  EXPECT_EQ(executable_of("// builds it"), without);
  EXPECT_EQ(executable_of("// finds it"), without);

  const std::vector<Path> files = files_below(cache / "files");
  const Path precompiled = std::ranges::max(files, {}, [](const Path& file) { return fs::file_size(file); });
  ASSERT_GT(fs::file_size(precompiled), 5 * kMiB);
  write_file(precompiled, read_file(precompiled, kGiB).substr(0, kMiB));
  EXPECT_FALSE(executable_of("// meets the damage").empty());
}

}  // namespace
}  // namespace judge::test
