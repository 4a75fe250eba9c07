#include "judge/classroom/downloads/upload_names.hpp"

#include <set>

#include "judge/classroom/downloads/problem_names.hpp"
#include "judge/language/project.hpp"

namespace judge {
namespace {

using Words = std::set<std::string>;

/// Also for a name without an extension.
std::string first_name_of_upload(const std::string& name) {
  constexpr std::string_view kStandIn = ".x";
  if (std::string first = without_upload_suffix(name); first != name) return first;
  const std::string first = without_upload_suffix(name + std::string{kStandIn});
  return first.substr(0, first.size() - kStandIn.size());
}

/// Adds what could be the names of files, in lower case, each with and without its extension.
void add_file_words(const std::string& text, Words& words) {
  std::string spaced = lower(text);
  for (char& c : spaced)
    if (!is_letter(c) && !is_digit(c) && c != '_' && c != '-' && c != '.') c = ' ';
  for (const std::string& word : words_of(spaced)) {
    words.insert(word);
    words.insert(word.substr(0, word.find('.')));
  }
}

/// What the hand-in and the problems say about the names of files.
class UploadClues {
 public:
  UploadClues(const std::vector<ReceivedFile>& files, const IntakeOptions& options) : options_{options} {
    Bytes left_to_read = 2 * kMaxSubmissionSize;
    for (const ReceivedFile& file : files) {
      const std::string& upload = file.placement->parts.front();
      uploads_.insert(lower(upload));
      const std::string name = first_name_of_upload(file.placement->parts.back());
      const bool names_files = is_any_code(name, options.languages) || is_part_of_build(name);
      if (!names_files || !file.bytes || file.bytes->size() > left_to_read) continue;
      left_to_read -= file.bytes->size();
      add_file_words(*file.bytes, mentioned_);
    }
    for (const auto& [problem, wanted] : options.whole_folders)
      for (const std::string& name : wanted.all()) wanted_.insert(lower(name_of_file(name)));
  }

  [[nodiscard]] bool was_renamed(const std::string& name, const std::string& first_name) const {
    if (wanted_.contains(lower(name))) return false;
    if (is_part_of_build(first_name) || wanted_.contains(lower(first_name))) return true;
    if (is_mentioned(name)) return false;
    const std::string stem = lower(stem_of(first_name));
    const bool is_usual = stem == "main" || stem == "readme" || extension_of(first_name) == ".java";
    return is_usual || is_mentioned(first_name) || uploads_.contains(lower(first_name)) ||
           options_.whole_folders.contains(stem);
  }

 private:
  /// Code is also known without its extension: as a module, by its header, or by its object file.
  [[nodiscard]] bool is_mentioned(const std::string& name) const {
    if (mentioned_.contains(lower(name))) return true;
    return is_any_code(name, options_.languages) && mentioned_.contains(lower(bare_name(name)));
  }

  const IntakeOptions& options_;
  Words uploads_, wanted_, mentioned_;  ///< In lower case.
};

}  // namespace

Strings paths_as_uploaded(const std::vector<ReceivedFile>& files, const IntakeOptions& options) {
  std::optional<UploadClues> clues;  // Most hand-ins need none.
  Strings paths;
  paths.reserve(files.size());
  for (const ReceivedFile& file : files) {
    Strings parts = file.placement->parts;
    const std::string first_name = file.placement->upload.empty() ? parts.front() : first_name_of_upload(parts.front());
    if (first_name != parts.front()) {
      if (!clues) clues.emplace(files, options);
      if (clues->was_renamed(parts.front(), first_name)) parts.front() = first_name;
    }
    paths.push_back(join(parts, "/"));
  }
  return paths;
}

}  // namespace judge
