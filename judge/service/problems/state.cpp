#include "judge/service/problems/state.hpp"

#include "judge/files/confinement.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/problem/edit_settings.hpp"
#include "judge/problem/edit_tests.hpp"
#include "judge/problem/transfer.hpp"
#include "judge/service/problems/problem_dirs.hpp"
#include "judge/service/problems/whereabouts.hpp"
#include "judge/service/rights.hpp"

namespace judge {
namespace {

ProblemState publishing_of(Course& course, const std::string& id) {
  // A change that is seen to have ended has stored its revision by then.
  const ProblemTasks::State change = course.problem_changes.state_of(id);
  const Publisher::State watched = course.publisher.state_of(id);
  ProblemState state{.id = id, .change = change.id, .changed_by = change.by};
  if (const RevisionPtr revision = course.catalog.published(id)) {
    state.problem = summary_of(*revision);
    state.problem->statement.clear();
    state.stale = course.database.read([&](store::Connection& db) { return store::count_stale(db, id); });
  }
  for (const Message& warning : watched.warnings) state.warnings.push_back(without_data_folder(course, warning));

  const Message& fault = change.failure.empty() ? watched.fault : change.failure;
  if (!change.running && !fault.empty()) {
    state.state = Publishing::Failed;
    state.error = without_data_folder(course, fault);
    if (change.failure.empty()) state.changed_by.clear();
  } else if (change.running || !state.problem || (watched.preparing && !watched.is_confirming)) {
    state.state = Publishing::InProgress;
  }
  return state;
}

std::string outranked_folder_of(const Course& course, const std::string& id) {
  std::map<std::string, Path> watched;
  for (const Path& problem_dir : course.problem_dirs)
    if (std::error_code missing; !fs::equivalent(problem_dir, own_problem_dir(course), missing))
      add_problems_in(problem_dir, watched);
  return watched.contains(id) ? fs::absolute(watched.at(id)).lexically_normal().string() : "";
}

/// Those that can be read without leaving the folder.
Strings readable_files_in(const Path& folder) {
  Strings names = names_of_problem_files(folder);
  std::erase_if(names, [&](const std::string& name) {
    return !stays_within(folder, folder / name) || !fs::is_regular_file(folder / name);
  });
  return names;
}

void describe_source(const Problem& problem, ProblemSource& source) {
  source.edits_settings = has_editable_settings(problem);
  source.edits_tests = has_editable_tests(problem);
  source.has_reference = problem.programs.contains(ProgramKind::Reference);
  source.title = problem.title;
  source.statement = written_statements(problem);
  if (!problem.inferred_time) source.time = exact_time_text(problem.rules.limits.time);
  source.memory = exact_size_text(problem.rules.limits.memory);
  source.groups = groups_for_new_test(problem);
  const auto name_of_file = [&](const std::optional<Path>& file) -> std::string {
    if (!file || !stays_within(problem.root, *file)) return "";
    return file->lexically_relative(problem.root).lexically_normal();
  };
  for (const TestSource& test : problem.tests) {
    if (test.rules.check != CheckKind::None) continue;
    source.tests.push_back({.name = test.name,
                            .sample = test.sample,
                            .input = name_of_file(test.input),
                            .answer = name_of_file(test.answer),
                            .generated = test.is_generated()});
  }
}

}  // namespace

ProblemState problem_state(Course& course, const Viewer& viewer, const std::string& id) {
  require(viewer, Action::ReadSecrets);
  if (contains(course.problem_changes.unsettled(), id) && !contains(course.catalog.ids(), id))
    return publishing_of(course, id);
  const Whereabouts where = whereabouts_of(course, id);
  if (course.publisher.is_watching()) course.publisher.for_reading(id);
  ProblemState state = publishing_of(course, id);
  state.version = version_of_problem(course, id);
  state.origin = where.origin;
  state.folder = where.folder;
  state.needs_take_over = where.needs_take_over;
  if (where.origin == ProblemOrigin::Course) state.unused_folder = outranked_folder_of(course, id);
  return state;
}

std::vector<ProblemState> problem_states(Course& course, const Viewer& viewer) {
  require(viewer, Action::ReadSecrets);
  Strings ids = course.problem_changes.unsettled();
  append(ids, course.catalog.ids());
  std::ranges::sort(ids, natural_less);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  std::vector<ProblemState> states;
  states.reserve(ids.size());
  for (const std::string& id : ids) states.push_back(publishing_of(course, id));
  return states;
}

ProblemSource problem_source(Course& course, const Viewer& viewer, const std::string& id) {
  require(viewer, Action::ReadSecrets);
  ProblemSource source{.version = version_of_problem(course, id)};  // First, so that it is never newer than the rest.
  const ReadableProblem files{course, id};
  source.format = format_of_problem(files.folder());
  for (const std::string& name : readable_files_in(files.folder()))
    source.files.push_back({.name = name, .size = fs::file_size(files.folder() / name)});
  try {
    const Problem problem = course.catalog.read(files.path());
    describe_source(problem, source);
    const RevisionPtr published = problem.add_cases ? course.catalog.published(id) : nullptr;
    if (!published) return source;
    for (const Test& test : published->tests)
      if (test.rules.check == CheckKind::None) source.tests.push_back({.name = test.name, .sample = test.sample});
  } catch (const InputError& error) {
    source.error = files.in_authors_terms(message_of(error));
  }
  return source;
}

std::string problem_file(Course& course, const Viewer& viewer, const std::string& id, const std::string& name) {
  constexpr Bytes kLargestSent = 256 * kMiB;
  require(viewer, Action::ReadSecrets);
  const ReadableProblem files{course, id};
  if (!contains(readable_files_in(files.folder()), name))
    throw InputError{id + " has no file `" + printable(name) + "`", Refusal::NotFound};
  return read_file(files.folder() / name, kLargestSent);
}

}  // namespace judge
