#include "judge/language/layout.hpp"

#include "judge/files/encoding.hpp"
#include "judge/language/outline.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

struct Staged {
  File file;
  std::string original_name;
  bool source = false, supplied = false;
  Outline outline;
};

/// Stays inside the folder, and is never taken for an option or a file of options.
std::string safe_name(const std::string& name) {
  constexpr size_t kLongestPart = 200;
  Strings parts;
  for (std::string part : split(printable(replace_all(clean_name(name), "\\", "/")), '/')) {
    if (part.empty() || part == "." || part == "..") continue;
    if (part.starts_with('-') || part.starts_with('@')) part.front() = '_';
    parts.push_back(part.size() > kLongestPart ? shorten(part, kLongestPart) + shorten(extension_of(part), 16) : part);
  }
  if (parts.size() > 12) parts.erase(parts.begin(), parts.end() - 12);
  return parts.empty() ? "unnamed" : join(parts, "/");
}

std::string without_extension(const std::string& name) {
  return name.substr(0, lower(name).rfind(lower(extension_of(name))));
}

/// The text is UTF-8 now, whatever a `# coding:` comment says.
void drop_coding_comments(std::string& text) {
  size_t start = 0;
  for (int line = 0; line < 2 && start < text.size(); ++line) {
    const size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view content = trim(std::string_view{text}.substr(start, end - start));
    if (content.starts_with('#') && (has(content, "coding:") || has(content, "coding=")))
      text.replace(start, end - start, end - start, '#');
    start = end + 1;
  }
}

Staged stage(const Language& language, const File& file, bool source, bool supplied) {
  Staged staged{{safe_name(file.name), file.bytes}, clean_name(file.name), source, supplied};
  if (source || language.is_header(file.name)) staged.file.bytes = clean_text(file.bytes);
  if (language.is_header(file.name) && lower(file.name).ends_with(".txt"))
    staged.file.name.resize(staged.file.name.size() - 4);
  if (!source) return staged;
  if (language.syntax == Syntax::Python) drop_coding_comments(staged.file.bytes);
  staged.outline = outline_of(staged.file.bytes, language.syntax);
  return staged;
}

void name_source(const Language& language, Staged& staged, bool lone) {
  std::string& name = staged.file.name;
  const std::string& usual = language.extensions.front();
  if (const Outline& outline = staged.outline; !outline.public_class.empty())
    name = safe_name(replace_all(outline.package, ".", "/") + "/" + outline.public_class + usual);
  else if (lone)
    name = "solution" + usual;
  else
    name = without_extension(name) + (language.syntax == Syntax::C ? extension_of(name) : usual);
}

bool is_used(const Staged& staged, const std::vector<Staged>& all) {
  const Path name = staged.file.name;
  return std::ranges::any_of(all, [&](const Staged& other) {
    return &other != &staged && std::ranges::any_of(other.outline.uses, [&](const Path& use) {
      return use.filename() == name.filename() || use == name.stem();
    });
  });
}

bool is_named_by_driver(const Language& language, const File& file, const std::vector<Staged>& all) {
  const std::string stem = without_extension(file.name);
  return std::ranges::any_of(all, [&](const Staged& s) {
    return s.supplied && s.source &&
           (language.syntax == Syntax::Other ? has(s.file.bytes, stem) : contains(s.outline.uses, stem));
  });
}

/// Narrows the sources by one sign after another, until one is left.
std::vector<const Staged*> starting_points(const std::vector<Staged>& all) {
  std::vector<const Staged*> left;
  for (const Staged& staged : all)
    if (staged.source) left.push_back(&staged);
  const auto prefer = [&](auto sign) {
    if (std::ranges::any_of(left, sign)) std::erase_if(left, std::not_fn(sign));
  };
  prefer([&](const Staged* s) { return !is_used(*s, all); });
  prefer([](const Staged* s) { return s->outline.has_main; });
  prefer([](const Staged* s) { return s->supplied; });
  prefer(
      [](const Staged* s) { return contains(Strings{"main", "__main__"}, lower(Path{s->file.name}.stem().native())); });
  return left;
}

void find_main(const Language& language, const std::vector<Staged>& all, Layout& layout) {
  const auto starts = starting_points(all);
  if (starts.empty()) {
    layout.error = "there is no " + language.name + " source among the files";
    return;
  }
  layout.main = language.syntax == Syntax::Java ? starts.front()->outline.main_class : starts.front()->file.name;
  if (starts.size() > 1 && language.syntax != Syntax::C &&
      (contains(language.compile, "{main}") || contains(language.run, "{main}")) && !layout.main.empty()) {
    Strings names;
    for (const Staged* staged : starts) names.push_back(staged->original_name);
    layout.error = "any of " + join(names, ", ") + " could start the program; call the one that does `main`";
  }
}

}  // namespace

Layout lay_out(const Language& language, const Files& files, const Files& supplied) {
  const auto is_source = [&](const File& file) { return language.is_source(file.name); };
  const auto replaced = [&](const File& file) { return files.size() > 1 && contains(names_in(supplied), file.name); };
  const auto own_sources =
      std::ranges::count_if(files, [&](const File& file) { return is_source(file) && !replaced(file); });

  std::vector<Staged> all;
  for (const File& file : supplied) {
    all.push_back(stage(language, file, is_source(file), true));
    if (all.back().source) name_source(language, all.back(), false);
  }
  Layout layout;
  for (const File& file : files) {
    // With the language chosen by hand, a file can have any name.
    const bool source = is_source(file) || (own_sources == 0 && (files.size() == 1 || !language.is_header(file.name)));
    if (replaced(file)) continue;
    Staged staged = stage(language, file, source, false);
    if (source) name_source(language, staged, own_sources <= 1 && !is_named_by_driver(language, file, all));
    const auto clash = std::ranges::find_if(all, [&](const Staged& other) {
      const std::string a = other.file.name + "/";
      const std::string b = staged.file.name + "/";
      return a.starts_with(b) || b.starts_with(a);
    });
    if (clash == all.end())
      all.push_back(std::move(staged));
    else if (!clash->supplied)
      layout.error = clash->original_name + " and " + staged.original_name + " would both be " + clash->file.name +
                     "; hand in one of them";
  }

  find_main(language, all, layout);
  for (const Staged& staged : all) {
    layout.files.push_back(staged.file);
    if (staged.source && (language.syntax != Syntax::C || !is_used(staged, all)))
      layout.sources.push_back(staged.file.name);
    if (staged.supplied && !staged.source && !language.is_header(staged.file.name))
      layout.data.push_back(staged.file.name);
    if (staged.file.name != staged.original_name) layout.original_names[staged.file.name] = staged.original_name;
  }
  return layout;
}

}  // namespace judge
