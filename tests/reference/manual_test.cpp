// The examples in docs/plugins.md, built from the page itself.
#include <gmock/gmock.h>

#include <algorithm>
#include <stdexcept>

#include "tests/reference/plugin_folder.hpp"

namespace reference_test {
namespace {

std::string manual_example(const std::string& language) {
  const std::string page = contents_of(JUDGE_SOURCE_DIR "/docs/plugins.md");
  const std::string fence = "```" + language + "\n";
  const std::size_t opening = page.find(fence);
  if (opening == std::string::npos) throw std::runtime_error{"the page has no example in " + language};
  const std::size_t begin = opening + fence.size();
  return page.substr(begin, page.find("```", begin) - begin);
}

TEST(PluginManual, TheTwentyLineExampleWorks) {
  const std::string source = manual_example("cpp");
  EXPECT_LE(std::ranges::count(source, '\n'), 20);
  const PluginFolder plugins;
  plugins.build_cpp(source);
  EXPECT_EQ(plugins.host("plugin.so", "roles").out, "solve\nvalidate\ngenerate\n");
  EXPECT_EQ(plugins.host("plugin.so", "solve", "1000000000 1000000000").out, "2000000000\n");
  EXPECT_EQ(plugins.host("plugin.so", "validate", plugins.host("plugin.so", "generate 7 100").out).status, 0);
  EXPECT_EQ(plugins.host("plugin.so", "validate", "2  3\n").err, "line 1: expected B, found a space\n");
}

TEST(PluginManual, TheCExampleWorks) {
  const PluginFolder plugins;
  plugins.build_c(manual_example("c"));
  EXPECT_EQ(plugins.host("plugin.so", "solve", "hello\n").out, "6\n");
}

}  // namespace
}  // namespace reference_test
