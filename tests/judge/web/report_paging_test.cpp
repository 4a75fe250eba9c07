#include "judge/web/classes/report_paging.hpp"

#include <gmock/gmock.h>

namespace judge::test {
namespace {

/// How many students each page has, if each of them has so many submissions of that size.
std::vector<size_t> page_sizes(size_t students, size_t each, Bytes source_size) {
  const SubmissionBrief work{.source_size = source_size};
  Sheet sheet;
  sheet.rows.assign(students, {.work = std::vector(each, &work)});
  std::vector<size_t> sizes;
  for (const web::PageOfRows page : web::pages_of(sheet)) sizes.push_back(page.size());
  return sizes;
}

TEST(ReportPaging, AReportIsOneFileUpToEachLimit) {
  EXPECT_THAT(page_sizes(0, 0, 0), testing::IsEmpty());
  EXPECT_THAT(page_sizes(1000, 5, kKiB), testing::IsEmpty());
  EXPECT_THAT(page_sizes(256, 1, 64 * kKiB), testing::IsEmpty());
  EXPECT_THAT(page_sizes(100, 1, kMiB), testing::IsEmpty()) << "only what is shown of a source counts";

  EXPECT_THAT(page_sizes(1001, 1, kKiB), testing::ElementsAre(100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 1));
  EXPECT_THAT(page_sizes(275, 20, 100), testing::AllOf(testing::SizeIs(11), testing::Each(25U)));
  EXPECT_THAT(page_sizes(288, 1, 64 * kKiB), testing::AllOf(testing::SizeIs(9), testing::Each(32U)));
}

TEST(ReportPaging, AStudentIsNeverDivided) { EXPECT_THAT(page_sizes(2, 3000, 100), testing::ElementsAre(1, 1)); }

}  // namespace
}  // namespace judge::test
