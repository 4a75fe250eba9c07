#include "judge/service/problems/new_test.hpp"

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/uploaded.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/problems/changes.hpp"
#include "judge/service/problems/whereabouts.hpp"
#include "judge/service/rights.hpp"
#include "judge/service/submissions/query.hpp"

namespace judge {
namespace {

std::string name_for_caught(const std::string& input) { return "stress-" + hash_of(input).substr(0, 8); }

Path add_to_kept_folder(Course& course, const Viewer& viewer, const Problem& problem, const Path& folder,
                        const Counterexample& found) {
  Path file = write_new_test(problem, folder, found.input, found.expected);
  const RecordEntry entry{.kind = RecordKind::Problem,
                          .subject = problem.id,
                          .what = "put the test " + file.stem().string() + " into its folder"};
  course.database.write([&](store::Connection& db) { put_on_record(db, course, viewer, entry); });
  if (course.publisher.is_watching()) course.publisher.current(problem.id);
  return file;
}

}  // namespace

Path write_new_test(const Problem& problem, const Path& folder, const std::string& input, const std::string& answer) {
  Path file = folder / (name_for_caught(input) + ".in");
  if (!problem.programs.contains(ProgramKind::Reference)) write_file(Path{file}.replace_extension(".ans"), answer);
  write_file(file, input);
  return file;
}

Path add_caught_input(Course& course, const Viewer& viewer, const CaughtInput& caught) {
  require(viewer, Action::SetWork);
  const Submission submission = show_submission(course, viewer, caught.submission, {.tests = false});
  if (!submission.feedback || !submission.feedback->counterexample)
    throw InputError{"no input is known on which submission " + std::to_string(submission.id) +
                     " fails; audit it first"};
  const Counterexample& found = *submission.feedback->counterexample;
  if (found.is_cut) throw InputError{"the input is too long to have been kept whole; stress that program to save it"};

  const std::string& id = submission.problem;
  const Whereabouts where = whereabouts_of(course, id);
  const ReadableProblem files{course, id};
  const Problem problem = course.catalog.read(files.path());
  const Path folder = folder_for_new_test(problem, caught.group);
  const Path file = folder / (name_for_caught(found.input) + ".in");
  const bool is_kept_by_hand =
      where.origin == ProblemOrigin::Folder || (where.origin == ProblemOrigin::Course && !is_uploaded(where.folder));
  if (is_kept_by_hand) return fs::exists(file) ? file : add_to_kept_folder(course, viewer, problem, folder, found);

  if (!fs::exists(file)) {
    const bool needs_answer = !problem.programs.contains(ProgramKind::Reference);
    const TestEdit test{.name = name_for_caught(found.input),
                        .add = true,
                        .group = caught.group,
                        .input = found.input,
                        .answer = needs_answer ? found.expected : ""};
    await_change(course, start_editing_problem(course, viewer, id, {.tests = {test}}));
  }
  return own_problem_dir(course) / id / file.lexically_relative(problem.folder);
}

}  // namespace judge
