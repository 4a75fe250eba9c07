#include "judge/service/course/doctor.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <set>
#include "judge/files/code_editor.hpp"
#include "judge/grading/grade.hpp"
#include "judge/grading/tasks/prerequisites.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/course/data_folder.hpp"
#include "judge/store/workers.hpp"

namespace judge {
namespace {

/// Only the endless loop gets a short time limit, so that a slow machine does not fail the others.
RevisionPtr probe_problem(Cache& cache, const Language& language, Verdict expected) {
  Revision revision;
  revision.rules.limits = {.time = Millis{expected == Verdict::TLE ? 300 : 10'000}, .memory = 96 * kMiB};
  revision.rules.scoring = {.members = {{.test = 0}}};
  revision.tests = {{.name = "probe", .input = cache.put(language.input_of_probes()), .answer = cache.put("42\n")}};
  return std::make_shared<const Revision>(std::move(revision));
}

DoctorReport::Language check_language(Course& course, const Language& language, bool can_run) {
  DoctorReport::Language found{.id = language.id, .name = language.name};
  try {
    const auto toolchain = course.judgehost.toolchain(language.id);
    found.toolchain = toolchain->identity;
    found.installed = true;
    if (!can_run) return found;
    course.judgehost.self_tests().repeat(course.judgehost, toolchain, course.stop);
    for (const auto& [expected, source] : language.probes) {
      const Task task{.revision = probe_problem(course.judgehost.cache(), language, expected),
                      .language = language.id,
                      .files = {{.name = "probe" + language.extensions.front(), .bytes = source}}};
      const Judgement judgement = grade(course.judgehost, task, {.stop = course.stop});
      found.verdicts[expected] = *judgement.verdict;
      if (judgement.verdict != expected && found.remedy.empty())
        found.remedy =
            fmt::format("a known {} got {}; check the language's commands and grants: {}\n{}", name_of(expected),
                        name_of(*judgement.verdict), judgement.message, judgement.tests.front().errors);
    }
  } catch (const sandbox::Cancelled&) {
    throw;
  } catch (const BrokenToolchain& broken) {
    found.verdicts[Verdict::AC] = broken.verdict;
    found.remedy = broken.cause;
  } catch (const std::exception& error) {
    found.remedy = error.what();
  }
  return found;
}

}  // namespace

DoctorReport run_doctor(Course& course) {
  DoctorReport report{.jobs = course.judgehost.jobs(), .data = course.data, .cache = course.judgehost.cache().folder()};
  report.workers = course.database.read([](store::Connection& db) { return store::present_workers(db, now()); });
  bool can_run = false;
  try {
    const sandbox::Sandbox& sandbox = course.judgehost.sandbox();
    report.namespaces = sandbox.barriers().namespaces;
    report.landlock_abi = sandbox.barriers().landlock;
    report.remedies = sandbox.missing_barriers();
    if (const std::string& obstacle = sandbox.branch().obstacle; !obstacle.empty())
      report.remedies.push_back("the delegated cgroup is not used: " + obstacle);
    can_run = true;
  } catch (const std::runtime_error& error) {
    report.remedies.emplace_back(error.what());
  }
  report.cgroups = sandbox::delegations_in_use();
  if (rlimit stack{}; ::getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_max != RLIM_INFINITY)
    report.remedies.push_back("the hard stack limit is " + format_size(stack.rlim_max) +
                              ", so deeper recursion gets RE; start the judge where `ulimit -Hs` is unlimited");

  std::set<Strings> tools;  // Another standard needs no check of its own, but PyPy does.
  for (const Language* language : course.judgehost.languages().all())
    if (tools.insert(language->tools).second || !language->variant)
      report.languages.push_back(check_language(course, *language, can_run));
  report.tools = optional_tools();
  report.tools.push_back(
      {.name = "the site's code editor", .package = "libjs-codemirror", .installed = has_code_editor()});
  const auto works = [](const DoctorReport::Language& language) {
    return !language.installed || language.remedy.empty();
  };
  report.ok = can_run && std::ranges::all_of(report.languages, works) &&
              std::ranges::any_of(report.languages, &DoctorReport::Language::installed);
  append(report.warnings, warnings_about_folder(course.data, course.database));
  return report;
}

}  // namespace judge
