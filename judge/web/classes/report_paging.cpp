#include "judge/web/classes/report_paging.hpp"

namespace judge::web {
namespace {

struct PageLoad {
  size_t students = 0, submissions = 0;
  Bytes sources = 0;

  void add(const Sheet::Row& row) {
    ++students;
    submissions += row.work.size();
    for (const SubmissionBrief* work : row.work) sources += std::min(work->source_size, kMostSourceShown);
  }

  [[nodiscard]] bool is_within(const PageLoad& most) const {
    return students <= most.students && submissions <= most.submissions && sources <= most.sources;
  }
};

// One file is worth a wait, since it can be mailed. A page should open at once.
constexpr PageLoad kMostInOneFile{.students = 1000, .submissions = 5000, .sources = 16 * kMiB};
constexpr PageLoad kMostOnAPage{.students = 100, .submissions = 500, .sources = 2 * kMiB};

}  // namespace

std::vector<PageOfRows> pages_of(const Sheet& sheet) {
  PageLoad whole;
  for (const Sheet::Row& row : sheet.rows) whole.add(row);
  if (whole.is_within(kMostInOneFile)) return {};

  std::vector<PageOfRows> pages;
  PageOfRows rest{sheet.rows};
  while (!rest.empty()) {
    PageLoad load;
    load.add(rest.front());
    size_t count = 1;
    for (; count < rest.size(); ++count) {
      load.add(rest[count]);
      if (!load.is_within(kMostOnAPage)) break;
    }
    pages.push_back(rest.first(count));
    rest = rest.subspan(count);
  }
  return pages;
}

}  // namespace judge::web
