#include "judge/classroom/downloads/answer_folder.hpp"

#include <fmt/core.h>

#include "judge/classroom/downloads/clutter.hpp"

namespace judge {
namespace {

PackedFolder refused_answers(PackedFolder packed, size_t file_count, const std::string& reason, Refusal kind) {
  packed.refusal = reason;
  packed.refusal_kind = kind;
  for (size_t i = 0; i < file_count; ++i) packed.left_out.try_emplace(i, reason);
  return packed;
}

}  // namespace

PackedFolder pack_answers(const std::vector<FolderFile>& files, const AnswerFiles& answers) {
  const std::string too_large = fmt::format(
      "the answers come to more than the {} that a submission may have; hand in fewer", format_size(kMaxAnswersSize));
  const std::string for_no_test = "it is named after no test; the answers are " + some_answer_files(answers.wanted());
  PackedFolder packed;
  std::map<size_t, size_t> file_by_answer;
  Bytes size = 0;
  for (size_t i = 0; i < files.size(); ++i) {
    const FolderFile& file = files[i];
    if (is_clutter(split(file.path, '/'))) {
      packed.left_out[i] = kClutterReason;
      continue;
    }
    const std::optional<size_t> answer = answers.meant_by(file.path);
    if (!answer) {
      packed.left_out[i] = for_no_test;
      packed.missed.push_back(i);
      continue;
    }
    packed.has_work = true;
    if (!file.bytes) return refused_answers(std::move(packed), files.size(), too_large, Refusal::TooLarge);
    const FolderFile& first = files[file_by_answer.try_emplace(*answer, i).first->second];
    if (&first == &file)
      size += file.bytes->size();
    else if (*first.bytes == *file.bytes)
      packed.left_out[i] = "it is the same as " + first.path;
    else
      return refused_answers(
          std::move(packed), files.size(),
          fmt::format("{} and {} are two answers to one test; leave one of them out", first.path, file.path),
          Refusal::Invalid);
  }
  if (size > kMaxAnswersSize) return refused_answers(std::move(packed), files.size(), too_large, Refusal::TooLarge);
  for (const auto& [answer, i] : file_by_answer) {
    packed.kept.push_back(i);
    packed.files.push_back({.name = answers.wanted()[answer], .bytes = *files[i].bytes});
  }
  return packed;
}

}  // namespace judge
