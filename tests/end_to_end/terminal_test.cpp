#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

constexpr const char* kColourCode = "\033\\[[0-9;]*m";

class OnTerminal : public testing::Test {
 protected:
  std::string screen(const Strings& arguments, const Tree& environment = {}) const {
    return site.run(arguments, {.environment = environment, .terminal = true}).out;
  }

  const Site site{sum_with_solutions(), {{"class/ada.c", kRightSum}, {"class/zed.c", kOverflowingSum}}};
  const Strings grade_class{"grade", "class", "--problem", "sum"};
};

TEST_F(OnTerminal, VerdictsAreColoured) {
  EXPECT_THAT(screen({"submit", "sum", "wrong.c"}), AllOf(HasSubstr("\033[32mAC"), HasSubstr("\033[31mWA")));
}

TEST_F(OnTerminal, NoColorTurnsColourOff) {
  EXPECT_THAT(screen(grade_class, {{"NO_COLOR", "1"}}), AllOf(HasSubstr("WA"), Not(ContainsRegex(kColourCode))));
  EXPECT_THAT(screen(grade_class, {{"NO_COLOR", ""}}), ContainsRegex(kColourCode));
}

TEST_F(OnTerminal, FilesAndDumbTerminalsGetNeitherColourNorABar) {
  const Outcome piped = site.run(grade_class);
  for (const std::string& text : {piped.out + piped.err, screen(grade_class, {{"TERM", "dumb"}})})
    EXPECT_THAT(text, AllOf(HasSubstr("WA"), Not(ContainsRegex("[\033\r]"))));
}

TEST_F(OnTerminal, GradeShowsABarAndWipesItBeforeTheTable) {
  site.add({{"class/zed.c", kSleepingSum}});
  Process command = site.start(grade_class, {.environment = {{"NO_COLOR", "1"}}, .terminal = true});
  EXPECT_TRUE(eventually([&] { return has(command.out(), "#-") && has(command.out(), "] 1 of 2"); })) << command.out();
  EXPECT_THAT(signal_guests_to_the_end(command, kWake).out, HasSubstr("\r\033[Kstudent"));
}

TEST_F(OnTerminal, ControlCharactersOfStudentsNeverArriveRaw) {
  // An escape sequence, a bell, a backspace, the one-character CSI, and a right-to-left override.
  const Strings controls{"\033]0;", "\a", "\b", "\xC2\x9B", {'\xE2', '\x80', '\xAE'}};
  const std::string noise = "NOISE" + join(controls, "");
  site.add(
      {{noise + ".c", "#include <stdio.h>\nchar* s = \"" + noise + "\";\nint main() { puts(s); fputs(s, stderr); }\n"},
       {"broken.c", "#error " + noise + "\n"},
       {"class/" + noise + ".c", kRightSum},
       {"class/" + noise + ".txt", ""}});
  const std::vector<Strings> commands{
      {"submit", "sum", noise + ".c"}, {"submit", "sum", "broken.c"}, {"submit", "sum", "right.c", "--user", noise},
      {"show", "1", "--source"},       {"show", "1", "--json"},       grade_class};
  for (const Strings& command : commands) {
    SCOPED_TRACE(testing::PrintToString(command));
    const std::string text = screen(command);
    EXPECT_THAT(text, HasSubstr("NOISE"));
    for (const std::string& control : controls) EXPECT_THAT(text, Not(HasSubstr(control)));
  }
}

}  // namespace
}  // namespace judge::test
