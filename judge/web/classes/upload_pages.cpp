// A class's download: dropping it, seeing what is in it, and starting to grade it.

#include "judge/files/archive.hpp"
#include "judge/files/encoding.hpp"
#include "judge/model/dates.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/classes/intake.hpp"
#include "judge/web/classes/class_view.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

Response get_upload(Visit& visit) {
  return visit.frame.page("upload", "Grade a class",
                          {{"assignments", choices(assignment_names(visit), visit.asked("assignment"))},
                           {"problems", choices(visit.backend().problem_ids())}});
}

IntakeRequest intake_request_in(const Visit& visit) {
  IntakeRequest request{.name = visit.filled("name"),
                        .assignment = visit.filled("assignment"),
                        .encodings = words_of(replace_all(visit.form.field("encoding"), ",", " "))};
  if (const auto problem = visit.filled("problem")) request.problems = {*problem};
  for (const std::string& line : lines_of(visit.form.field("map")))
    if (!trim(line).empty()) request.mappings.emplace_back(trim(line));
  if (const File* roster = visit.form.file("roster"))
    request.roster = {.name = clean_name(roster->name), .bytes = roster->bytes};
  if (const auto at = visit.filled("at")) {
    LocalBackend backend = visit.backend();
    request.at = read_exact_time(*at, zone_for(backend, request.assignment));
  }
  return request;
}

Response post_upload(Visit& visit) {
  const File* archive = visit.form.file("class");
  if (!archive || !is_archive(archive->name)) throw InputError{"choose the class's download: a zip, tar.gz or 7z file"};
  Batch batch = read_uploaded_download(visit.course, visit.viewer, *archive, intake_request_in(visit));
  const GradedBatch found = preview_batch(visit.course, visit.viewer, batch);
  std::map<std::string, Strings> work;
  for (const Submission& s : found.submissions)
    work[s.user].push_back(s.problem + ": " + join(s.paths, ", ") + (s.late ? " (late)" : ""));
  List students;
  for (const Student& student : found.students)
    students.push_back({{"name", display_name(student.id, student.name)},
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

}  // namespace

PageRoutes upload_pages() {
  return {{"GET", "/upload", Action::GradeBatches, get_upload},
          {"POST", "/upload", Action::GradeBatches, post_upload, http::kMaxBatchBody},
          {"POST", "/batches", Action::GradeBatches, post_start}};
}

}  // namespace judge::web
