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

Response get_upload(PageCall& call) {
  return call.frame.page("upload", "Grade a class",
                         {{"assignments", choices(assignment_names(call), call.asked("assignment"))},
                          {"problems", choices(call.backend().problem_ids())}});
}

IntakeRequest intake_request_in(const PageCall& call) {
  IntakeRequest request{.name = call.filled("name"),
                        .assignment = call.filled("assignment"),
                        .encodings = words_of(replace_all(call.form.field("encoding"), ",", " "))};
  if (const auto problem = call.filled("problem")) request.problems = {*problem};
  for (const std::string& line : lines_of(call.form.field("map")))
    if (!trim(line).empty()) request.mappings.emplace_back(trim(line));
  if (const File* roster = call.form.file("roster"))
    request.roster = {.name = clean_name(roster->name), .bytes = roster->bytes};
  if (const auto at = call.filled("at")) {
    LocalBackend backend = call.backend();
    request.at = read_exact_time(*at, zone_for(backend, request.assignment));
  }
  return request;
}

Response post_upload(PageCall& call) {
  const File* archive = call.form.file("class");
  if (!archive || !is_archive(archive->name)) throw InputError{"choose the class's download: a zip, tar.gz or 7z file"};
  Batch batch = read_uploaded_download(call.course, call.viewer, *archive, intake_request_in(call));
  const GradedBatch found = preview_batch(call.course, call.viewer, batch);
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
  return call.frame.page("preview", "What was found",
                         with(intake_view(found), {{"batch", found.name},
                                                   {"layout", found.layout},
                                                   {"amount", counted(found.submissions.size(), "submission")},
                                                   {"any", !found.submissions.empty()},
                                                   {"students", std::move(students)},
                                                   {"upload", call.uploads.hold(call.viewer.user, std::move(batch))}}));
}

Response post_start(PageCall& call) {
  Batch batch = call.uploads.take(call.viewer.user, call.form.field("upload"));
  return redirect(target_of({"batches", queue_batch(call.course, call.viewer, std::move(batch)).name}));
}

}  // namespace

PageRoutes upload_pages() {
  return {{"GET", "/upload", Action::GradeBatches, get_upload},
          {"POST", "/upload", Action::GradeBatches, post_upload, http::kMaxBatchBody},
          {"POST", "/batches", Action::GradeBatches, post_start}};
}

}  // namespace judge::web
