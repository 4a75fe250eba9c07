#include "judge/web/classes/result_files.hpp"

#include <set>

#include "judge/classroom/sheets/handback.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/visibility.hpp"

namespace judge::web {
namespace {

/// Removes the folder too if that leaves it empty.
void remove_report_pages(const Path& folder, const std::function<bool(const Path&)>& is_unwanted) {
  std::error_code ignored;
  for (const Path& file : entries_of(folder))
    if (is_name_of_report_page(file.filename()) && is_unwanted(file)) fs::remove(file, ignored);
  if (fs::is_directory(fs::symlink_status(folder, ignored))) fs::remove(folder, ignored);
}

void write_report(const ReportSource& source, const Path& folder, const Languages& languages,
                  const Templates& templates) {
  std::set<Path> fresh;
  try {
    make_report(source, languages, templates, [&](const std::string& name, const Spool& bytes) {
      write_file(folder / name, bytes);
      fresh.insert(folder / name);
    });
  } catch (...) {
    remove_report_pages(folder / kReportPagesFolder, [&](const Path& page) { return fresh.contains(page); });
    throw;
  }
  remove_report_pages(folder / kReportPagesFolder, [&](const Path& page) { return !fresh.contains(page); });
}

}  // namespace

void make_feedback(const Sheet& sheet, const SubmissionSpool& spool, const OnFile& on_file) {
  std::set<std::string> taken;
  for (const Sheet::Row& row : sheet.rows) {
    if (row.absent) continue;
    std::vector<Submission> shown;
    shown.reserve(row.work.size());
    for (const SubmissionBrief* work : row.work)
      shown.push_back(shown_to({.user = row.user.id, .role = Role::Student}, spool.without_files(work->id),
                               {.after_due_date = true, .after_published = true, .comments = true})
                          .value());
    std::string name = portable_name(row.user.id);
    while (taken.contains(lower(name))) name += "_";
    taken.insert(lower(name));
    on_file("feedback/" + name + ".txt", Spool{handback_text(sheet, row, shown)});
  }
}

Written write_results(const ReportSource& source, const Gradebook* gradebook, const Path& folder,
                      const Languages& languages, const Installation& installation) {
  Written written{{folder / "grades.csv", folder / kReportFile}};
  if (!is_one_file(source.sheet)) written.files.push_back(folder / kReportPagesFolder / "");
  written.files.push_back(folder / "feedback/");
  write_file(folder / "grades.csv", grades_csv(source.sheet));
  write_report(source, folder, languages, Templates{installation.pages()});
  make_feedback(source.sheet, source.results.submissions, [&](const std::string& name, const Spool& bytes) {
    write_file(folder / name, bytes);
    written.feedback.push_back(Path{name}.filename());
  });
  if (gradebook) {
    Gradebook::Filled filled = gradebook->fill(source.sheet);
    write_file(folder / "gradebook.csv", filled.bytes);
    written.files.push_back(folder / "gradebook.csv");
    written.warnings = std::move(filled.warnings);
    written.excused = std::move(filled.excused);
  }
  return written;
}

}  // namespace judge::web
