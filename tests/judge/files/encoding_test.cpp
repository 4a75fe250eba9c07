#include "judge/files/encoding.hpp"

#include "judge/files/csv.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {

TEST(Encoding, EveryWayOfSavingATextGivesTheSameText) {
  const std::string text = "// 求a和b的和\nint main() { return 0; }\n";
  const std::vector<Encoding> ways{{"UTF-8", ""},
                                   {"UTF-8", "\xEF\xBB\xBF"},
                                   {"UTF-16LE", "\xFF\xFE"},
                                   {"UTF-16BE", "\xFE\xFF"},
                                   {"UTF-16LE", ""},
                                   {"UTF-16BE", ""},
                                   {"GBK", ""}};
  for (const Encoding& way : ways)
    for (const char* line_end : {"\n", "\r\n", "\r"})
      EXPECT_EQ(clean_text(encode(replace_all(text, "\n", line_end), way)), text) << way.name;
}

TEST(Encoding, LatinIsNotTakenForChineseNorChineseForLatin) {
  for (const char* text : {"élève", "// Größe", "informação", "puts(\"café\");", "Åsa Öberg"})
    EXPECT_EQ(clean_text(encode(text, {"windows-1252", ""})), text);
  for (const char* text : {"王鑫", "puts(\"是\");", "// 計算兩個數的和"})
    EXPECT_EQ(clean_text(encode(text, {"GBK", ""})), text);
}

TEST(Encoding, BinaryDataIsLeftAlone) {
  const std::string bytes{"\x01\0\0\0\r\n\xff\x02", 8};
  EXPECT_EQ(clean_text(bytes), bytes);
}

TEST(Csv, NoCellBecomesAFormula) {
  EXPECT_EQ(csv_line({"=1+1", " @x", "-2.5", "a,\"b\"", "x\ny"}), "'=1+1,' @x,-2.5,\"a,\"\"b\"\"\",x\\x0Ay\r\n");
}

}  // namespace judge::test
