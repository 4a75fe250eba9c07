#include "judge/language/layout.hpp"

#include <fmt/core.h>

#include <numeric>
#include <span>

#include "judge/language/adapt.hpp"
#include "judge/language/notebook.hpp"
#include "judge/language/source_text.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

struct Staged {
  ProjectFile file;
  std::string original_name;
  Encoding encoding;
};

Staged stage(const Language& language, const File& file, bool is_source, const std::string& encoding) {
  Staged staged{.file = {.path = safe_name(file.name),
                         .text = file.bytes,
                         .language = is_source ? &language : nullptr,
                         .is_header = !is_source && language.is_header(file.name)},
                .original_name = clean_name(file.name)};
  ProjectFile& own = staged.file;
  if (!own.is_code()) return staged;
  staged.encoding = source_encoding(file, encoding);
  own.text = is_notebook(file.name) ? script_of_notebook(file.bytes) : source_text(file, encoding);
  if (own.has_syntax(Syntax::Python)) own.text = without_coding_comments(std::move(own.text));
  own.outline = is_source ? outline_of(own.text, language) : outline_of_header(own.text);
  return staged;
}

/// The name that the language wants for a file.
std::string name_for_compiler(const Language& language, const ProjectFile& file) {
  if (!file.is_code()) return file.path;
  // Scripts load each other by their whole names, such as `Maths.pm` or `maths.R`.
  if (language.secondary && contains(language.extensions, lower(Path{file.path}.extension().native())))
    return file.path;
  const std::string& usual = language.extensions.front();
  const std::string folder = folder_of(file.path);
  const Outline& outline = file.outline;
  std::string name = bare_name(file.path);
  if (!outline.public_class.empty())
    return safe_name(replace_all(outline.package, ".", "/") + "/" + outline.public_class + usual);
  // The class of a compact source file is named after it.
  if (file.has_syntax(Syntax::Java) && outline.has_main && outline.main_class.empty()) return "solution" + usual;
  if (language.family == "pascal") name = lower(name);
  if (language.syntax != Syntax::C && file.language) return folder + name + usual;
  name = folder + name + extension_of(file.path);
  // The compiler looks into the program's folder first, and the library's headers need their own <time.h>.
  const bool hides_standard_header =
      file.is_header && folder.empty() && name.ends_with(".h") && is_standard_header(name);
  return hides_standard_header && !file.supplied ? "own_" + name : name;
}

/// Lays out one program.
class Stager {
 public:
  Stager(const Language& language, const LayoutRules& rules) : language_{language}, rules_{rules} {}

  void add_supplied(const Files& supplied) {
    for (const File& file : supplied) {
      Staged staged = stage(language_, file, language_.is_source(file.name), rules_.encoding);
      staged.file.supplied = true;
      all_.push_back(std::move(staged));
    }
    supplied_count_ = all_.size();
  }

  void add_own(const Files& files) {
    const auto is_source = [&](const File& file) { return language_.is_source(file.name); };
    const auto is_code = [&](const File& file) { return is_source(file) || language_.is_header(file.name); };
    const bool has_source = std::ranges::any_of(files, is_source);
    const bool is_alone = files.size() == 1 || std::ranges::count_if(files, is_code) == 1;
    std::string fault;
    for (const File& file : files) {
      const bool is_c_part = language_.family == "cpp" && extension_of(file.name) == ".c";
      // With the language chosen by hand, a file can have any name.
      const bool is_misnamed_source = !has_source && (files.size() == 1 || !language_.is_header(file.name));
      const bool as_source = is_source(file) || is_c_part || is_misnamed_source;
      try {
        Staged staged = stage(language_, file, as_source, rules_.encoding);
        if ((is_alone && as_source) || !is_replaced(staged.file)) all_.push_back(std::move(staged));
      } catch (const InputError& error) {
        fault = fmt::format("{}: {}", clean_name(file.name), error.what());
      }
    }
    if (std::ranges::none_of(own(), [](const Staged& staged) { return staged.file.language; })) layout_.error = fault;
  }

  Layout finish() && {
    name_lone_source();
    std::vector<const ProjectFile*> files;
    files.reserve(all_.size());
    for (const Staged& staged : all_) files.push_back(&staged.file);
    const Project project{files};
    const Choice choice = choose_program(project, {.problem = rules_.problem, .main_decides = true});
    const Strings names = give_names(choice);
    find_main(choice, names);
    adapt({.language = language_, .project = project, .choice = choice, .names = names, .reserved = rules_.reserved},
          layout_);
    for (size_t i = 0; i < all_.size(); ++i) {
      if (names[i].empty()) continue;
      const Staged& staged = all_[i];
      if (names[i] != staged.original_name) layout_.original_names[names[i]] = staged.original_name;
      if (staged.file.supplied || choice.needs[i] != Need::Code) continue;
      layout_.own_code.push_back(names[i]);
      if (staged.encoding.guessed) layout_.guesses[staged.original_name] = staged.encoding;
    }
    return std::move(layout_);
  }

 private:
  std::span<Staged> supplied() { return std::span{all_}.first(supplied_count_); }
  std::span<Staged> own() { return std::span{all_}.subspan(supplied_count_); }

  /// Whether a file of the problem's takes its place. Students hand those back, in whatever folder their project has.
  bool is_replaced(const ProjectFile& file) {
    const std::string name = lower(name_of_file(file.path));
    if (!file.is_code() && std::ranges::count(rules_.reserved, name, lower) > 0) return true;
    if (is_bundled(language_, "typescript") && name.ends_with(".js")) return true;  // The compiler makes those.
    const bool in_any_folder = language_.syntax == Syntax::C && file.is_code();
    return std::ranges::any_of(supplied(), [&](const Staged& other) {
      return (in_any_folder && lower(other.file.path) == name) ||
             paths_clash(name_for_compiler(language_, other.file), name_for_compiler(language_, file));
    });
  }

  bool is_named_by_driver(const ProjectFile& file) {
    const std::string name = bare_name(file.path);
    const auto names_it = [&](const Mention& import) {
      return contains(split(import.name, '.'), name) || name_of_file(import.name) == name_of_file(file.path);
    };
    return std::ranges::any_of(supplied(), [&](const Staged& other) {
      if (!other.file.language || name_of_file(other.file.path) == name_of_file(file.path)) return false;
      if (language_.syntax == Syntax::Other) return has(other.file.text, name);
      return std::ranges::any_of(other.file.outline.imports, names_it);
    });
  }

  void name_lone_source() {
    std::vector<ProjectFile*> sources;
    for (Staged& staged : own())
      if (staged.file.language) sources.push_back(&staged.file);
    const bool driven = std::ranges::any_of(supplied(), [](const Staged& other) { return other.file.language; });
    const bool main_is_supplied =
        std::ranges::any_of(supplied(), [](const Staged& other) { return other.file.outline.has_main; });
    if (sources.size() > 1 && main_is_supplied)
      std::erase_if(sources, [](const ProjectFile* file) {
        return looks_like_a_test(*file) || bare_name(file->path) == "__init__";
      });
    if (sources.size() != 1 || is_named_by_driver(*sources.front())) return;
    // Beside other files of the author's it stays in its folder, so that its relative paths to them hold.
    ProjectFile& lone = *sources.front();
    const std::string folder = driven || own().size() == 1 ? "" : folder_of(lone.path);
    const std::string path = folder + "solution" + language_.extensions.front();
    if (std::ranges::none_of(own(), [&](const Staged& other) { return other.file.path == path; })) lone.path = path;
  }

  /// Supplied files have the first choice, and then those that the program needs most. A file that is left out gets "".
  Strings give_names(const Choice& choice) {
    Project::Positions order(all_.size());
    std::iota(order.begin(), order.end(), 0);
    const auto supplied_then_by_need = [&](size_t i) { return std::pair{!all_[i].file.supplied, choice.needs[i]}; };
    std::ranges::stable_sort(order, {}, supplied_then_by_need);
    Strings names(all_.size());
    for (const size_t i : order) {
      const ProjectFile& file = all_[i].file;
      // javac would find by itself a source that it was not given.
      if (file.has_syntax(Syntax::Java) && choice.needs[i] != Need::Code) continue;
      std::string name = name_for_compiler(language_, file);
      const auto clashes = [&](const std::string& other) { return !other.empty() && paths_clash(name, other); };
      const bool is_in_class_folder = language_.syntax == Syntax::Java && name.starts_with(kClassFolder);
      if (!file.supplied && (is_in_class_folder || std::ranges::any_of(rules_.reserved, clashes))) name.insert(0, "_");
      const auto clash = static_cast<size_t>(std::ranges::find_if(names, clashes) - names.begin());
      if (clash == names.size())
        names[i] = name;
      else if (!all_[clash].file.supplied && choice.needs[i] == Need::Code)
        layout_.error = fmt::format("{} and {} would both be {}; hand in one of them", all_[clash].original_name,
                                    all_[i].original_name, names[clash]);
    }
    return names;
  }

  /// With no start, it is for the compiler to say what is missing, and any source will do for that.
  Project::Positions stand_in_starts(const Choice& choice, const Strings& names) {
    Project::Positions starts;
    for (size_t i = 0; i < all_.size(); ++i)
      if (all_[i].file.language && choice.needs[i] == Need::Code && !names[i].empty()) starts.push_back(i);
    const auto is_main = [&](size_t i) { return lower(bare_name(names[i])) == "main"; };
    if (std::ranges::any_of(starts, is_main)) std::erase_if(starts, std::not_fn(is_main));
    if (language_.syntax != Syntax::Python && !starts.empty()) starts.resize(1);
    return starts;
  }

  [[nodiscard]] std::string complaint_about_rivals(const Project::Positions& starts) const {
    Strings rivals;
    rivals.reserve(starts.size());
    for (const size_t i : starts) rivals.push_back(all_[i].original_name);
    // The problem's name would count before `main`.
    const bool named =
        std::ranges::any_of(starts, [&](size_t i) { return is_named_after(all_[i].file, rules_.problem); });
    return fmt::format("any of {} could start the program; {}", join(rivals, ", "),
                       named ? "hand in only the one that does" : "call the one that does `main`");
  }

  void find_main(const Choice& choice, const Strings& names) {
    const Project::Positions starts = choice.starts.empty() ? stand_in_starts(choice, names) : choice.starts;
    if (starts.size() > 1) {
      layout_.error = complaint_about_rivals(starts);
      return;
    }
    if (starts.empty()) {
      if (layout_.error.empty()) layout_.error = "there is no " + language_.name + " source among the files";
      return;
    }
    const std::string& name = names[starts.front()];
    const Outline& outline = all_[starts.front()].file.outline;
    if (language_.syntax != Syntax::Java)
      layout_.main = name;
    else if (outline.has_main)
      layout_.main = outline.main_class.empty() ? bare_name(name) : outline.main_class;
  }

  const Language& language_;
  const LayoutRules& rules_;
  std::vector<Staged> all_;  ///< The supplied ones come first.
  size_t supplied_count_ = 0;
  Layout layout_;
};

}  // namespace

std::string safe_name(const std::string& name) {
  constexpr size_t kLongestPart = 200;
  constexpr size_t kLongestExtension = 16;
  constexpr int kMostParts = 12;
  Strings parts;
  for (std::string part : split(printable(replace_all(clean_name(name), "\\", "/")), '/')) {
    if (part.empty() || part == "." || part == "..") continue;
    if (part.starts_with('-') || part.starts_with('@')) part.front() = '_';
    if (part.size() > kLongestPart) part = shorten(part, kLongestPart) + shorten(extension_of(part), kLongestExtension);
    parts.push_back(std::move(part));
  }
  if (std::ssize(parts) > kMostParts) parts.erase(parts.begin(), parts.end() - kMostParts);
  return parts.empty() ? "unnamed" : join(parts, "/");
}

std::string Layout::original_name(const std::string& name) const {
  const auto renamed = original_names.find(name);
  return renamed == original_names.end() ? name : renamed->second;
}

Layout lay_out(const Language& language, const Files& files, const Files& supplied, const LayoutRules& rules) {
  Stager stager{language, rules};
  stager.add_supplied(supplied);
  stager.add_own(files);
  return std::move(stager).finish();
}

}  // namespace judge
