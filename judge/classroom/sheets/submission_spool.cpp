#include "judge/classroom/sheets/submission_spool.hpp"

#include "judge/wire/bodies.hpp"
#include "judge/wire/json.hpp"

namespace judge {

Submission SubmissionBrief::outcome() const {
  return {.id = id,
          .problem = problem,
          .status = status,
          .withdrawn = withdrawn,
          .explaining = explaining,
          .judgement = {.verdict = verdict},
          .stranded = stranded ? "no worker can run it" : ""};
}

void SubmissionSpool::put(Submission submission) {
  Kept& kept = kept_[submission.id];
  Bytes source_size = kept.brief.source_size;
  if (std::optional<Files> files = std::exchange(submission.files, std::nullopt)) {
    source_size = 0;
    for (const File& file : *files) source_size += file.bytes.size();
    kept.files = spool_.append(to_json(FileList{std::move(*files)}));
  }
  kept.rest = spool_.append(to_json(submission));
  kept.brief = {.id = submission.id,
                .user = submission.user,
                .problem = submission.problem,
                .score = submission.judgement.score,
                .max_score = submission.judgement.max_score,
                .source_size = source_size,
                .verdict = submission.judgement.verdict,
                .status = submission.status,
                .late = submission.late,
                .withdrawn = submission.withdrawn,
                .stale = submission.stale,
                .explaining = submission.explaining,
                .stranded = !submission.stranded.empty(),
                .has_feedback = submission.feedback.has_value(),
                .has_warnings = !submission.warnings.empty()};
}

const SubmissionBrief* SubmissionSpool::find(SubmissionId id) const {
  const auto found = kept_.find(id);
  return found == kept_.end() ? nullptr : &found->second.brief;
}

std::vector<SubmissionId> SubmissionSpool::ids() const {
  std::vector<SubmissionId> all;
  all.reserve(kept_.size());
  for (const auto& [id, kept] : kept_) all.push_back(id);
  return all;
}

Submission SubmissionSpool::without_files(SubmissionId id) const {
  return from_json<Submission>(spool_.read(kept_.at(id).rest));
}

std::optional<Files> SubmissionSpool::files(SubmissionId id) const {
  const Spool::Extent extent = kept_.at(id).files;
  if (extent.size == 0) return {};
  return from_json<FileList>(spool_.read(extent)).files;
}

std::string SubmissionSpool::json(SubmissionId id, bool with_files) const {
  const Kept& kept = kept_.at(id);
  std::string text = spool_.read(kept.rest);
  if (!with_files || kept.files.size == 0) return text;
  // `{...}` and `{"files":[...]}` become `{...,"files":[...]}`.
  text.back() = ',';
  return text + spool_.read(kept.files).substr(1);
}

}  // namespace judge
