// A class's download: dropping it, seeing what is in it, watching it being graded, and its results.

#include "judge/classroom/handback.hpp"
#include "judge/classroom/intake.hpp"
#include "judge/classroom/roster.hpp"
#include "judge/files/archive.hpp"
#include "judge/files/encoding.hpp"
#include "judge/model/dates.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/grades.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/people/accounts.hpp"
#include "judge/web/classes/class_view.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

Response get_upload(Visit& visit) {
  Strings assignments;
  for (const Assignment& assignment : list_assignments(visit.course, visit.viewer).assignments)
    assignments.push_back(assignment.name);
  return visit.frame.page("upload", "Grade a class",
                          {{"assignments", choices(assignments, visit.asked("assignment"))},
                           {"problems", choices(visit.course.catalog.ids())}});
}

IntakeOptions intake_options(const Visit& visit) {
  IntakeOptions options{visit.course.bench.languages(), visit.course.catalog.ids()};
  options.zone = visit.zone;
  options.users = list_users(visit.course, visit.viewer).users;
  if (const auto name = visit.filled("assignment")) {
    const Assignment assignment = show_assignment(visit.course, visit.viewer, *name);
    options.chosen = assignment.problems();
    options.due = assignment.deadline();
    options.zone = assignment.zone;
    options.attempt = Attempt::Best;
  }
  if (const auto problem = visit.filled("problem")) options.chosen = {visit.course.publisher.current(*problem)->id};
  for (const std::string& name : words_of(replace_all(visit.form.field("encoding"), ",", " ")))
    add_encoding(name, options);
  for (const std::string& line : lines_of(visit.form.field("map")))
    if (!trim(line).empty()) options.mappings.push_back(parse_mapping(std::string{trim(line)}, options));
  return options;
}

Batch uploaded_batch(Visit& visit) {
  const File* archive = visit.form.file("class");
  if (!archive || !is_archive(archive->name)) throw InputError{"choose the class's download: a zip, tar.gz or 7z file"};
  visit.course.require_room();
  const sandbox::Folder folder = visit.course.bench.sandbox().folder();
  const auto saved = [&](const File& file) {
    Path path = folder.path() / portable_name(clean_name(file.name));
    write_file(path, file.bytes);
    return path;
  };
  try {
    IntakeOptions options = intake_options(visit);
    std::optional<ClassList> roster;
    if (const File* file = visit.form.file("roster"))
      options.roster = &roster.emplace(read_class_list(file->bytes, clean_name(file->name), options.encoding));
    Batch batch = read_class(saved(*archive), options);
    if (const auto at = visit.filled("at")) batch.at = read_exact_time(*at, options.zone);
    batch.name = visit.filled("name");
    batch.assignment = visit.filled("assignment");
    return batch;
  } catch (const InputError& error) {
    throw InputError{replace_all(error.what(), folder.path().native() + "/", ""), error.remedy, error.refusal};
  }
}

Response post_upload(Visit& visit) {
  Batch batch = uploaded_batch(visit);
  const GradedBatch found = preview_batch(visit.course, visit.viewer, batch);
  std::map<std::string, Strings> work;
  for (const Submission& s : found.submissions)
    work[s.user].push_back(s.problem + ": " + join(s.paths, ", ") + (s.late ? " (late)" : ""));
  List students;
  for (const Student& student : found.students)
    students.push_back({{"name", student.name.empty() ? student.id : student.name},
                        {"id", student.name.empty() || student.name == student.id ? "" : student.id},
                        {"work", choices(work[student.id])},
                        {"absent", student.state == HandIn::Nothing},
                        {"unclear", student.state == HandIn::Unclear}});
  return visit.frame.page(
      "preview", "What was found",
      with(intake_view(found), {{"batch", found.name},
                                {"layout", found.layout},
                                {"amount", counted(found.submissions.size(), "submission")},
                                {"any", !found.submissions.empty()},
                                {"students", std::move(students)},
                                {"upload", visit.uploads.hold(visit.viewer.user, std::move(batch))}}));
}

Response post_start(Visit& visit) {
  Batch batch = visit.uploads.take(visit.viewer.user, visit.form.field("upload"));
  return redirect(target_of({"batches", queue_batch(visit.course, visit.viewer, std::move(batch)).name}));
}

/// A batch that is for an assignment shows that assignment's grades. Empty for any other.
Term term_behind(Visit& visit, const GradedBatch& batch, GradeOptions options) {
  return batch.assignment ? term_of({read_grades(visit.course, visit.viewer, *batch.assignment, options)}) : Term{};
}

Response get_batch_page(Visit& visit) {
  const BatchProgress progress = batch_progress(visit.course, visit.viewer, visit.captured.at(0));
  if (progress.done < progress.total)
    return visit.frame.page("batch", progress.name,
                            {{"working", true}, {"done", progress.done}, {"total", progress.total}});
  const GradedBatch batch = read_batch(visit.course, visit.viewer, progress.name, {.files = true});
  const Term term = term_behind(visit, batch, {.files = true});
  return visit.frame.page(
      "batch", batch.name,
      {{"link", target_of({"batches", batch.name})},
       {"list_link", target_of({"submissions"}, {{"batch", batch.name}})},
       {"assignment", batch.assignment.value_or("")},
       {"assignment_link", target_of({"assignments", batch.assignment.value_or("")})},
       {"class", with(class_page(visit, batch.assignment ? sheet_of(term) : sheet_of(batch)), intake_view(batch))}});
}

Response get_batch_csv(Visit& visit) {
  const GradedBatch batch = read_batch(visit.course, visit.viewer, visit.captured.at(0));
  const Term term = term_behind(visit, batch, {});
  return csv_download(batch.name, grades_csv(batch.assignment ? sheet_of(term) : sheet_of(batch)));
}

}  // namespace

PageRoutes batch_pages() {
  return {{"GET", "/upload", Action::GradeBatches, get_upload},
          {"POST", "/upload", Action::GradeBatches, post_upload, http::kMaxBatchBody},
          {"POST", "/batches", Action::GradeBatches, post_start},
          {"GET", "/batches/{name}", Action::GradeBatches, get_batch_page},
          {"GET", "/batches/{name}/grades.csv", Action::GradeBatches, get_batch_csv}};
}

}  // namespace judge::web
