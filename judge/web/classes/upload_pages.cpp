// A class's download: dropping it, seeing what is in it, settling what is unclear, and starting to grade it.

#include "judge/files/archive.hpp"
#include "judge/files/encoding.hpp"
#include "judge/model/dates.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/web/classes/preview_view.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

constexpr std::array kUploadSettings{"assignment", "problem", "name", "at", "attempt", "encoding", "map"};

/// For site-upload-fields.html: all that the form held.
Object upload_form_view(const PageCall& call, const http::Form& form, const ClassUpload& upload) {
  const auto held = [](const std::shared_ptr<const File>& file) {
    return file ? clean_name(file->name) + " (" + format_size(file->bytes.size()) + ")" : "";
  };
  bool has_more = upload.roster != nullptr;
  Object view;
  for (const std::string name : {"name", "at", "attempt", "encoding", "map"}) {
    view["typed_" + name] = replace_all(form.field(name), "\r\n", "\n");
    if (!trim(form.field(name)).empty()) has_more = true;
  }
  return with(std::move(view), {{"upload", upload.token},
                                {"held_download", held(upload.download)},
                                {"held_roster", held(upload.roster)},
                                {"has_more_settings", has_more},
                                {"assignments", choices(assignment_names(call), form.field("assignment"))},
                                {"problems", choices(call.backend().problem_ids(), form.field("problem"))},
                                {"attempts", choices(all_names<Attempt>(), form.field("attempt"))}});
}

Response get_upload(PageCall& call) {
  const http::Form preset{.fields = {{"assignment", call.asked("assignment")}, {"problem", call.asked("problem")}}};
  return call.frame.page("upload", "Grade a class", upload_form_view(call, preset, /*upload=*/{}));
}

std::shared_ptr<const File> take_sent_file(http::Form& form, const std::string& field) {
  for (size_t i = 0; i < form.files.size(); ++i)
    if (form.file_fields[i] == field) return std::make_shared<const File>(std::move(form.files[i]));
  return nullptr;
}

/// The files that the form has sent, now or before. They are held whatever else is wrong with it.
ClassUpload hold_files(PageCall& call) {
  ClassUpload upload = call.uploads.find(call.viewer.user, call.form.field("upload"));
  if (call.filled("no_roster")) upload.roster.reset();
  const auto download = take_sent_file(call.form, "class");
  const auto roster = take_sent_file(call.form, "roster");
  if (download) upload.download = download;
  if (roster) upload.roster = roster;
  if (download) upload.token.clear();  // The preview of the earlier one must not start this one.
  if (!upload.download && !upload.roster) return {};
  return call.uploads.hold(call.viewer.user, std::move(upload));
}

IntakeRequest intake_request_in(const PageCall& call, const ClassUpload& upload) {
  IntakeRequest request{.name = call.filled("name"),
                        .assignment = call.filled("assignment"),
                        .encodings = words_of(replace_all(call.form.field("encoding"), ",", " "))};
  if (const auto problem = call.filled("problem")) request.problems = {*problem};
  for (const std::string& line : lines_of(call.form.field("map")))
    if (!trim(line).empty()) request.mappings.emplace_back(trim(line));
  if (upload.roster) request.roster = {.name = clean_name(upload.roster->name), .bytes = upload.roster->bytes};
  if (const auto attempt = call.filled("attempt")) {
    request.attempt = parse_name<Attempt>(*attempt);
    if (!request.attempt) throw InputError{"the attempt that counts is the latest, the first or the best"};
  }
  if (const auto at = call.filled("at")) {
    LocalBackend backend = call.backend();
    request.at = read_exact_time(*at, zone_for(backend, request.assignment));
  }
  return request;
}

DownloadAnswers answers_in(const http::Form& form) {
  DownloadAnswers answers;
  for (const auto& [name, value] : form.fields)
    if (name.starts_with(kAnswerField) && !value.empty()) answers[name.substr(kAnswerField.size())] = value;
  return answers;
}

AnsweredDownload read_form_download(const PageCall& call, const ClassUpload& upload) {
  if (!upload.download && call.filled("upload"))
    throw InputError{
        "the download is no longer held, since it has been graded or replaced, or an hour has passed; "
        "drop it again",
        Refusal::Conflict};
  if (!upload.download || !is_archive(upload.download->name))
    throw InputError{"choose the class's download: a zip, tar.gz or 7z file"};
  return read_with_answers(call.course, call.viewer, *upload.download, intake_request_in(call, upload),
                           answers_in(call.form));
}

/// Changes with anything that the teacher should see before grading starts, other than their own answers.
Hash preview_fingerprint(const PageCall& call, const ClassUpload& upload, const AnsweredDownload& download) {
  Strings parts{upload.token, upload.roster ? upload.roster->bytes : "", download.found.assignment.value_or("")};
  for (const char* name : kUploadSettings) parts.push_back(join(words_of(call.form.field(name)), " "));
  for (const FileQuestion& question : download.files) parts.push_back(question.key);
  for (const PersonQuestion& question : download.people) parts.push_back(question.key);
  for (const HandInQuestion& question : download.hand_ins) parts.push_back(question.key);
  return hash_of_parts(parts);
}

enum class UploadStep : uint8_t { Preview, Start };

Response preview_or_start(PageCall& call, const ClassUpload& upload, UploadStep step) {
  AnsweredDownload download = read_form_download(call, upload);
  const Hash fingerprint = preview_fingerprint(call, upload, download);
  const bool was_seen = fingerprint == call.form.field("previewed");
  if (step == UploadStep::Start && was_seen && !download.found.submissions.empty()) {
    const DownloadAnswers answers = answers_about_files(download);
    const std::string name = queue_batch(call.course, call.viewer, std::move(download.batch), answers).name;
    call.uploads.release(call.viewer.user, upload.token);
    return redirect(target_of({"batches", name}));
  }
  Object view = with(upload_form_view(call, call.form, upload), preview_view(download));
  view["previewed"] = fingerprint;
  view["not_started"] = step == UploadStep::Start;
  return call.frame.page("preview", "What was found", std::move(view));
}

Response answer_upload_form(PageCall& call, UploadStep step) {
  const ClassUpload upload = hold_files(call);
  try {
    return preview_or_start(call, upload, step);
  } catch (const InputError& error) {
    List answers;
    for (const auto& [key, answer] : answers_in(call.form))
      answers.push_back({{"name", std::string{kAnswerField} + key}, {"value", answer}});
    return page_with_error(call, "upload", "Grade a class",
                           with(upload_form_view(call, call.form, upload), {{"fields", std::move(answers)}}), error);
  }
}

Response post_upload(PageCall& call) { return answer_upload_form(call, UploadStep::Preview); }
Response post_start(PageCall& call) { return answer_upload_form(call, UploadStep::Start); }

}  // namespace

PageRoutes upload_pages() {
  return {{"GET", "/upload", Action::GradeBatches, get_upload},
          {"POST", "/upload", Action::GradeBatches, post_upload, http::kMaxBatchBody},
          {"POST", "/batches", Action::GradeBatches, post_start, http::kMaxBatchBody}};
}

}  // namespace judge::web
