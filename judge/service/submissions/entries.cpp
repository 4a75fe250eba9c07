#include "judge/service/submissions/entries.hpp"

#include <fmt/core.h>

#include "judge/files/encoding.hpp"
#include "judge/language/gather.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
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

Entry checked_entry(Course& course, const Revision& revision, Entry entry) {
  entry.user = checked_name("user's name", entry.user);
  check_files(entry.files);
  for (File& file : entry.files) file.name = clean_name(file.name);
  entry.language = course.judgehost.language_for(revision.rules, entry.language, names_in(entry.files)).id;
  course.require_language(entry.language);
  return entry;
}

Entry entry_of(const SolutionUpload& upload, const Languages& languages) {
  const Language& selected = languages.at(upload.language);
  Entry entry{.problem = upload.problem, .files = upload.files, .assignment = upload.assignment};
  if (entry.files.empty()) {
    if (trim(upload.pasted).empty()) throw InputError{"there is no code yet; paste some, or choose a file"};
    entry.files = {{.name = "solution" + selected.extensions.front(), .bytes = upload.pasted}};
  }
  Packed program =
      gather_program(entry.files, languages, {.problem = entry.problem, .encoding = checked_encoding(upload.encoding)});
  if (program.files.empty())
    throw InputError{fmt::format("cannot tell the language of {}; rename it so that it ends in {}, or paste its text",
                                 shorten(join(names_in(entry.files), ", "), kMaxNameLength),
                                 selected.extensions.front())};
  entry.files = std::move(program.files);

  // The names cannot tell a variant, such as C++17 or PyPy, from the usual language.
  const bool c_is_part_of_cpp = selected.family == "c" && has_source_in(languages.at("cpp"), entry.files);
  if (selected.variant && !c_is_part_of_cpp && has_source_in(selected, entry.files)) entry.language = selected.id;
  return entry;
}

}  // namespace judge
