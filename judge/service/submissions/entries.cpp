#include "judge/service/submissions/entries.hpp"

#include <fmt/core.h>

#include "judge/classroom/downloads/own_folder.hpp"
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

/// That of the problem's one source in the language. Where it wants none, a lone header or script will do.
std::string name_for_pasted_text(const Language& language, const Strings& wanted, const Languages& languages) {
  Strings sources;
  Strings others;
  for (const std::string& name : wanted) {
    if (language.is_source(name)) sources.push_back(name);
    if (language.is_header(name) || !languages.is_code(name)) others.push_back(name);
  }
  if (sources.size() == 1) return sources.front();
  if (wanted.size() == 1 && others.size() == 1) return others.front();
  return "solution" + language.extensions.front();
}

Files program_among(const Files& files, const SolutionUpload& upload, const Languages& languages) {
  Packed program =
      gather_program(files, languages, {.problem = upload.problem, .encoding = checked_encoding(upload.encoding)});
  if (program.files.empty())
    throw InputError{fmt::format("cannot tell the language of {}; rename it so that it ends in {}, or paste its text",
                                 shorten(join(names_in(files), ", "), kMaxNameLength),
                                 languages.at(upload.language).extensions.front())};
  return std::move(program.files);
}

Files whole_folder_of(const Files& files, const SolutionUpload& upload, const WantedFiles& wanted,
                      const Languages& languages) {
  OwnFolder folder = read_own_uploads(
      files, {.languages = languages, .wanted = wanted, .encoding = checked_encoding(upload.encoding)});
  if (upload.on_warning) std::ranges::for_each(folder.warnings, upload.on_warning);
  return std::move(folder.files);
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

Entry entry_of(const SolutionUpload& upload, const Revision& problem, const Languages& languages) {
  const Language& selected = languages.at(upload.language);
  const std::optional<WantedFiles> wanted = wanted_files_of(summary_of(problem));
  Files files = upload.files;
  if (files.empty()) {
    if (trim(upload.pasted).empty()) throw InputError{"there is no code yet; paste some, or choose a file"};
    const Strings sources = wanted ? wanted->sources(languages) : Strings{};
    files = {{.name = name_for_pasted_text(selected, sources, languages), .bytes = upload.pasted}};
  }
  Entry entry{.problem = upload.problem, .assignment = upload.assignment};
  entry.files = wanted ? whole_folder_of(files, upload, *wanted, languages) : program_among(files, upload, languages);

  // The names cannot tell a variant, such as C++17 or PyPy, from the usual language.
  const bool c_is_part_of_cpp = selected.family == "c" && has_source_in(languages.at("cpp"), entry.files);
  if (selected.variant && !c_is_part_of_cpp && has_source_in(selected, entry.files)) entry.language = selected.id;
  return entry;
}

}  // namespace judge
