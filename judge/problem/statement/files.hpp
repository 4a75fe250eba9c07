// Which of a problem's files are handed to those who read its statement.
#pragma once

#include <set>

#include "judge/problem/problem.hpp"

namespace judge {

inline constexpr Bytes kMaxStatementFileSize = 16 * kMiB;
inline constexpr Bytes kMaxStatementFilesSize = 64 * kMiB;
inline constexpr size_t kMaxStatementFiles = 200;

/// For a picture or a PDF, by its name. Empty for any other file.
std::string shown_media_type(const std::string& name);
/// Of the picture that is drawn from a figure in PDF.
inline std::string name_of_drawing(const std::string& pdf) { return pdf + ".png"; }

/// Adds to a problem's `statement_files`. A file that cannot be added gets a warning, and never breaks the problem.
/// All of the problem's tests and programs must have been read, since it is those that are kept back.
class StatementFiles {
 public:
  explicit StatementFiles(Problem& problem) : problem_{problem} {}

  /// The pictures in the problem's Markdown, and what it links to.
  void add_referenced();
  /// All in a folder that a format declares public, each under `prefix` and its name in there.
  void add_attachments(const Path& folder, const std::string& prefix);
  void add_attachment(const std::string& name, const Path& file);
  void add_pdf(const std::string& language, const Path& file);

  /// A statement's source, or a file that it includes. That must lie in the statement's folder or among the
  /// attachments.
  std::optional<std::string> text_of(const Path& file);

 private:
  void add_picture(const std::string& url);
  void add_linked(const std::string& url);
  bool add(const std::string& name, const Path& file);
  [[nodiscard]] bool has_file(const std::string& name) const;
  void refuse(const Path& file, const std::string& why);
  /// Empty if nothing speaks against showing it.
  std::string objection_to(const Path& file, Bytes limit);
  bool is_secret(const Path& real);
  [[nodiscard]] Path path_of(const std::string& name) const;
  [[nodiscard]] Path attachment_folder() const;

  Problem& problem_;
  std::optional<std::set<Path>> secrets_;  ///< Found on first use.
  std::set<std::string> tried_;
};

}  // namespace judge
