#include "judge/problem/statement/files.hpp"

#include <fmt/core.h>

#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/statement/markdown.hpp"
#include "judge/problem/statement/markdown_limits.hpp"

namespace judge {
namespace {

/// With its links followed. Empty if there is no such file.
Path real_path_of(const Path& path) {
  std::error_code missing;
  return fs::canonical(path, missing);
}

bool really_lies_in(const Path& real, const Path& folder) {
  const Path real_folder = real_path_of(folder);
  return !real_folder.empty() && real.native().starts_with((real_folder / "").native());
}

/// Browsers tell pictures of pixels apart by themselves, so any of those will do for another.
bool starts_as(const std::string& type, const std::string& start) {
  if (type == "application/pdf") return has(start.substr(0, kKiB), "%PDF-");
  if (type == "image/svg+xml") return has(start, "<svg");
  return std::ranges::any_of(std::array{"\x89PNG", "\xFF\xD8\xFF", "GIF8", "RIFF"},
                             [&](const char* signature) { return start.starts_with(signature); });
}

}  // namespace

std::string shown_media_type(const std::string& name) {
  static const std::map<std::string, std::string> kTypes{
      {".png", "image/png"},   {".jpg", "image/jpeg"},    {".jpeg", "image/jpeg"},    {".gif", "image/gif"},
      {".webp", "image/webp"}, {".svg", "image/svg+xml"}, {".pdf", "application/pdf"}};
  const auto type = kTypes.find(lower(Path{name}.extension().native()));
  return type == kTypes.end() ? "" : type->second;
}

void StatementFiles::add_referenced() {
  const ReferenceHandler adding{.html_of =
                                    [this](const Picture& picture) {
                                      add_picture(picture.url);
                                      return std::string{};
                                    },
                                .address_of =
                                    [this](const std::string& url) {
                                      add_linked(url);
                                      return url;
                                    }};
  for (const auto& [language, markdown] : problem_.statement) {
    if (const std::string excess = excess_in_markdown(markdown); !excess.empty())
      problem_.warn(problem_.root.string() + ": the statement is shown as plain text, since " + excess +
                    "; shorten it");
    render_markdown(markdown, adding);
  }
  std::ranges::sort(problem_.statement_files, {}, &SourceFile::name);
}

void StatementFiles::add_picture(const std::string& url) {
  constexpr size_t kLongestQuoted = 100;
  if (url.starts_with("data:")) return;
  const std::string name = file_named_by(url);
  if (name.empty())
    problem_.warn(
        fmt::format("{}: the statement's picture `{}` is not shown, since the site loads nothing from other "
                    "hosts; put the file beside the statement",
                    problem_.root.native(), printable(shorten(url, kLongestQuoted))));
  else if (shown_media_type(name).empty() && really_lies_in(real_path_of(path_of(name)), problem_.root))
    refuse(path_of(name), "a browser cannot show it; save it as PNG, JPEG, GIF, WebP or SVG");
  else
    add(name, path_of(name));
  if (shown_media_type(name) == "application/pdf" && has_file(name)) problem_.pdf_figures.insert(name);
}

bool StatementFiles::has_file(const std::string& name) const {
  return std::ranges::find(problem_.statement_files, name, &SourceFile::name) != problem_.statement_files.end();
}

void StatementFiles::add_linked(const std::string& url) {
  const std::string name = file_named_by(url);
  if (name.empty() || has_file(name)) return;
  const Path file = path_of(name);
  // The README of a repository links to its other files, which students have in their own copy.
  if (!shown_media_type(name).empty() || really_lies_in(real_path_of(file), attachment_folder()))
    add(name, file);
  else if (problem_.has_own_format)
    refuse(file, "it is no picture or PDF; to hand it out, put it into attachments/ and link to it there");
}

void StatementFiles::add_attachments(const Path& folder, const std::string& prefix) {
  if (!really_lies_in(real_path_of(folder), problem_.root)) return;
  for (const SourceFile& file : source_files(folder)) add_attachment(prefix + clean_name(file.name), file.path);
}

void StatementFiles::add_attachment(const std::string& name, const Path& file) {
  if (add(name, file)) problem_.attachments.push_back(name);
}

void StatementFiles::add_pdf(const std::string& language, const Path& file) {
  const std::string name = language.empty() ? "statement.pdf" : "statement." + clean_name(language) + ".pdf";
  if (add(name, file)) problem_.statement_pdf[language] = name;
}

std::optional<std::string> StatementFiles::text_of(const Path& file) try {
  std::string objection = objection_to(file, kMiB);
  const Path real = real_path_of(file);
  if (objection.empty() && !really_lies_in(real, path_of("")) && !really_lies_in(real, attachment_folder()))
    objection = "it lies outside the statement's folder; put it there";
  if (!objection.empty()) throw InputError{objection};
  problem_.shown_files.push_back(file);
  return read_own_text(file, kMiB, problem_);
} catch (const InputError& error) {
  refuse(file, error.what());
  return {};
}

bool StatementFiles::add(const std::string& name, const Path& file) try {
  std::vector<SourceFile>& files = problem_.statement_files;
  if (!tried_.insert(name).second || has_file(name)) return false;
  if (const std::string objection = objection_to(file, kMaxStatementFileSize); !objection.empty())
    throw InputError{objection};
  const std::string start = read_all(open_regular(file, kMaxStatementFileSize), 64 * kKiB);
  if (const std::string type = shown_media_type(name); !type.empty() && !starts_as(type, start))
    throw InputError{"it is not the kind of file that its name says; save it again"};
  Bytes total = fs::file_size(file);
  for (const SourceFile& other : files) total += fs::file_size(other.path);
  if (files.size() == kMaxStatementFiles || total > kMaxStatementFilesSize)
    throw InputError{fmt::format("a statement may have {} files of {} in all; use fewer or smaller ones",
                                 kMaxStatementFiles, format_size(kMaxStatementFilesSize))};
  files.push_back({.name = name, .path = file});
  return true;
} catch (const InputError& error) {
  refuse(file, error.what());
  return false;
}

void StatementFiles::refuse(const Path& file, const std::string& why) {
  constexpr size_t kLongestPath = 400;
  problem_.warn(printable(shorten(file.native(), kLongestPath)) + " is left out of the statement: " + why);
}

std::string StatementFiles::objection_to(const Path& file, Bytes limit) {
  const Path real = real_path_of(file);
  // The same words for both, so that nobody learns from them which files this machine has.
  if (real.empty() || !really_lies_in(real, problem_.root) || !fs::is_regular_file(real))
    return "the problem's folder has no such file; add it, or correct its name";
  if (is_secret(real)) return "it is among the tests or the programs; to show it, put a copy beside the statement";
  if (fs::file_size(real) > limit) return "it is larger than " + format_size(limit) + "; make it smaller";
  return "";
}

bool StatementFiles::is_secret(const Path& real) {
  static const Strings kSecretFolders =
      words_of("tests testdata data/secret submissions solutions solution .meta .git");
  if (!secrets_) {
    Problem judging = problem_;
    judging.statement_files.clear();
    judging.shown_files.clear();
    judging.supplied.clear();
    judging.task_files.erase(FileRole::Starter);
    secrets_.emplace();
    for (const Path& file : files_of(judging)) secrets_->insert(real_path_of(file));
  }
  return secrets_->contains(real) || std::ranges::any_of(kSecretFolders, [&](const std::string& folder) {
           return really_lies_in(real, problem_.root / folder);
         });
}

Path StatementFiles::path_of(const std::string& name) const {
  const Path& folder = problem_.statement_folder.empty() ? problem_.root : problem_.statement_folder;
  return (folder / name).lexically_normal();
}

Path StatementFiles::attachment_folder() const {
  return problem_.attachment_folder.empty() ? problem_.root / "attachments" : problem_.attachment_folder;
}

}  // namespace judge
