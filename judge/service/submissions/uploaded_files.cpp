#include "judge/service/submissions/uploaded_files.hpp"

#include <fmt/core.h>

#include "judge/classroom/downloads/clutter.hpp"
#include "judge/classroom/downloads/own_folder.hpp"
#include "judge/files/archive.hpp"
#include "judge/files/encoding.hpp"
#include "judge/language/gather.hpp"
#include "judge/language/secondary.hpp"
#include "judge/language/tokens.hpp"
#include "judge/language/tool_files.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/names.hpp"

namespace judge {
namespace {

/// Chosen by itself, and not as part of a folder.
bool is_loose_file(const File& file) { return !has(file.name, "/") && !is_archive(file.name); }

std::string shown_name(const std::string& name) { return printable(shorten(name, kMaxNameLength)); }

Strings wanted_sources_of(const Revision& problem, const Languages& languages) {
  const std::optional<WantedFiles> wanted = wanted_files_of(summary_of(problem));
  return wanted ? wanted->sources(languages) : Strings{};
}

Strings not_among(Strings wanted, const Files& files) {
  std::erase_if(wanted, [&](const std::string& name) {
    return std::ranges::any_of(files, [&](const File& file) { return could_be_called(name, file.name); });
  });
  return wanted;
}

[[noreturn]] void refuse_text_beside(const std::string& file) {
  throw InputError{"the code in the editor and " + shown_name(file) +
                   " are two solutions, and only one can be judged; remove one of them"};
}

/// What the rules for programs make of each source among some files.
class SourceSurvey {
 public:
  SourceSurvey(const Files& files, const SolutionUpload& upload, const Languages& languages) {
    const std::vector<bool> is_tools = find_tool_files(names_in(files));
    const std::string encoding = checked_encoding(upload.encoding);
    for (size_t i = 0; i < files.size(); ++i)
      if (languages.is_code(files[i].name) && !is_tools[i]) add_if_readable(files[i], languages, encoding);
    std::vector<const ProjectFile*> members;
    members.reserve(sources_.size());
    for (const ProjectFile& source : sources_) members.push_back(&source);
    choice_ = choose_program(Project{members}, {.problem = upload.problem, .main_decides = true});
  }

  /// A file that would be judged in place of the one of this name, or the other way round.
  [[nodiscard]] std::optional<std::string> rival_of(const std::string& name) const {
    const auto found = std::ranges::find(sources_, name, &ProjectFile::path);
    if (found == sources_.end()) return {};
    const auto own = static_cast<size_t>(found - sources_.begin());
    for (size_t other = 0; other < sources_.size(); ++other)
      if (other != own && are_rivals(own, other)) return sources_[other].path;
    return {};
  }

  /// Several if it is not clear which is meant.
  [[nodiscard]] Strings programs() const {
    Strings names;
    names.reserve(choice_.starts.size());
    for (const size_t start : choice_.starts) names.push_back(shown_name(sources_[start].path));
    return names;
  }

  [[nodiscard]] Messages warnings() const {
    constexpr size_t kMostListed = 5;
    Messages warnings;
    for (size_t i = 0; i < sources_.size() && warnings.size() < kMostListed; ++i)
      if (is_passed_over(i))
        warnings.emplace_back(shown_name(sources_[i].path) + " is not judged: " + printable(choice_.reasons[i]));
    return warnings;
  }

 private:
  void add_if_readable(const File& file, const Languages& languages, const std::string& encoding) try {
    sources_.push_back(examine_file(file, languages, encoding).file);
  } catch (const InputError&) {
    return;  // Gathering the program tells of it, if it matters.
  }

  [[nodiscard]] bool is_passed_over(size_t file) const {
    return choice_.needs[file] == Need::Rival || choice_.needs[file] == Need::Elsewhere;
  }

  [[nodiscard]] bool are_rivals(size_t own, size_t other) const {
    if (choice_.starts.empty()) return define_the_same(sources_[own], sources_[other]);
    if (contains(choice_.starts, own)) return contains(choice_.starts, other) || choice_.needs[other] == Need::Rival;
    return is_passed_over(own) && contains(choice_.starts, other);
  }

  /// As two versions do of code that waits for a problem's driver.
  static bool define_the_same(const ProjectFile& one, const ProjectFile& other) {
    const auto names_in_outline = [](const ProjectFile& file) -> const Outline::Names& {
      return file.has_syntax(Syntax::C) ? file.outline.signatures : file.outline.defines;
    };
    return std::ranges::any_of(names_in_outline(one),
                               [&](const std::string& name) { return names_in_outline(other).contains(name); });
  }

  std::vector<ProjectFile> sources_;
  Choice choice_;
};

/// Text that is a copy of one of the files adds nothing, and nor does a mere comment beside them.
void add_pasted_text(Files& files, const SolutionUpload& upload, const Revision& problem, const Languages& languages) {
  const std::string text = clean_text(upload.pasted);
  const auto is_copy = [&](const File& file) {
    return is_any_code(file.name, languages) && trim(clean_text(file.bytes)) == trim(text);
  };
  if (!upload.has_text() || std::ranges::any_of(files, is_copy)) return;
  const Language& language = languages.at(upload.language);
  if (!files.empty() && tokenise(text, language.syntax).empty()) return;

  const Strings wanted = wanted_sources_of(problem, languages);
  if (!wanted.empty() && not_among(wanted, files).empty()) refuse_text_beside(wanted.front());
  const std::string name = name_for_pasted_text(language, files, problem, languages);
  for (const File& file : files)
    if (name_of_file(file.name) == name_of_file(name)) refuse_text_beside(file.name);

  if (languages.is_code(name)) {
    // As a source, since a whole program may only have got the name of a header that is missing.
    const std::string source = language.is_source(name) ? name : "solution" + language.extensions.front();
    Files with_text = files;
    with_text.push_back({.name = source, .bytes = upload.pasted});
    if (const auto rival = SourceSurvey{with_text, upload, languages}.rival_of(source)) refuse_text_beside(*rival);
  }
  files.push_back({.name = name, .bytes = upload.pasted});
}

/// With archives opened, and without the clutter of folders.
OpenedArchives opened_uploads(const SolutionUpload& upload, const Languages& languages) {
  Files files;
  Files archives;
  for (const File& file : upload.files) {
    if (has(file.name, "/") && is_clutter(split(file.name, '/'))) continue;
    Files& kind = is_archive(file.name) ? archives : files;
    kind.push_back(file);
  }
  OpenedArchives opened = open_own_archives(archives, languages);
  for (File& file : opened.files) {
    const auto namesake = std::ranges::find(files, file.name, &File::name);
    if (namesake == files.end())
      files.push_back(std::move(file));
    else if (namesake->bytes != file.bytes)
      throw InputError{"there are two versions of " + shown_name(file.name) + " among these files; remove one"};
  }
  return {.files = std::move(files), .unread = std::move(opened.unread)};
}

/// Of those among `sent` that are not code, and that no tool made. `kept` lack the folders that they all share.
void warn_of_other_files(const Strings& sent, const Files& kept, const Languages& languages, const OnWarning& warn) {
  constexpr size_t kMostListed = 5;
  const std::vector<bool> is_tools = find_tool_files(sent);
  Strings left_out;
  for (size_t i = 0; i < sent.size(); ++i) {
    const auto is_it = [&](const File& file) { return sent[i] == file.name || sent[i].ends_with("/" + file.name); };
    if (is_tools[i] || is_editors_file(sent[i]) || languages.is_code(sent[i])) continue;
    if (std::ranges::none_of(kept, is_it)) left_out.push_back(shown_name(sent[i]));
  }
  const size_t count = left_out.size();
  if (count == 0) return;
  left_out.resize(std::min(count, kMostListed));
  const std::string more = count > kMostListed ? fmt::format(" and {} more", count - kMostListed) : "";
  warn(fmt::format("left out {}{}: only the program is kept, with the files that it uses as far as they fit",
                   join(left_out, ", "), more));
}

/// The ids of the secondary languages that the files are meant in.
Strings secondary_languages_in_upload(const Files& files, const SolutionUpload& upload, const Revision& problem,
                                      const Languages& languages) {
  if (!upload.language.empty()) {
    const Language& selected = languages.at(upload.language);
    const bool has_source = std::ranges::any_of(files, [&](const File& file) { return selected.is_source(file.name); });
    if (has_source && asks_for_secondary(upload, selected)) return {selected.id};
  }
  return secondary_languages_of(files, languages, {.id = problem.id, .languages = problem.rules.languages});
}

Files program_in_upload(const SolutionUpload& upload, const Revision& problem, const Languages& known) {
  OpenedArchives opened = opened_uploads(upload, known);
  Files files = std::move(opened.files);
  Strings sent = names_in(files);
  append(sent, opened.unread);
  add_pasted_text(files, upload, problem, known.with({upload.language}));
  const Strings secondary = secondary_languages_in_upload(files, upload, problem, known);
  const Languages languages = known.with(secondary);
  if (secondary.size() == 1) drop_other_languages(files, languages, languages.at(secondary.front()));
  if (std::ranges::none_of(files, [&](const File& file) { return languages.is_code(file.name); })) {
    const std::string names = shown_name(join(names_in(upload.files), ", "));
    if (upload.language.empty() || !std::ranges::all_of(upload.files, is_loose_file))
      throw InputError{"there is no source code in " + names};
    throw InputError{fmt::format("cannot tell the language of {}; rename it so that it ends in {}, or paste its text",
                                 names, languages.at(upload.language).extensions.front())};
  }

  const bool driver_may_choose = !problem.supplied.empty();
  if (!driver_may_choose) {
    const SourceSurvey survey{files, upload, languages};
    if (const Strings programs = survey.programs(); programs.size() > 1)
      throw InputError{fmt::format("{} and {} are two programs, and only one can be judged; remove one of them",
                                   programs[0], programs[1])};
    if (upload.on_warning) std::ranges::for_each(survey.warnings(), upload.on_warning);
  }

  GatherOptions options{.problem = upload.problem, .encoding = checked_encoding(upload.encoding)};
  for (const File& file : upload.files)
    if (is_loose_file(file)) options.named.push_back(file.name);
  Files kept = gather_program(std::move(files), languages, options).files;
  if (upload.on_warning) warn_of_other_files(sent, kept, languages, upload.on_warning);
  return kept;
}

Files folder_in_upload(const SolutionUpload& upload, const WantedFiles& wanted, const Revision& problem,
                       const Languages& languages) {
  const auto read = [&](const Files& files) {
    OwnFolder folder = read_own_uploads(
        files, {.languages = languages, .wanted = wanted, .encoding = checked_encoding(upload.encoding)});
    if (upload.on_warning) std::ranges::for_each(folder.warnings, upload.on_warning);
    return std::move(folder.files);
  };
  // The text belongs at the top of the project, and reading a folder or an archive finds where that is.
  const bool is_flat = std::ranges::all_of(upload.files, is_loose_file);
  Files files = is_flat ? upload.files : read(upload.files);
  add_pasted_text(files, upload, problem, languages);
  return is_flat ? read(files) : files;
}

Files answers_in_upload(const SolutionUpload& upload, const WantedFiles& wanted, const Languages& languages) {
  if (upload.files.empty() || upload.has_text())
    throw InputError{"this problem takes the answers to its tests as files; choose " + some_answer_files(wanted.all()) +
                     ", or a zip of them"};
  OwnFolder folder = read_own_uploads(upload.files, {.languages = languages, .wanted = wanted});
  if (upload.on_warning) std::ranges::for_each(folder.warnings, upload.on_warning);
  return std::move(folder.files);
}

}  // namespace

bool asks_for_secondary(const SolutionUpload& upload, const Language& selected) {
  return selected.secondary && (upload.has_text() || !selected.accessory);
}

Files files_of_upload(const SolutionUpload& upload, const Revision& problem, const Languages& languages) {
  const std::optional<WantedFiles> wanted = wanted_files_of(summary_of(problem));
  if (wanted && wanted->answers) return answers_in_upload(upload, *wanted, languages);
  if (upload.files.empty() && !upload.has_text())
    throw InputError{"there is no code yet; paste some, or choose a file"};
  if (wanted) return folder_in_upload(upload, *wanted, problem, languages);
  return program_in_upload(upload, problem, languages);
}

std::string name_for_pasted_text(const Language& language, const Files& files, const Revision& problem,
                                 const Languages& languages) {
  const Strings wanted = not_among(wanted_sources_of(problem, languages), files);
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

}  // namespace judge
