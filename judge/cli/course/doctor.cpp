#include "judge/service/course/doctor.hpp"
#include "judge/cli/command.hpp"

namespace judge::cli {
namespace {

Span barrier_state(bool in_force, const std::string& detail = "") {
  return in_force ? Span{"in force" + detail, Style::Good} : Span{"not in force", Style::Warning};
}

Spans language_row(const DoctorReport::Language& language) {
  if (!language.installed) return {"", language.name, {"not available", Style::Dim}};
  Strings results;
  for (const auto& [expected, found] : language.verdicts)
    results.push_back(name_of(expected) + (found == expected ? " ok" : " got " + name_of(found)));
  return {"",
          language.name,
          {join(results, ", "), language.remedy.empty() ? Style::Good : Style::Bad},
          {language.toolchain, Style::Dim}};
}

void print_doctor_report(const Terminal& out, const DoctorReport& report) {
  out.line({{"Sandbox", Style::Bold}});
  out.table({{"", "namespaces", barrier_state(report.namespaces)},
             {"", "Landlock", barrier_state(report.landlock_abi, " (ABI " + std::to_string(report.landlock_abi) + ")")},
             {"", "seccomp", barrier_state(report.namespaces || report.landlock_abi)},
             {"", "cgroup ceiling", barrier_state(!report.cgroups.empty(), " for " + join(report.cgroups, ", "))}},
            "l");
  out.line({{"Languages", Style::Bold}});
  std::vector<Spans> rows;
  Strings remedies = report.remedies;
  for (const DoctorReport::Language& language : report.languages) {
    rows.push_back(language_row(language));
    if (!language.remedy.empty())
      remedies.push_back(language.installed ? language.name + ": " + language.remedy : language.remedy);
  }
  out.table(rows, "l");
  out.line({{"Optional tools", Style::Bold}});
  rows.clear();
  for (const OptionalTool& tool : report.tools)
    rows.push_back(
        {"", tool.name,
         tool.installed ? Span{"installed", Style::Good} : Span{"needs the package " + tool.package, Style::Dim}});
  out.table(rows, "l");
  out.line({{"This course", Style::Bold}});
  out.table({{"", "data", report.data}, {"", "cache", report.cache}, {"", "jobs", std::to_string(report.jobs)}}, "l");
  rows.clear();
  for (const WorkerInfo& worker : report.workers)
    rows.push_back({"", worker.name, counted(worker.slots, "slot"), {join(worker.languages, " "), Style::Dim}});
  if (!rows.empty()) out.line({{"Workers", Style::Bold}});
  out.table(rows, "l");
  if (!remedies.empty()) out.line({{"What is missing", Style::Bold}});
  for (const std::string& remedy : remedies) out.block(remedy, "  ");
  if (!report.warnings.empty()) out.line({{"Warnings", Style::Warning}});
  for (const Message& warning : report.warnings) out.block(with_remedy(warning), "  ");
  out.line();
  out.line({report.ok ? Span{"Ready to judge.", Style::Good} : Span{"Not ready to judge.", Style::Bad}});
}

Exit run_doctor(Context& context) {
  const DoctorReport report = run_doctor(context.course());
  if (!context.printed_as_json(report)) print_doctor_report(context.out, report);
  return report.ok ? Exit::Done : Exit::JudgeFailed;
}

}  // namespace

Command doctor_command() {
  return {
      .name = "doctor",
      .summary = "Check the sandbox and the languages",
      .details =
          "Judges a known AC, TLE and MLE in each installed language. Exits with 3 if this machine cannot be trusted "
          "to judge.",
      .examples = {"judge doctor"},
      .run = run_doctor};
}

}  // namespace judge::cli
