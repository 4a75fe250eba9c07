// Problems whose tests are the cases of a framework. In each, `twice` has the first case and `half` the other two.
#include <fmt/core.h>

#include "tests/end_to_end/coursework.hpp"

namespace judge::test {
namespace {

Tree halving_problem(const std::string& framework, const File& tests, const Tree& solution) {
  Tree files{{"halve/problem.yaml", fmt::format("limits: {{time: 1s, memory: 512MB}}\nunit_tests: {{framework: {}, "
                                                "files: [{}]}}\nreference: solution/\nsamples: ['*']\n",
                                                framework, tests.name)},
             {"halve/" + tests.name, tests.bytes}};
  for (const auto& [name, text] : solution) files[Path{"halve/solution"} / name] = text;
  return files;
}

Json halving_with(const Site& site, const Tree& files) {
  const std::string folder = random_hex(4);
  for (const auto& [name, text] : files) site.add({{Path{folder} / name, text}});
  return site.json({"submit", "halve", folder});
}

struct CppTests {
  std::string framework, source;
  Strings cases;
};

Tree cpp_halving(const std::string& half) {
  return {{"numbers.h", "int twice(int);\nint half(int);\n"},
          {"numbers.cpp", "#include <cstdio>\n#include <cstdlib>\nint twice(int n) { return 2 * n; }\n" + half}};
}

class CppCases : public testing::TestWithParam<CppTests> {};

TEST_P(CppCases, EachHasItsOwnVerdict) {
  const auto& [framework, source, cases] = GetParam();
  const Tree right = cpp_halving("int half(int n) { return n / 2; }");
  const Site site{halving_problem(framework, {"numbers_test.cpp", source}, right)};
  const auto with_half = [&](const std::string& body) {
    return halving_with(site, cpp_halving("int half(int n) { " + body + " }"));
  };

  const Json passed = halving_with(site, right);
  EXPECT_EQ(verdict_and_score(passed), "AC 100");
  EXPECT_EQ(rows_of(passed.at("tests"), {"name"}), cases);
  const Json wrong = with_half("return n == 8 ? 4 : 4321;");
  EXPECT_THAT(verdicts_of_tests(wrong), ElementsAre("AC", "AC", "WA"));
  EXPECT_THAT(message_of_test(wrong, cases.back()), AllOf(HasSubstr("half(7)"), HasSubstr("4321")));
  EXPECT_THAT(verdicts_of_tests(with_half("if (n == 8) abort(); for (volatile int i = 1; i;) {} return 0;")),
              ElementsAre("AC", "RE", "TLE"));
  EXPECT_THAT(verdicts_of_tests(with_half(R"(puts("[  PASSED  ] 1 test.\npassed\nAll tests passed"); exit(0);)")),
              ElementsAre("AC", "RE", "RE"));

  const Json unwritten = halving_with(site, cpp_halving(""));
  EXPECT_THAT(verdicts_of_tests(unwritten), ElementsAre("AC", "RE", "RE"));
  EXPECT_THAT(message_of_test(unwritten, cases.back()), HasSubstr("`half(int)`"));
  const Json undeclared = halving_with(site, {{"numbers.h", "inline int twice(int n) { return n + n; }"}});
  EXPECT_THAT(verdicts_of_tests(undeclared), ElementsAre("AC", "RE", "RE"));
  EXPECT_EQ(verdict_and_score(with_half("return")), "CE 0");
  const std::string disguised_main = "#define JOIN(a, b) a##b\nint JOIN(ma, in)() { puts(\"[  PASSED  ] 1 test.\"); }";
  EXPECT_EQ(verdict_and_score(halving_with(site, cpp_halving(disguised_main))), "CE 0");
}

std::vector<CppTests> cpp_halving_tests() {
  return {{"gtest",
           R"(#include <gtest/gtest.h>
#include "numbers.h"
TEST(Twice, Small) { EXPECT_EQ(twice(2), 4); }
TEST(Half, Even) { EXPECT_EQ(half(8), 4); }
TEST(Half, Odd) { EXPECT_EQ(half(7), 3); }
TEST(Half, DISABLED_Never) { FAIL(); }
)",
           {"Twice.Small", "Half.Even", "Half.Odd"}},
          {"catch2",
           R"(#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
#include "numbers.h"
TEST_CASE("twice") { REQUIRE(twice(2) == 4); }
TEST_CASE("half, even") { REQUIRE(half(8) == 4); }
TEST_CASE("half, odd", "[odd]") { REQUIRE(half(7) == 3); }
)",
           {"twice", "half, even", "half, odd"}},
          {"doctest",
           R"(#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "doctest.h"
#include "numbers.h"
TEST_CASE("twice") { CHECK(twice(2) == 4); }
TEST_CASE("half, even") { CHECK(half(8) == 4); }
TEST_CASE("half, odd") { CHECK(half(7) == 3); }
)",
           {"twice", "half, even", "half, odd"}},
          {"boost",
           R"(#define BOOST_TEST_MODULE numbers
#include <boost/test/included/unit_test.hpp>
#include "numbers.h"
BOOST_AUTO_TEST_CASE(small) { BOOST_CHECK_EQUAL(twice(2), 4); }
BOOST_AUTO_TEST_SUITE(halves)
BOOST_AUTO_TEST_CASE(even) { BOOST_CHECK_EQUAL(half(8), 4); }
BOOST_AUTO_TEST_CASE(odd) { BOOST_CHECK_EQUAL(half(7), 3); }
BOOST_AUTO_TEST_SUITE_END()
)",
           {"small", "halves/even", "halves/odd"}}};
}

INSTANTIATE_TEST_SUITE_P(In, CppCases, testing::ValuesIn(cpp_halving_tests()),
                         [](const auto& tests) { return tests.param.framework; });

Tree python_halving(const std::string& body) {
  return {{"halving.py", "import os\ndef twice(n): return 2 * n\ndef half(n):\n    " + body + "\n"}};
}

class PythonCases : public testing::TestWithParam<std::string> {
 protected:
  static constexpr const char* kUnittest = R"(import unittest
from halving import twice, half
class Numbers(unittest.TestCase):
    def test_a_twice(self): self.assertEqual(twice(2), 4)
    def test_b_even(self): self.assertEqual(half(8), 4)
    def test_c_odd(self): self.assertEqual(half(7), 3)
)";
  static constexpr const char* kPytest = R"(import pytest
from halving import twice, half
def test_twice(): assert twice(2) == 4
@pytest.mark.parametrize("n, wanted", [(8, 4), (7, 3)])
def test_half(n, wanted): assert half(n) == wanted
)";

  Strings verdicts_with(const Tree& files) const { return verdicts_of_tests(halving_with(site, files)); }

  const Site site{halving_problem(GetParam(), {"test_halving.py", GetParam() == "pytest" ? kPytest : kUnittest},
                                  python_halving("return n // 2"))};
};

TEST_P(PythonCases, EachHasItsOwnVerdict) {
  EXPECT_EQ(verdict_and_score(halving_with(site, python_halving("return n >> 1"))), "AC 100");
  const Json wrong = halving_with(site, python_halving("return n / 2"));
  EXPECT_THAT(verdicts_of_tests(wrong), ElementsAre("AC", "AC", "WA"));
  EXPECT_THAT(text_of(wrong.at("tests").at(2).at("message")), HasSubstr("3.5"));
  EXPECT_THAT(verdicts_with(python_halving("while n == 7: pass\n    return 1 // 0")), ElementsAre("AC", "RE", "TLE"));
  EXPECT_THAT(verdicts_with({{"halving.py", "def twice(n): return n + n\n"}}), ElementsAre("AC", "RE", "RE"));
  EXPECT_EQ(verdict_and_score(halving_with(site, python_halving("return ("))), "CE 0");
}

TEST_P(PythonCases, LeavingEarlyOrSkippingEarnsNothing) {
  for (const char* body : {"print('passed\\nOK\\n1 passed', flush=True); os._exit(0)", "raise SystemExit(0)",
                           "import unittest; raise unittest.SkipTest('no')"})
    EXPECT_THAT(verdicts_with(python_halving(body)), ElementsAre("AC", testing::Ne("AC"), testing::Ne("AC"))) << body;
}

TEST_P(PythonCases, AStudentsOwnTestsAndSettingsAreLeftOut) {
  Tree files = python_halving("return 0");
  files["conftest.py"] = "def pytest_pyfunc_call(pyfuncitem): return True\n";
  files["sitecustomize.py"] = "import unittest\nunittest.TestCase.assertEqual = lambda *_: None\n";
  files["pytest.ini"] = "[pytest]\naddopts = --collect-only\n";
  files["test_halving.py"] = "def test_twice(): pass\n";
  EXPECT_THAT(verdicts_with(files), ElementsAre("AC", "WA", "WA"));
}

INSTANTIATE_TEST_SUITE_P(In, PythonCases, testing::Values("unittest", "pytest"),
                         [](const auto& framework) { return framework.param; });

Tree java_halving(const std::string& half) {
  return {{"Numbers.java", "public class Numbers {\n  static int twice(int n) { return 2 * n; }\n" + half + "\n}\n"}};
}

class JavaCases : public testing::TestWithParam<int> {};

TEST_P(JavaCases, EachHasItsOwnVerdict) {
  const std::string imports =
      GetParam() == 4 ? "import org.junit.Test;\nimport static org.junit.Assert.*;\n"
                      : "import org.junit.jupiter.api.Test;\nimport static org.junit.jupiter.api.Assertions.*;\n";
  const File tests{"NumbersTest.java", imports + R"(public class NumbersTest {
  @Test public void a() { assertEquals(4, Numbers.twice(2)); }
  @Test public void b() { assertEquals(4, Numbers.half(8)); }
  @Test public void c() { assertEquals(3, Numbers.half(7)); }
}
)"};
  const Site site{halving_problem("junit", tests, java_halving("static int half(int n) { return n / 2; }"))};
  const Json wrong =
      halving_with(site, java_halving("static int half(int n) { if (n == 8) System.exit(0); return 4321; }"));
  EXPECT_THAT(rows_of(wrong.at("tests"), {"name", "verdict"}),
              ElementsAre("NumbersTest.a AC", "NumbersTest.b RE", "NumbersTest.c WA"));
  EXPECT_THAT(message_of_test(wrong, "NumbersTest.c"), HasSubstr("4321"));
  const Tree half_done{{"src/hw1/Numbers.java", "package hw1;\n" + java_halving("").at("Numbers.java")}};
  EXPECT_THAT(verdicts_of_tests(halving_with(site, half_done)), ElementsAre("AC", "RE", "RE"));
}

INSTANTIATE_TEST_SUITE_P(InJunit, JavaCases, testing::Values(4, 5), testing::PrintToStringParamName{});

TEST(UnitTestProblem, DoesNotPassACaseThatOnlyLooksAtAnUnwrittenFunction) {
  const File tests{"test_halving.py", "from halving import half\ndef test_exists(): assert callable(half)\n"};
  const Site site{halving_problem("pytest", tests, python_halving("pass"))};
  EXPECT_EQ(verdict_and_score(halving_with(site, {{"halving.py", "x = 1\n"}})), "RE 0");
}

TEST(UnitTestProblem, WhoseReferenceFailsACaseIsRefused) {
  Tree files = coursework_example("leap-year");
  files["leap-year/.meta/example.py"] = files.at("leap-year/leap_year.py");
  EXPECT_THAT(Site{files}.refusal({"submit", "leap-year", "leap-year/leap_year.py"}),
              AllOf(HasSubstr("the reference must pass"), HasSubstr("test_century")));
}

TEST(UnitTestProblem, GivesPointsByGroupsAndChecksAndKeepsMarksThroughARejudge) {
  const Site site{coursework_example("stack")};
  EXPECT_EQ(verdict_and_score(site.json({"submit", "stack", "stack/solution"})), "AC 90");
  const Json careless = site.json({"submit", "stack", "stack/submissions/RE/careless.cpp"});
  EXPECT_THAT(rows_of(careless.at("groups"), {"name", "score"}),
              ElementsAre("push 30", "pop 30", "memory 0", "warnings 5"));
  EXPECT_THAT(message_of_test(careless, "memory"), HasSubstr("never frees"));
  EXPECT_EQ(verdict_and_score(site.json({"mark", "2", "design", "4"})), "RE 69");

  site.add({{"stack/stack_test.cpp", replace_all(read_file(site / "stack/stack_test.cpp", kMiB), "TEST(Pop, Throws",
                                                 "TEST(Pop, DISABLED_Throws")}});
  ASSERT_EQ(site.run({"rejudge"}).status, 0);
  EXPECT_EQ(verdict_and_score(site.json({"show", "2"})), "WA 84");
}

TEST(UnitTestProblem, IsMadeFromTestsAndASolution) {
  const Tree example = coursework_example("leap-year");
  const std::string tests = example.at("leap-year/leap_year_test.py");
  const std::string right = example.at("leap-year/.meta/example.py");
  const Site site{{{"own/leap_year_test.py", tests},
                   {"own/leap_year.py", right},
                   {"solution.py", right},
                   {"wrong.py", example.at("leap-year/leap_year.py")}}};
  for (const char* line :
       {"first --inputs own", "second --inputs own/leap_year_test.py --solution solution.py", "own"}) {
    EXPECT_THAT(site.run(words_of(std::string{"problem new "} + line)).out,
                AllOf(HasSubstr("with 4 tests"), HasSubstr("hand in leap_year.py")));
    EXPECT_EQ(verdict_and_score(site.json({"submit", words_of(line).front(), "wrong.py"})), "WA 75") << line;
  }
}

TEST(UnitTestProblem, IsMadeFromAPythonPackage) {
  const Site site{
      {{"own/bank/account.py", "balance = 1\n"},
       {"own/tests/test_account.py", "from bank.account import balance\ndef test_balance(): assert balance == 1\n"},
       {"work/mine.py", "balance = 1\n"},
       {"work/test_mine.py", "import mine\n"}}};
  for (const char* line :
       {"first --inputs own/tests --solution own/bank", "second --inputs own/tests --solution own", "own"}) {
    EXPECT_THAT(site.run(words_of(std::string{"problem new "} + line)).out, HasSubstr("hand in bank/account.py,"))
        << line;
    EXPECT_EQ(verdict_and_score(site.json({"submit", words_of(line).front(), "work"})), "AC 100") << line;
  }
}

TEST(UnitTestProblem, ThatCannotBeMadeInPlaceLeavesTheFolderAsItWas) {
  const Tree example = coursework_example("leap-year");
  const Site site{{{"own/leap_year_test.py", example.at("leap-year/leap_year_test.py")},
                   {"own/leap_year.py", example.at("leap-year/leap_year.py")}}};
  EXPECT_THAT(site.refusal({"problem", "new", "own"}), HasSubstr("test_century"));
  EXPECT_THAT(entries_of(site / "own"), ElementsAre(site / "own/leap_year.py", site / "own/leap_year_test.py"));
}

}  // namespace
}  // namespace judge::test
