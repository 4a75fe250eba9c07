#include "judge/grading/checks.hpp"

#include <boost/regex.hpp>

#include "judge/language/build.hpp"
#include "judge/language/forbidden.hpp"
#include "judge/language/project.hpp"
#include "judge/language/shell.hpp"
#include "judge/language/step.hpp"

namespace judge {
namespace {

/// In any folder and letter case. An empty file is none, unless it is one of those that are meant to be empty.
bool is_required_file(const std::string& pattern, const File& file) {
  const std::string name = "/" + lower(file.name);
  const bool has_name = matches("*/" + lower(pattern), name) || matches("*/" + lower(pattern) + ".txt", name);
  return has_name && (!trim(file.bytes).empty() || name.ends_with("__init__.py"));
}

bool has_own_build(const Attempted& attempted) {
  const TaskRules& task = attempted.revision.rules.task;
  return !task.builds_plainly() && task.kind != TaskKind::UnitTests;
}

/// A project may have sources in several languages, and its helper scripts must not decide which are checked.
Strings languages_to_check(const Attempted& attempted, const Layout& layout) {
  if (!has_own_build(attempted)) return {attempted.language};
  const Languages& languages = attempted.judgehost.languages();
  Strings ids{attempted.language};
  for (const std::string& name : layout.own_code) {
    const Language* language = languages.of_file(name);
    const bool is_new =
        language && language->family != languages.at(attempted.language).family && !contains(ids, language->id);
    if (is_new && is_installed(*language)) ids.push_back(language->id);
  }
  return ids;
}

/// The commands whose warnings count; none for a language that has no such thing here.
std::vector<Strings> commands_that_warn(const Attempted& attempted, const std::shared_ptr<const Toolchain>& toolchain,
                                        const Layout& layout) {
  const Language& language = toolchain->language;
  Strings flags = layout.arguments;
  append(flags, flags_for(attempted.revision.rules, language));
  if (language.syntax == Syntax::Python) {
    Strings argv{expand(language.compile, toolchain->placeholders).front(),
                 "-I",
                 "-S",
                 "-W",
                 "always",
                 "-X",
                 "pycache_prefix=.",
                 "-m",
                 "py_compile"};
    append(argv, layout.sources);
    return {argv};
  }
  if (language.syntax == Syntax::Java) {
    flags.emplace_back("-Xlint:all,-serial,-path,-options");
    Strings sources = names_in(layout.files);
    std::erase_if(sources, [&](const std::string& name) { return !language.is_source(name); });
    Placeholders values = toolchain->placeholders;
    values.insert({{"sources", sources}, {"flags", flags}});
    return {expand(language.compile, values)};
  }
  if (language.syntax != Syntax::C) return {};

  // Some warnings come only from the optimiser. Ubuntu would add those for an unused result.
  Strings compiler = compiler_command(attempted.judgehost, toolchain, attempted.stop);
  append(compiler, {"-O2", "-Wall", "-Wextra", "-U_FORTIFY_SOURCE", "-DONLINE_JUDGE", "-I."});
  std::erase_if(flags, [](const std::string& flag) { return flag.ends_with(".a") || flag.ends_with(".o"); });
  append(compiler, flags);
  const auto is_source = [&](const std::string& name) {
    return attempted.judgehost.languages().of_file(name) != nullptr;
  };
  const bool has_source = std::ranges::any_of(layout.own_code, is_source);
  std::vector<Strings> commands;
  for (const std::string& name : layout.own_code) {
    if (has_source && !language.is_source(name)) continue;
    Strings& argv = commands.emplace_back(compiler);
    append(argv, has_source ? Strings{name}
                            : Strings{"-include", name, "-x", language.family == "c" ? "c" : "c++", "/dev/null"});
    append(argv, {"-Wno-error", "-fno-diagnostics-show-caret", "-S", "-o", "/dev/null"});
  }
  return commands;
}

TestResult check_warnings(const Attempted& attempted, const Layout& layout) {
  static const boost::regex kWarning{R"((?:\./)*([^\s:][^:]*):\d+:(?:\d+:)? \w*[Ww]arning: .*)"};
  Judgehost& judgehost = attempted.judgehost;
  const auto toolchain = judgehost.toolchain(attempted.language);
  const std::vector<StoredFile> files = FileTree{store_files(judgehost, layout.files)}.files();
  Strings warnings;
  for (const Strings& argv : commands_that_warn(attempted, toolchain, layout)) {
    const StepResult compiled =
        run_step(judgehost, {.toolchain = toolchain, .argv = argv, .files = files}, attempted.stop);
    if (!compiled.succeeded && has_own_build(attempted))
      return {.verdict = Verdict::WA,
              .message = "the sources cannot be checked, as they do not compile by themselves:\n" +
                         both_ends(compiled.output)};
    for (const std::string& line : lines_of(compiled.output)) {
      boost::smatch warning;
      const bool is_own = boost::regex_match(line, warning, kWarning) && contains(layout.own_code, warning[1].str());
      if (is_own && !contains(warnings, line)) warnings.push_back(line);
    }
  }
  if (warnings.empty()) return {.verdict = Verdict::AC};
  return {.verdict = Verdict::WA, .message = both_ends(in_authors_terms(join(warnings, "\n"), layout, "/nowhere"))};
}

/// The folder has the solution's code under its own names and the problem's files, and no settings of the student's.
TestResult check_by_command(const Attempted& attempted, const Layout& layout, const std::string& command) {
  constexpr Limits kCheckLimits{.time = std::chrono::seconds{30}, .memory = 2 * kGiB};
  Judgehost& judgehost = attempted.judgehost;
  const Revision& revision = attempted.revision;
  FileTree tree{supplied_for(revision, judgehost.languages().at(attempted.language))};
  Strings sources;
  for (const File& file : layout.files) {
    if (!contains(layout.own_code, file.name)) continue;
    const std::string name = safe_name(layout.original_name(file.name));
    if (tree.add({.name = name, .content = judgehost.cache().put(file.bytes)})) sources.push_back(name);
  }
  for (const File& file : attempted.files) {
    const auto names_it = [&](const std::string& pattern) { return is_required_file(pattern, file); };
    if (std::ranges::any_of(revision.rules.task.required, names_it))
      tree.add(store_files(judgehost, {{safe_name(file.name), file.bytes}}));
  }

  const sandbox::Folder folder = folder_with(judgehost, /*fixed=*/{}, tree.files());
  const std::string line = "exec 2>&1\n" + replace_all(command, "{sources}", quoted_for_shell(sources));
  sandbox::Request request = shell_request(judgehost, line, folder.path(), kCheckLimits);
  request.environment.emplace_back("PYTHONSAFEPATH=1");  // Or `python3 -m flake8` would run a flake8.py of theirs.
  request.leavings = sandbox::Leavings::Nothing;
  const RunPlan plan = plan_run(judgehost, request, RunMode::Plain, attempted.stop);
  Run run;
  run.report = judgehost.sandbox().run(plan.request, sandbox::Input{}, run.output, plan.turn);
  if (!note_failure(plan, /*out_of_memory=*/{}, run)) return {.verdict = Verdict::AC};
  const std::string printed{trim(in_guests_terms(read_all(run.output.file(), kMiB), folder.path()))};
  const bool has_said_why = run.report.exit_code != 0 && !printed.empty();
  return {.verdict = Verdict::WA,
          .message = has_said_why ? both_ends(printed) : "`" + command + "`: " + run.result.message};
}

TestResult check_in_each_language(Attempted attempted, const Layout& layout, const Test& check) {
  for (const std::string& language : languages_to_check(attempted, layout)) {
    attempted.language = language;
    TestResult result = check.rules.check == CheckKind::Memory
                            ? check_memory(attempted, check)
                            : check_warnings(attempted, task_for(attempted)->layout());
    if (result.verdict != Verdict::AC) return result;
  }
  return {.verdict = Verdict::AC};
}

}  // namespace

std::optional<std::string> complaint_of_rules(const Attempted& attempted, const TaskType& task) {
  const TaskRules& rules = attempted.revision.rules.task;
  Strings missing;
  for (const std::string& pattern : rules.required)
    if (std::ranges::none_of(attempted.files, [&](const File& file) { return is_required_file(pattern, file); }))
      missing.push_back(pattern);
  if (!missing.empty()) return "this problem requires what is missing or empty here: " + join(missing, ", ");
  std::string uses = forbidden_uses(task.layout(), attempted.judgehost.languages().with({attempted.language}), rules);
  if (uses.empty()) return {};
  return uses;
}

TestResult run_check(const Attempted& attempted, const TaskType& task, const Test& check) {
  TestResult result = check.rules.check == CheckKind::Command
                          ? check_by_command(attempted, task.layout(), check.rules.command)
                          : check_in_each_language(attempted, task.layout(), check);
  result.kind = TestKind::Check;
  return result;
}

}  // namespace judge
