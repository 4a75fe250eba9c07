// The report for staff, which works offline.
#pragma once

#include "judge/classroom/sheets/class_results.hpp"
#include "judge/classroom/similarity/similarity.hpp"
#include "judge/web/templates.hpp"

namespace judge::web {

inline constexpr const char* kReportFile = "report.html";
inline constexpr const char* kReportPagesFolder = "report-pages";

struct ReportSource {
  const ClassResults& results;  ///< With tests and files.
  const Sheet& sheet;           ///< Of those results.
  Comparable compared;
  std::string zone;
};

/// `name` may start with a folder.
using OnFile = std::function<void(const std::string& name, Spool bytes)>;

/// Whether it is report.html alone.
bool is_one_file(const Sheet& sheet);

/// Gives a large report's pages, and then report.html. The pages have names that no earlier report's have, so that
/// one stays whole until report.html is replaced.
void make_report(const ReportSource& source, const Languages& languages, const Templates& templates,
                 const OnFile& on_file);

}  // namespace judge::web
