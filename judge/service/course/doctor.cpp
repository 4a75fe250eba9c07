#include "judge/service/course/doctor.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <set>
#include "judge/grading/grade.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/course/data_folder.hpp"
#include "judge/store/workers.hpp"

namespace judge {
namespace {

/// Only the endless loop gets a short time limit, so that a slow machine does not fail the others.
RevisionPtr probe_problem(Cache& cache, Verdict expected) {
  Revision revision;
  revision.rules.limits = {.time = Millis{expected == Verdict::TLE ? 300 : 10'000}, .memory = 96 * kMiB};
  revision.rules.scoring = {.members = {{.test = 0}}};
  revision.tests = {{.name = "probe", .input = cache.put("20 22\n"), .answer = cache.put("42\n")}};
  return std::make_shared<const Revision>(std::move(revision));
}

Checkup::Language check_language(Course& course, const Language& language, bool can_run) {
  Checkup::Language found{.id = language.id, .name = language.name};
  try {
    const auto toolchain = course.bench.toolchain(language.id);
    found.toolchain = toolchain->identity;
    found.installed = true;
    if (!can_run) return found;
    course.bench.self_tests().repeat(course.bench, toolchain, course.stop);
    for (const auto& [expected, source] : language.probes) {
      const Task task{.revision = probe_problem(course.bench.cache(), expected),
                      .language = language.id,
                      .files = {{.name = "probe" + language.extensions.front(), .bytes = source}}};
      const Judgement judgement = grade(course.bench, task, {.stop = course.stop});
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

Checkup check_up(Course& course) {
  Checkup checkup{.jobs = course.bench.jobs(), .data = course.data, .cache = course.bench.cache().folder()};
  checkup.workers = course.database.read([](store::Connection& db) { return store::present_workers(db, now()); });
  bool can_run = false;
  try {
    const sandbox::Sandbox& sandbox = course.bench.sandbox();
    checkup.namespaces = sandbox.walls().namespaces;
    checkup.landlock_abi = sandbox.walls().landlock;
    checkup.remedies = sandbox.missing_walls();
    if (const std::string& obstacle = sandbox.branch().obstacle; !obstacle.empty())
      checkup.remedies.push_back("the delegated cgroup is not used: " + obstacle);
    can_run = true;
  } catch (const std::runtime_error& error) {
    checkup.remedies.emplace_back(error.what());
  }
  checkup.cgroups = sandbox::delegations_in_use();
  if (rlimit stack{}; ::getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_max != RLIM_INFINITY)
    checkup.remedies.push_back("the hard stack limit is " + format_size(stack.rlim_max) +
                               ", so deeper recursion gets RE; start the judge where `ulimit -Hs` is unlimited");

  std::set<Strings> tools;  // Another standard needs no check of its own, but PyPy does.
  for (const Language* language : course.bench.languages().all())
    if (tools.insert(language->tools).second || !language->variant)
      checkup.languages.push_back(check_language(course, *language, can_run));
  const auto works = [](const Checkup::Language& language) { return !language.installed || language.remedy.empty(); };
  checkup.ok = can_run && std::ranges::all_of(checkup.languages, works) &&
               std::ranges::any_of(checkup.languages, &Checkup::Language::installed);
  append(checkup.warnings, warnings_about_folder(course.data, course.database));
  return checkup;
}

}  // namespace judge
