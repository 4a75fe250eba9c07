#include "judge/web/submissions/visible_text.hpp"

#include <gmock/gmock.h>

namespace judge::web {
namespace {

/// With each mark in brackets.
std::string bracketed(const std::string& text, Marked marked) {
  std::string shown;
  for (const Object& piece : visible_text(text, marked)) {
    const auto& own = std::get<std::string>(piece.at("text").held);
    shown += std::get<bool>(piece.at("mark").held) ? "[" + own + "]" : own;
  }
  return shown;
}

TEST(VisibleText, MarksWhatCannotBeSeen) {
  EXPECT_EQ(bracketed("\n 1 2  \n3\t4", Marked::LineEnds), "[↵\n·]1 2[··↵\n]3[→]4");
  EXPECT_EQ(bracketed("1 \r\n", Marked::LineEnds), "1[·‹CR›↵\n]");
  EXPECT_EQ(bracketed("1  2", Marked::AllSpaces), "1[··]2");
  EXPECT_EQ(bracketed("\uFEFFé\u00A0中 \u200B\n", Marked::Invisible), "[‹U+FEFF›]é[‹U+00A0›]中 [‹U+200B›]\n");
  EXPECT_EQ(bracketed(std::string{"a\0\xFF", 3}, Marked::Invisible), R"(a[‹U+0000›]\xFF)");
  EXPECT_EQ(bracketed("", Marked::AllSpaces), "");
}

TEST(VisibleText, NamesCharactersThatCouldLookAlike) {
  EXPECT_THAT(unlike_characters("YES", "Y\u0415S"),
              testing::AllOf(testing::HasSubstr("U+0045"), testing::HasSubstr("U+0415")));
  EXPECT_EQ(unlike_characters("YES", "NO"), "");
  EXPECT_EQ(unlike_characters("YES", "YES!"), "");
}

}  // namespace
}  // namespace judge::web
