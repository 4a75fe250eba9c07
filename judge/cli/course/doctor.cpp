#include "judge/service/course/doctor.hpp"
#include "judge/cli/command.hpp"

namespace judge::cli {
namespace {

Span wall_state(bool in_force, const std::string& detail = "") {
  return in_force ? Span{"in force" + detail, Style::Good} : Span{"not in force", Style::Warning};
}

Spans language_row(const Checkup::Language& language) {
  if (!language.installed) return {"", language.name, {"not available", Style::Dim}};
  Strings results;
  for (const auto& [expected, found] : language.verdicts)
    results.push_back(name_of(expected) + (found == expected ? " ok" : " got " + name_of(found)));
  return {"",
          language.name,
          {join(results, ", "), language.remedy.empty() ? Style::Good : Style::Bad},
          {language.toolchain, Style::Dim}};
}

void print_checkup(const Terminal& out, const Checkup& checkup) {
  out.line({{"Sandbox", Style::Bold}});
  out.table({{"", "namespaces", wall_state(checkup.namespaces)},
             {"", "Landlock", wall_state(checkup.landlock_abi, " (ABI " + std::to_string(checkup.landlock_abi) + ")")},
             {"", "seccomp", wall_state(checkup.namespaces || checkup.landlock_abi)},
             {"", "cgroup ceiling", wall_state(!checkup.cgroups.empty(), " for " + join(checkup.cgroups, ", "))}},
            "l");
  out.line({{"Languages", Style::Bold}});
  std::vector<Spans> rows;
  Strings remedies = checkup.remedies;
  for (const Checkup::Language& language : checkup.languages) {
    rows.push_back(language_row(language));
    if (!language.remedy.empty())
      remedies.push_back(language.installed ? language.name + ": " + language.remedy : language.remedy);
  }
  out.table(rows, "l");
  out.line({{"This course", Style::Bold}});
  out.table({{"", "data", checkup.data}, {"", "cache", checkup.cache}, {"", "jobs", std::to_string(checkup.jobs)}},
            "l");
  rows.clear();
  for (const WorkerInfo& worker : checkup.workers)
    rows.push_back({"", worker.name, counted(worker.slots, "slot"), {join(worker.languages, " "), Style::Dim}});
  if (!rows.empty()) out.line({{"Workers", Style::Bold}});
  out.table(rows, "l");
  if (!remedies.empty()) out.line({{"What is missing", Style::Bold}});
  for (const std::string& remedy : remedies) out.block(remedy, "  ");
  if (!checkup.warnings.empty()) out.line({{"Warnings", Style::Warning}});
  for (const Message& warning : checkup.warnings) out.block(with_remedy(warning), "  ");
  out.line();
  out.line({checkup.ok ? Span{"Ready to judge.", Style::Good} : Span{"Not ready to judge.", Style::Bad}});
}

Exit run_doctor(Context& context) {
  const Checkup checkup = check_up(context.course());
  if (!context.printed_as_json(checkup)) print_checkup(context.out, checkup);
  return checkup.ok ? Exit::Done : Exit::JudgeFailed;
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
