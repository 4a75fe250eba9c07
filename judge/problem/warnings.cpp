#include "judge/problem/warnings.hpp"

#include <fmt/core.h>

#include "judge/files/encoding.hpp"

namespace judge {

bool is_document_or_clutter(const Path& file) {
  static const Strings kExtensions = words_of(".md .pdf .tex .html .png .jpg .jpeg .svg .sh .bat .exe .pyc .class .o");
  static const Strings kStems = words_of("readme license makefile thumbs desktop");
  return contains(kExtensions, lower(file.extension().native())) || contains(kStems, lower(file.stem().native()));
}

bool Guesses::note(const Path& file, std::string_view bytes, const std::string& stated) {
  const Encoding encoding = detect_encoding(bytes, stated);
  if (!encoding.guessed || is_binary(bytes)) return false;
  files_by_encoding_[encoding.name].insert(file.lexically_normal());
  return true;
}

Messages Guesses::warnings(const Message& way_out) const {
  Messages all;
  all.reserve(files_by_encoding_.size());
  for (const auto& [name, files] : files_by_encoding_) {
    const Path& first = *files.begin();
    const std::vector<Path> others{std::next(files.begin()), files.end()};
    std::string subject = clean_name(first.native());
    if (!others.empty()) subject += fmt::format(" (like {})", some_files(others, first.parent_path()));
    all.push_back(guess_warning(subject, {.name = name, .guessed = true}, way_out));
  }
  return all;
}

std::string some_files(const std::vector<Path>& files, const Path& folder) {
  constexpr size_t kMostNamed = 8;
  Strings names;
  for (size_t i = 0; i < std::min(files.size(), kMostNamed); ++i)
    names.push_back(clean_name(files[i].lexically_proximate(folder).native()));
  std::string text = join(names, ", ");
  if (files.size() > kMostNamed) text += fmt::format(" and {} more", files.size() - kMostNamed);
  return text;
}

std::string ignored_files_warning(std::vector<Path> files, const Path& folder, const Languages& languages) {
  std::erase_if(files,
                [&](const Path& file) { return languages.is_code(file.filename()) || is_document_or_clutter(file); });
  if (files.empty()) return "";
  return fmt::format(
      "{}: ignoring {}. A test is an input with its answer, and no other file beside them is run or checked; "
      "complete, rename or remove {}",
      clean_name(folder.native()), some_files(files, folder), files.size() == 1 ? "it" : "them");
}

}  // namespace judge
