#include "judge/service/classes/intake.hpp"

#include "judge/classroom/downloads/intake.hpp"
#include "judge/classroom/sheets/handback.hpp"
#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/local_backend.hpp"
#include "judge/service/rights.hpp"

namespace judge {
namespace {

/// Among those that are chosen, or else among all.
void note_what_problems_take(Backend& backend, IntakeOptions& options) {
  const Strings& chosen = options.chosen;
  std::vector<ProblemSummary> problems;
  if (chosen.empty()) problems = backend.problems().problems;
  for (const std::string& id : chosen) problems.push_back(backend.judged_problem(id));
  for (const ProblemSummary& problem : problems) {
    if (const auto wanted = wanted_files_of(problem)) options.whole_folders[problem.id] = *wanted;
    if (!problem.languages.empty()) options.languages_by_problem[problem.id] = problem.languages;
  }
}

IntakeOptions intake_options(Backend& backend, const IntakeRequest& request) {
  IntakeOptions options{.languages = backend.languages(),
                        .problems = backend.problem_ids(),
                        .users = backend.users().users,
                        .gradebook = request.gradebook,
                        .zone = backend.settings().zone};
  for (const std::string& problem : request.problems)
    if (!contains(options.chosen, problem)) options.chosen.push_back(problem);
  if (request.assignment) {
    const Assignment assignment = backend.assignment(*request.assignment);
    for (const std::string& problem : options.chosen) require_problem_in(assignment, problem);
    if (options.chosen.empty()) options.chosen = assignment.problems();
    options.due = assignment.deadline();
    options.zone = assignment.zone;
    options.attempt = Attempt::Best;  // That keeps every attempt, and the assignment says which counts.
  }
  note_what_problems_take(backend, options);
  if (request.attempt) options.attempt = *request.attempt;
  for (const std::string& name : request.encodings) add_encoding(name, options);
  for (const std::string& text : request.mappings) options.mappings.push_back(parse_mapping(text, options));
  return options;
}

}  // namespace

Batch read_download(Backend& backend, const Path& source, const IntakeRequest& request) {
  IntakeOptions options = intake_options(backend, request);
  std::optional<ClassList> roster;
  if (request.roster) {
    roster = read_class_list(request.roster->bytes, request.roster->name, options.encoding);
    options.roster = &*roster;
  }
  Batch batch = read_class(source, options);
  batch.name = request.name;
  batch.assignment = request.assignment;
  batch.at = request.at;
  batch.matches = request.matches;
  return batch;
}

Batch read_uploaded_download(Course& course, const Viewer& viewer, const File& archive, const IntakeRequest& request) {
  require(viewer, Action::GradeBatches);
  course.require_writable_disk();
  for (const std::string& problem : request.problems) course.publisher.current(problem);  // Refuses a broken one.
  const sandbox::Folder scratch = course.judgehost.sandbox().folder();
  const Path saved = scratch.path() / portable_name(clean_name(archive.name));
  write_file(saved, archive.bytes);
  try {
    LocalBackend backend{course, viewer};
    return read_download(backend, saved, request);
  } catch (const InputError& error) {
    // The sender knows the file by its own name.
    throw InputError{replace_all(error.what(), scratch.path().native() + "/", ""), error.remedy, error.refusal};
  }
}

std::string text_encoding_among(const Strings& encodings, const Languages& languages) {
  IntakeOptions options{.languages = languages};
  for (const std::string& name : encodings) add_encoding(name, options);
  return options.encoding;
}

}  // namespace judge
