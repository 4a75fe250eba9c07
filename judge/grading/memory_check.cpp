#include <boost/regex.hpp>

#include <csignal>
#include "judge/grading/checks.hpp"
#include "judge/language/project.hpp"
#include "judge/language/shell.hpp"
#include "judge/language/step.hpp"

namespace judge {
namespace {

/// A valgrind that cannot start would pass for a solution without errors.
void require_working_valgrind(const Attempted& attempted) {
  const Path valgrind = look_for("valgrind").value_or("/usr/bin/valgrind");
  const Step probe{.toolchain = attempted.judgehost.toolchain(kShellLanguage),
                   .argv = {valgrind, "--quiet", "/bin/true"},
                   .more_environment = {"VERSION=" + version_of(valgrind)},
                   .is_script = true};
  const StepResult result = run_step(attempted.judgehost, probe, attempted.stop);
  if (!result.succeeded) throw std::runtime_error{"valgrind does not work on this judge:\n" + result.output};
}

/// The test may be hidden and the program can print anything, so only fixed words and a line of its own are taken.
std::string fault_in(const std::string& errors, const Layout& layout) {
  static const std::array<std::pair<const char*, const char*>, 7> kFaults{
      {{"Invalid read", "reads memory that is not its own"},
       {"Invalid write", "writes to memory that is not its own"},
       {"Invalid free", "frees what it does not have"},
       {"Mismatched free", "frees memory in another way than it got it"},
       {"uninitialised", "uses a value that was never set"},
       {"Source and destination overlap", "copies between overlapping places"},
       {" lost in loss record", "never frees what it allocates"}}};
  static const boost::regex kFrame{R"(\(([^():\n]+):(\d{1,6})\)$)"};
  for (const auto& [sign, words] : kFaults) {
    const size_t at = errors.rfind(sign);
    if (at == std::string::npos) continue;
    const std::string stack = errors.substr(at);
    for (boost::sregex_iterator frame{stack.begin(), stack.end(), kFrame}, end; frame != end; ++frame)
      for (const std::string& name : layout.own_code)
        if (name_of_file(name) == (*frame)[1].str())
          return words + (" at " + layout.original_name(name)) + ":" + (*frame)[2].str();
    return words;
  }
  return "uses memory wrongly";
}

}  // namespace

TestResult check_memory(const Attempted& attempted, const Test& check) {
  if (attempted.judgehost.languages().at(attempted.language).syntax != Syntax::C) return {.verdict = Verdict::AC};
  require_working_valgrind(attempted);
  Attempted for_valgrind = attempted;
  for_valgrind.for_valgrind = true;
  const std::unique_ptr<TaskType> task = task_for(for_valgrind);
  if (task->compile()) return {.verdict = Verdict::WA, .message = "the program does not compile without optimisation"};

  const Strings& chosen = check.rules.checked_tests;
  for (const Test& test : attempted.revision.tests) {
    if (test.rules.check != CheckKind::None || (!chosen.empty() && !contains(chosen, test.name))) continue;
    const sandbox::Report report = task->run(test, RunMode::UnderValgrind).report;
    const std::string start = "on test " + test.name + ", the program ";
    if (report.exit_code == kValgrindFoundError || report.signal == SIGSEGV)
      return {.verdict = Verdict::WA, .message = start + fault_in(report.errors, task->layout())};
    if (report.killed != sandbox::Kill::None)
      return {.verdict = Verdict::WA,
              .message = start + "passes a limit even with valgrind's allowance, so it cannot be checked"};
  }
  return {.verdict = Verdict::AC};
}

}  // namespace judge
