#include "judge/service/submissions/entries.hpp"

#include <fmt/core.h>

#include "judge/files/encoding.hpp"
#include "judge/language/likeness.hpp"
#include "judge/service/names.hpp"

namespace judge {
namespace {

void check_files(const Files& files) {
  constexpr size_t kLongestPath = 1024;
  if (files.empty()) throw InputError{"there is no file to judge"};
  if (files.size() > kMaxSubmissionFiles)
    throw InputError{fmt::format("these are {} files, and a submission may have {}", files.size(), kMaxSubmissionFiles),
                     Refusal::TooLarge};
  Bytes size = 0;
  for (const File& file : files) {
    if (file.name.empty() || file.name.size() > kLongestPath)
      throw InputError{fmt::format("a file's name must have 1 to {} bytes", kLongestPath)};
    size += file.bytes.size();
  }
  if (size > kMaxSubmissionSize)
    throw InputError{fmt::format("the files come to {}, and a submission may have {}; hand in only the source",
                                 format_size(size), format_size(kMaxSubmissionSize)),
                     Refusal::TooLarge};
}

bool has_source_in(const Language& language, const Files& files) {
  return std::ranges::any_of(files, [&](const File& file) { return language.is_source(file.name); });
}

}  // namespace

Entry checked_entry(Course& course, const Revision& revision, Entry entry, const OnWarning& on_warning) {
  entry.user = checked_name("user's name", entry.user);
  if (revision.rules.task.is_output_only())
    entry.files =
        files_of_upload({.files = std::move(entry.files), .on_warning = on_warning}, revision, course.languages());
  else
    check_files(entry.files);
  for (File& file : entry.files) file.name = clean_name(file.name);
  entry.language = course.judgehost.language_for(revision, entry.language, entry.files).id;
  course.require_language(entry.language);
  return entry;
}

Entry entry_of(const SolutionUpload& upload, const Revision& problem, const Languages& languages) {
  Entry entry{
      .problem = upload.problem, .files = files_of_upload(upload, problem, languages), .assignment = upload.assignment};
  if (upload.language.empty() || problem.rules.task.is_output_only()) return entry;

  const Language& selected = languages.at(upload.language);
  // The names cannot tell a variant, such as C++17 or PyPy, from the usual language.
  const bool c_is_part_of_cpp = selected.family == "c" && has_source_in(languages.at("cpp"), entry.files);
  const bool is_stated =
      selected.variant || (asks_for_secondary(upload, selected) && problem.rules.task.builds_plainly());
  if (is_stated && !c_is_part_of_cpp && has_source_in(selected, entry.files)) entry.language = selected.id;
  return entry;
}

LanguageDoubt::LanguageDoubt(const Language& selected, const Language& likelier)
    : InputError{fmt::format("the code looks like {}, but the chosen language is {}", likelier.name, selected.name),
                 Remedy::StateLanguage},
      family{likelier.family} {}

std::optional<LanguageDoubt> language_doubt(const SolutionUpload& upload, const Revision& problem,
                                            const Languages& languages) {
  if (upload.language_is_confirmed || !upload.has_text() || problem.rules.task.is_output_only()) return {};
  const Language& selected = languages.at(upload.language);
  const bool is_script_or_data = !languages.is_code(name_for_pasted_text(selected, upload.files, problem, languages));
  if (is_script_or_data) return {};
  const std::optional<std::string> family = likelier_family(upload.pasted, selected);
  for (const Language* language : languages.all())
    if (language->family == family) return LanguageDoubt{selected, *language};
  return {};
}

}  // namespace judge
