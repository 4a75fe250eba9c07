#include "tests/end_to_end/harness.hpp"

namespace judge::test {

TEST(Report, HugeSourcesAreCutAndOthersAreShownWhole) {
  const Site site{sum_problem("", "sum/")};
  const std::string program = "print(sum(map(int, input().split())))  # the end\n";
  site.add({{"class/ann/sum.py", program + std::string(900'000, '\n')},
            {"class/bo/sum.py", program + "#" + std::string(900'000, '"')},
            {"class/cy/sum.py", program + "# of cy\n"}});
  ASSERT_EQ(site.run({"grade", "class", "--problem", "./sum", "--out", "out"}).status, 0);
  const std::string html = read_file(site / "out/report.html", 64 * kMiB);
  EXPECT_LT(html.size(), kMiB);
  EXPECT_TRUE(has(html, "the rest is left out here"));
  EXPECT_TRUE(has(html, "# of cy"));
}

}  // namespace judge::test
