// Sources are judged alike however they were saved and named, and are stored as they came.
#include "judge/wire/base64.hpp"
#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

void expect_accepted_and_kept(const Site& site, const std::string& name, const std::string& bytes) {
  SCOPED_TRACE(testing::PrintToString(name));
  site.add({{name, bytes}});
  const Json submission = site.run({"submit", "--json", "sum", "--", name}).json();
  EXPECT_EQ(submission.at("verdict"), "AC") << submission.at("message");
  const Json shown = site.json({"show", text_of(submission.at("id")), "--source"});
  EXPECT_THAT(rows_of(shown.at("files"), {"base64"}), ElementsAre(to_base64(bytes)));
}

std::string as_utf16(const std::string& latin1, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : latin1) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

void expect_any_encoding_works(const std::string& extension, const std::string& comment, const std::string& code) {
  const Site site{sum_with_solutions()};
  const auto with_comment = [&](const std::string& words) { return comment + words + "\n" + code; };
  const Tree sources{{"bom", "\xEF\xBB\xBF" + with_comment("café")},
                     {"utf16le", as_utf16(with_comment("caf\xE9"), false)},
                     {"utf16be", as_utf16(with_comment("caf\xE9"), true)},
                     // The last character ends in the byte of a backslash, which in C would swallow the next line.
                     {"gbk", with_comment("\xC7\xF3\xC1\xBD\xCA\xFD\xD6\xAE\xBA\xCD\xD5\x5C")},
                     {"latin1", with_comment("caf\xE9 cr\xE8me")},
                     {"crlf", replace_all(with_comment("plain"), "\n", "\r\n")}};
  for (const auto& [name, bytes] : sources) expect_accepted_and_kept(site, name + extension, bytes);
}

TEST(Sources, CWorksInAnyEncoding) {
  expect_any_encoding_works(".c", "// ", std::string{"typedef int Needed;\nNeeded needed;\n"} + kRightSum);
}

TEST(Sources, PythonWorksInAnyEncoding) {
  expect_any_encoding_works(".py", "# ", "print(sum(map(int, input().split())))\n");
}

TEST(Sources, AnyFileNameWorks) {
  const Site site{sum_with_solutions()};
  for (const char* name : {"my sum (1).c", "-o.c", "@list.c", "作业.c", "caf\xE9.c", "a'b\"$(c);.c", "two\nlines.c"})
    expect_accepted_and_kept(site, name, kRightSum);
  expect_accepted_and_kept(site, "random.py",
                           "import random\nprint(sum(map(int, input().split())), end=random.choice('\\n'))\n");
}

TEST(Sources, ShowPrintsThemAsUtf8) {
  const Site site{sum_with_solutions(), {{"wide.c", as_utf16(std::string{"// caf\xE9\n"} + kRightSum, false)}}};
  site.run({"submit", "sum", "wide.c"});
  EXPECT_THAT(lines_of(site.run({"show", "1", "--source"}).out), IsSupersetOf({"wide.c", "// café"}));
}

}  // namespace
}  // namespace judge::test
