#include "judge/web/classes/result_files.hpp"

#include <set>

#include "judge/classroom/sheets/handback.hpp"
#include "judge/files/written_files.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/visibility.hpp"

namespace judge::web {
namespace {

void remove_folder_if_empty(const Path& folder) {
  std::error_code ignored;
  if (fs::is_directory(fs::symlink_status(folder, ignored))) fs::remove(folder, ignored);
}

/// Returns the names of its pages. If it fails, it takes those back.
Strings write_report(const ReportSource& source, const Path& folder, const Languages& languages,
                     const Templates& templates) {
  Strings pages;
  try {
    make_report(source, languages, templates, [&](const std::string& name, const Spool& bytes) {
      write_file(folder / name, bytes);
      if (name != kReportFile) pages.push_back(Path{name}.filename());
    });
  } catch (...) {
    std::error_code ignored;
    for (const std::string& page : pages) fs::remove(folder / kReportPagesFolder / page, ignored);
    remove_folder_if_empty(folder / kReportPagesFolder);
    throw;
  }
  return pages;
}

/// Removes the pages of earlier reports, and returns whatever else is beside the new `pages`.
std::vector<Path> clear_earlier_pages(const Path& folder, const Strings& pages) {
  const Path pages_folder = folder / kReportPagesFolder;
  if (!fs::exists(pages_folder)) return {};
  const Path list = folder / ".report-pages-written";
  Leftovers leftovers = clear_leftovers(pages_folder, pages, list);
  if (pages.empty()) fs::remove(list);
  remove_folder_if_empty(pages_folder);
  return std::move(leftovers.kept);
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
  const Strings pages = write_report(source, folder, languages, Templates{installation.pages()});
  written.beside_pages = clear_earlier_pages(folder, pages);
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
  write_file(folder / "grades.csv", grades_csv(source.sheet));
  return written;
}

}  // namespace judge::web
