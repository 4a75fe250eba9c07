#include "judge/web/classes/report.hpp"

#include <fmt/core.h>

#include "judge/files/encoding.hpp"
#include "judge/files/hash.hpp"
#include "judge/model/unicode.hpp"
#include "judge/web/classes/class_view.hpp"
#include "judge/web/classes/report_paging.hpp"
#include "judge/web/submissions/mark_views.hpp"

namespace judge::web {
namespace {

constexpr size_t kEditionDigits = 8;

/// Escaped and numbered, a megabyte of source can make seven of HTML. Smaller files are served first, so that a table
/// of data does not crowd out the program.
Submission with_sources_cut(Submission submission) {
  Bytes bytes_left = kMostSourceShown;
  size_t lines_left = 3000;
  if (!submission.files) return submission;
  std::vector<File*> files;
  for (File& file : *submission.files)
    if (!is_binary(file.bytes)) files.push_back(&file);
  std::ranges::stable_sort(files, {}, [](const File* file) { return file->bytes.size(); });
  for (File* file : files) {
    const std::string text = clean_text(file->bytes);
    size_t size = 0;
    while (size < std::min(text.size(), bytes_left) && lines_left > 0) {
      if (text[size] == '\n') --lines_left;
      ++size;
    }
    bytes_left -= size;
    if (size < text.size())
      file->bytes =
          fmt::format("{}\n(the rest is left out here; submission {} has it all)", shorten(text, size), submission.id);
  }
  return submission;
}

/// Links to these students and their work, and to nothing else. `address_of` gives what stands before the `#` for each
/// page.
ClassLinks links_among(const std::vector<PageOfRows>& pages, const std::function<std::string(size_t)>& address_of) {
  struct Places {
    std::map<SubmissionId, size_t> of_work;
    std::map<std::string_view, size_t> of_student;
  };
  const auto places = std::make_shared<Places>();
  for (size_t page = 0; page < pages.size(); ++page)
    for (const Sheet::Row& row : pages[page]) {
      places->of_student[row.user.id] = page;
      for (const SubmissionBrief* work : row.work) places->of_work[work->id] = page;
    }
  const auto submission = [places, address_of](SubmissionId id) {
    return places->of_work.contains(id) ? address_of(places->of_work.at(id)) + "#s" + std::to_string(id) : "";
  };
  const auto student = [places, address_of](const std::string& id) {
    return places->of_student.contains(id) ? address_of(places->of_student.at(id)) + "#" + row_anchor(id) : "";
  };
  return {.submission = submission, .student = student};
}

ClassLinks links_within(PageOfRows rows) {
  return links_among({rows}, [](size_t) { return std::string{}; });
}

/// Fills in its templates a submission or a few rows at a time, so that a class is never in memory all at once.
class ReportMaker {
 public:
  ReportMaker(const ReportSource& source, const Languages& languages, const Templates& templates)
      : source_{source}, sheet_{source.sheet}, languages_{languages}, templates_{templates} {}

  void make(const OnFile& on_file) const {
    for (size_t i = 0; i < pages_.size(); ++i) on_file(page_path(i), page(i));
    on_file(kReportFile, pages_.empty() ? whole_report() : overview());
  }

 private:
  [[nodiscard]] std::string page_name(size_t index) const { return fmt::format("{}-{}.html", edition_, index + 1); }
  [[nodiscard]] std::string page_path(size_t index) const { return Path{kReportPagesFolder} / page_name(index); }

  [[nodiscard]] Object head_view() const {
    return {{"title", sheet_.title}, {"style", templates_.file("style.css")}, {"made", made_}};
  }

  [[nodiscard]] Object with_intake(Object view) const {
    if (!source_.results.batch) return view;
    return with(std::move(view), intake_view(*source_.results.batch));
  }

  void add_submissions(PageOfRows rows, Spool& html) const {
    for (const Sheet::Row& row : rows)
      for (const SubmissionBrief* work : row.work) {
        Submission submission = spool_.without_files(work->id);
        submission.files = spool_.files(work->id);
        const Value marks = marks_view(submission.judgement, source_.zone);
        Object view = submission_view(with_sources_cut(std::move(submission)));
        view["user"] = row.name();
        view["row_anchor"] = row_anchor(row.user.id);
        view["marks"] = marks;
        html.append(templates_.render("report-submission", view));
      }
  }

  void add_end(Spool& html) const {
    html.append(templates_.render("report-end", {{"script", templates_.file("tables.js")}}));
  }

  [[nodiscard]] Spool whole_report() const {
    Object view = with_intake(class_view(sheet_, spool_, source_.compared, languages_, links_within(sheet_.rows)));
    view["has_submissions"] = true;
    Spool html;
    html.append(templates_.render("report-start", with(std::move(view), head_view())));
    add_submissions(sheet_.rows, html);
    add_end(html);
    return html;
  }

  [[nodiscard]] Object range_view(size_t index) const {
    const PageOfRows rows = pages_[index];
    return {{"number", index + 1}, {"first", rows.front().name()}, {"last", rows.back().name()}};
  }

  [[nodiscard]] Spool page(size_t index) const {
    const PageOfRows rows = pages_[index];
    const ClassLinks links = links_within(rows);
    Object view = with(with(head_view(), heading_), range_view(index));
    List row_views;
    row_views.reserve(rows.size());
    for (const Sheet::Row& row : rows) {
      Object& own = row_views.emplace_back(grid_row(row, links));
      // A term's cells lead nowhere.
      if (!row.work.empty()) own["user_link"] = links.submission(row.work.front()->id);
    }
    view["rows"] = std::move(row_views);
    view["page_count"] = pages_.size();
    view["previous"] = index > 0 ? page_name(index - 1) : "";
    view["next"] = index + 1 < pages_.size() ? page_name(index + 1) : "";
    Spool html;
    html.append(templates_.render("report-page", view));
    add_submissions(rows, html);
    add_end(html);
    return html;
  }

  /// Rows past the first few start hidden, since a browser takes seconds to lay out thousands.
  void add_overview_rows(const ClassLinks& links, Spool& html) const {
    size_t number = 0;
    for (const PageOfRows rows : pages_) {
      List views;
      views.reserve(rows.size());
      for (const Sheet::Row& row : rows) {
        views.push_back(with(grid_row(row, links), {{"hidden", number >= kRowsShownAtFirst}}));
        ++number;
      }
      Object view = heading_;
      view["rows"] = std::move(views);
      html.append(templates_.render("report-overview-rows", view));
    }
  }

  [[nodiscard]] Spool overview() const {
    constexpr MostShown kMost{.mistakes = 50, .students_of_a_mistake = 30};
    const ClassLinks links = links_among(pages_, [this](size_t index) { return page_path(index); });
    Object view = with_intake(findings_view(sheet_, spool_, source_.compared, languages_, links, kMost));
    view = with(with(std::move(view), head_view()), with(heading_, figures_view(sheet_)));
    List pages;
    pages.reserve(pages_.size());
    for (size_t i = 0; i < pages_.size(); ++i) pages.push_back(with(range_view(i), {{"link", page_path(i)}}));
    view["pages"] = std::move(pages);
    view["has_submissions"] = true;
    view["most_rows"] = kRowsShownAtFirst;

    Spool html;
    html.append(templates_.render("report-overview-start", view));
    add_overview_rows(links, html);
    html.append(templates_.render("report-overview-end", view));
    add_end(html);
    return html;
  }

  static constexpr size_t kRowsShownAtFirst = 200;

  const ReportSource& source_;
  const Sheet& sheet_;
  const SubmissionSpool& spool_ = source_.results.submissions;
  const Languages& languages_;
  const Templates& templates_;
  std::vector<PageOfRows> pages_ = pages_of(sheet_);
  Object heading_ = grid_heading(sheet_);
  std::string made_ = format_local_time(now(), source_.zone);
  std::string edition_ = random_hex(kEditionDigits).substr(0, kEditionDigits);
};

}  // namespace

bool is_one_file(const Sheet& sheet) { return pages_of(sheet).empty(); }

void make_report(const ReportSource& source, const Languages& languages, const Templates& templates,
                 const OnFile& on_file) {
  ReportMaker{source, languages, templates}.make(on_file);
}

}  // namespace judge::web
