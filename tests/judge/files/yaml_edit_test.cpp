#include "judge/files/yaml_edit.hpp"

#include "tests/support/fixtures.hpp"

namespace judge::test {

TEST(YamlEdit, LeavesTheOtherLinesAndTheirComments) {
  EXPECT_EQ(with_yaml_key("# Top.\nlimits:\n  time: 1s\n\n  memory: 1MB\n\n# Next.\nb: [1]  # Ours.\n", "", "limits",
                          "{time: 2s}"),
            "# Top.\nlimits: {time: 2s}\n\n# Next.\nb: [1]  # Ours.\n");
  EXPECT_EQ(with_yaml_key("a:\n- 1\n- 2\nb: 1", "", "a", "[]"), "a: []\nb: 1\n");
  EXPECT_EQ(with_yaml_key("# Empty.\n", "", "a", "1"), "# Empty.\na: 1\n");
}

TEST(YamlEdit, WritesAnUnusualFileAnewWithTheSameValues) {
  EXPECT_EQ(with_yaml_key("{a: 1, b: [x, {c: 'y z'}]}", "", "a", "2"), "a: 2\nb: [x, {c: \"y z\"}]\n");
  EXPECT_EQ(with_yaml_key("a: &n 1\nb: *n\n", "", "a", "2"), "a: 2\nb: 1\n");
}

TEST(YamlEdit, AnyTextStaysText) {
  for (const std::string text : {"a: b", "*x", "null", "", R"(it's "so" \ #)", "two\nlines", "假币", "- x", "[1]"})
    EXPECT_EQ(Yaml::parse("key: " + yaml_text(text), "").at("key", "").text(), text);
}

}  // namespace judge::test
