#include "judge/service/problems/problems.hpp"

#include "judge/files/encoding.hpp"
#include "judge/grading/helper.hpp"
#include "judge/grading/prepare.hpp"
#include "judge/language/arrange.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/problems/public_inputs.hpp"
#include "judge/service/problems/reference_check.hpp"
#include "judge/service/problems/samples.hpp"
#include "judge/service/rights.hpp"

namespace judge {

namespace {

/// The author's message can quote tests and the reference.
Message fault_shown_to(const Viewer& viewer, const std::string& id, const Message& fault) {
  if (may(viewer, Action::ReadSecrets)) return fault;
  return id + " is out of order; tell the staff, and try again later";
}

/// A daemon tells of the revision that it judges on. A command reads the folder, without preparing it.
ProblemSummary listed_problem(Course& course, const Viewer& viewer, const std::string& id, const Message& fault) try {
  const RevisionPtr published = course.publisher.is_watching() ? course.catalog.published(id) : nullptr;
  if (!published && !fault.empty()) return {.id = id, .error = fault_shown_to(viewer, id, fault)};
  ProblemSummary summary = published ? summary_of(*published) : summary_of(course.catalog.specification(id));
  summary.statement.clear();
  if (!fault.empty() && may(viewer, Action::ReadSecrets)) summary.error = fault;
  return summary;
} catch (const InputError& error) {
  return {.id = id, .error = fault_shown_to(viewer, id, message_of(error))};
}

void require_open_to(Course& course, const Viewer& viewer, const std::string& id, Purpose purpose, Time moment) {
  const Strings ids = problem_ids_for(course, viewer, purpose, moment);
  if (contains(ids, id)) return;
  const std::string why =
      course.database.read([&](store::Connection& db) { return why_problem_is_hidden(db, viewer, id, moment); });
  if (!why.empty()) throw InputError{id + " is not open to you: " + why, Refusal::NotFound};
  const std::string advice = ids.empty() ? "no assignment or contest is open" : suggest(id, ids);
  throw InputError{"there is no problem `" + id + "`; " + advice, Refusal::NotFound};
}

}  // namespace

Strings problem_ids_for(Course& course, const Viewer& viewer, Purpose purpose, Time moment) {
  require(viewer, Action::ReadCourse);
  if (may(viewer, Action::ReadSecrets)) return course.catalog.ids();
  std::optional<Strings> assigned;
  Strings competed;
  Strings kept;
  course.database.read([&](store::Connection& db) {
    assigned = viewer.guest ? Strings{} : assigned_problems(db, viewer.user, purpose, moment);
    competed = contest_problems_for(db, viewer.user, purpose, moment);
    if (!assigned) kept = problems_kept_for_contests(db, moment);
  });
  Strings ids = assigned.value_or(Strings{});
  if (!assigned) {
    for (const auto& [id, folder] : course.catalog.offered())
      if (!contains(kept, id)) ids.push_back(id);
  }
  for (const std::string& id : competed)
    if (!contains(ids, id)) ids.push_back(id);
  return ids;
}

RevisionPtr open_problem(Course& course, const Viewer& viewer, const std::string& id, Purpose purpose,
                         std::optional<Time> moment) {
  if (!may(viewer, Action::ReadSecrets)) require_open_to(course, viewer, id, purpose, moment.value_or(course.clock()));
  try {
    return course.publisher.for_intake(id);
  } catch (const InputError& error) {
    if (error.refusal == Refusal::Busy) throw;
    throw InputError{fault_shown_to(viewer, id, message_of(error)), error.refusal};
  }
}

ProblemList list_problems(Course& course, const Viewer& viewer, Purpose purpose) {
  ProblemList list;

  for (const std::string& id : problem_ids_for(course, viewer, purpose, course.clock()))
    list.problems.push_back(listed_problem(course, viewer, id, course.publisher.fault_of(id)));
  return list;
}

ProblemSummary describe_problem(Course& course, const Revision& revision) {
  ProblemSummary summary = summary_of(revision);
  summary.samples = samples_of(course.judgehost, revision);
  summary.statement_pdf = revision.statement_pdf;
  summary.attachments = revision.attachments;
  for (const StoredFile& file : revision.statement_files) summary.statement_files.push_back(file.name);
  if (offers_inputs(revision)) {
    summary.statement_files.emplace_back(kPublicInputs);
    summary.attachments.emplace_back(kPublicInputs);
  }
  return summary;
}

ProblemSummary show_problem(Course& course, const Viewer& viewer, const std::string& id) {
  ProblemSummary summary = describe_problem(course, *open_problem(course, viewer, id, Purpose::Read));
  const Message fault = course.publisher.fault_of(id);
  if (!fault.empty() && may(viewer, Action::ReadSecrets)) summary.error = fault;
  return summary;
}

ProblemSummary inspect_problem(Course& course, const Viewer& viewer, const std::string& name) {
  require(viewer, Action::ReadSecrets);
  return describe_problem(course, course.catalog.prepared(course.catalog.load(name), course.stop));
}

Files starter_code_of(Course& course, const Viewer& viewer, const std::string& id) {
  require(viewer, Action::ReadSecrets);
  const RevisionPtr revision = course.catalog.published(id);
  if (!revision || !revision->rules.task.takes_whole_folder()) return {};
  std::vector<StoredFile> given = revision->files_for(FileRole::Starter);
  append(given, revision->files_for(FileRole::UnitTests));
  for (const auto& [language, files] : revision->supplied) append(given, files);
  const Languages languages = course.languages().with_all();
  Files code;
  for (const StoredFile& file : given)
    if (languages.is_code(file.name) && !is_framework_file(file.name))
      code.push_back({.name = file.name, .bytes = read_all(course.judgehost.open(file.content), kMaxSubmissionSize)});
  return code;
}

Specification specification_in_files_of(Course& course, const Viewer& viewer, const std::string& name) {
  require(viewer, Action::ReadSecrets);
  return course.catalog.load(name);
}

std::string solve(Course& course, const Viewer& viewer, const std::string& problem, const std::string& input,
                  std::string encoding) {
  require(viewer, Action::ReadSecrets);
  const Problem loaded = course.catalog.load(problem);
  if (!loaded.rules.task.has_plain_answers())
    throw InputError{"the tests of " + loaded.id +
                     " are more than an input, so there is no answer to one; submit the reference instead"};
  const auto programs = prepare_programs(course.judgehost, loaded, course.stop);
  if (!programs.contains(ProgramKind::Reference))
    throw InputError{loaded.id + " has no reference; add `reference: FILE` to its problem.yaml"};
  if (encoding.empty()) encoding = loaded.rules.encoding;
  if (!loaded.raw_tests && !is_binary(input))
    course.catalog.warn(guess_warning("the input", detect_encoding(input, encoding)));
  const sandbox::Input cleaned{loaded.raw_tests ? input : clean_text(input, encoding)};
  const Helper reference{course.judgehost, programs.at(ProgramKind::Reference), ProgramKind::Reference,
                         loaded.rules.limits, course.stop};
  const Helper::Result result = reference.run(/*arguments=*/{}, cleaned);
  if (result.failure) throw InputError{"on this input, the reference " + result.complaint()};
  return read_all(result.output.file());
}

CreatedProblem create_problem(Course& course, const Viewer& viewer, const Path& folder, const Materials& materials) {
  require(viewer, Action::SetWork);
  CreatedProblem created;
  scaffold_problem(folder, materials, course.languages(), [&](const Scaffolded& made) {
    course.catalog.warn(made.warning);
    const Revision revision = course.catalog.prepared(course.catalog.load(folder / ""), course.stop);
    if (!made.has_unit_tests) course.catalog.warn(contradictions_in(course, revision));
    created = {.summary = summary_of(revision),
               .has_hidden_tests = !std::ranges::all_of(revision.tests, &Test::sample),
               .has_unit_tests = made.has_unit_tests};
  });
  return created;
}

LanguageList list_languages(Course& course, const Viewer& viewer) {
  require(viewer, Action::ReadCourse);
  LanguageList list;
  for (const Language* language : course.languages().all())
    (language->secondary ? list.secondary_languages : list.languages)
        .push_back({.id = language->id,
                    .name = language->name,
                    .family = language->family,
                    .extensions = language->extensions,
                    .headers = language->headers,
                    .variant = language->variant,
                    .secondary = language->secondary,
                    .accessory = language->accessory,
                    .on_request = language->on_request,
                    .available = course.has_language(language->id)});
  return list;
}

}  // namespace judge
