// What a problem's author should hear of, although the problem can be judged.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "judge/language/language.hpp"

namespace judge {

using OnWarning = std::function<void(const Message&)>;

/// The files whose encoding had to be guessed.
class Guesses {
 public:
  /// Notes the file if its encoding has to be guessed, and returns whether it did.
  bool note(const Path& file, std::string_view bytes, const std::string& stated);
  /// One for each encoding, however many files have it.
  [[nodiscard]] Messages warnings(const Message& way_out) const;

 private:
  std::map<std::string, std::set<Path>> files_by_encoding_;
};

/// "a, b and 12 more", by their paths below the folder.
std::string some_files(const std::vector<Path>& files, const Path& folder);

/// By its name: a statement, a picture, a script, or what a compiler or a desktop leaves behind.
bool is_document_or_clutter(const Path& file);

/// About files that lie among tests and are part of none. Empty if they are all programs, documents or clutter.
std::string ignored_files_warning(std::vector<Path> files, const Path& folder, const Languages& languages);

}  // namespace judge
