#include "judge/language/language.hpp"

#include <fmt/core.h>

#include "judge/files/hash.hpp"
#include "judge/files/yaml.hpp"
#include "judge/model/answer_files.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

void read_allow_key(const Yaml& allow, Language& language) {
  const Strings known{"files", "processes"};
  const Strings words = allow.words();
  for (const std::string& word : words)
    if (!contains(known, word)) allow.fail("`allow` cannot have `" + word + "`; " + suggest(word, known));
  language.allows_files = !words.empty();
  language.allows_processes = contains(words, "processes");
}

void read_keys(const Yaml& yaml, Language& language) {
  const std::map<std::string, std::string*> texts{{"name", &language.name},
                                                  {"family", &language.family},
                                                  {"package", &language.package},
                                                  {"probe_input", &language.probe_input}};
  const std::map<std::string, bool*> flags{{"native", &language.native},
                                           {"static", &language.is_static},
                                           {"internal", &language.internal},
                                           {"secondary", &language.secondary},
                                           {"accessory", &language.accessory},
                                           {"on_request", &language.on_request},
                                           {"unlimited_stack", &language.unlimited_stack},
                                           {"only_checked", &language.only_checked},
                                           {"forks", &language.forks},
                                           {"warm_up_may_fail", &language.warm_up_may_fail}};
  const std::map<std::string, Strings*> lists{{"extensions", &language.extensions},
                                              {"headers", &language.headers},
                                              {"tools", &language.tools},
                                              {"versioned", &language.versioned},
                                              {"grants", &language.grants},
                                              {"compiler_grants", &language.compiler_grants},
                                              {"environment", &language.environment},
                                              {"options", &language.options},
                                              {"compile", &language.compile},
                                              {"diagnose", &language.diagnose},
                                              {"optional_flags", &language.optional_flags},
                                              {"warm_up", &language.warm_up},
                                              {"warmed", &language.warmed},
                                              {"keep", &language.keep},
                                              {"run", &language.run},
                                              {"not_forked_with", &language.not_forked_with},
                                              {"imported_ahead", &language.imported_ahead}};
  Strings keys{"like", "syntax", "memory_allowance", "out_of_memory", "probes", "precompiled", "linkers", "allow"};
  const auto read_each = [&](const auto& members, auto read) {
    for (const auto& [key, member] : members) {
      keys.push_back(key);
      if (const Yaml* value = yaml.find(key)) *member = (value->*read)();
    }
  };
  read_each(texts, &Yaml::text);
  read_each(flags, &Yaml::flag);
  read_each(lists, &Yaml::words);
  yaml.allow_keys(keys);

  if (const Yaml* value = yaml.find("syntax")) language.syntax = value->choice<Syntax>();
  if (const Yaml* value = yaml.find("memory_allowance")) language.memory_allowance = value->size(0, 16 * kGiB);
  if (const Yaml* value = yaml.find("out_of_memory")) language.out_of_memory = value->texts();
  if (const Yaml* value = yaml.find("precompiled")) language.precompiled = value->texts();
  if (const Yaml* value = yaml.find("linkers")) language.linkers = value->texts();
  if (const Yaml* value = yaml.find("allow")) read_allow_key(*value, language);
  if (const Yaml* value = yaml.find("probes")) {
    value->allow_keys({"AC", "TLE", "MLE"});
    if (value->entries().empty()) language.probes.clear();
    for (const Yaml& probe : value->entries()) language.probes[*parse_name<Verdict>(probe.key())] = probe.text();
  }
}

/// Release 1.0 had no secondary languages. So a file of that time may define one of their ids, and means no part of
/// the bundled definition by it.
bool is_replaced_whole(const Language& known, const Yaml& entry) {
  if (!known.secondary || known.id != entry.key()) return false;
  if (const Yaml* like = entry.find("like")) return like->text() != known.id;
  return entry.find("extensions") && entry.find("run");
}

Language read_language(const Yaml& yaml, const std::vector<Language>& earlier) {
  const Yaml* like = yaml.find("like");
  const auto base = std::ranges::find(earlier, like ? like->text() : yaml.key(), &Language::id);
  if (like && base == earlier.end()) like->fail("no language `" + like->text() + "` is defined above this one");

  Language language = base == earlier.end() ? Language{.name = yaml.key(), .family = yaml.key()} : *base;
  language.id = yaml.key();
  if (like) language.variant = !yaml.find("extensions");
  // With other files and other tools it is another language, in which the probes would be nonsense.
  if (like && yaml.find("extensions") && yaml.find("tools")) language.probes.clear();
  // These belong to one compiler, and could mean something else to another.
  if (yaml.find("tools") && yaml.find("compile")) {
    language.optional_flags.clear();
    language.warm_up.clear();
  }
  if (yaml.find("run")) language.forks = false;
  read_keys(yaml, language);
  if (language.extensions.empty()) yaml.fail("`extensions` is missing; add for example `extensions: [.rb]`");
  if (language.run.empty()) yaml.fail("`run` is missing; add for example `run: '{ruby} {main}'`");
  for (const std::string& extension : language.extensions)
    if (!extension.starts_with('.')) yaml.fail("the extension `" + extension + "` must start with a dot");
  return language;
}

std::shared_ptr<const std::vector<Language>> with_files_read(std::vector<Language> languages,
                                                             const std::vector<Path>& files) {
  for (const Path& file : files) {
    const Yaml yaml = Yaml::load(file);
    for (const Yaml& entry : yaml.entries()) {
      std::erase_if(languages, [&](const Language& known) { return is_replaced_whole(known, entry); });
      Language language = read_language(entry, languages);
      const auto known = std::ranges::find(languages, language.id, &Language::id);
      if (known == languages.end())
        languages.push_back(std::move(language));
      else
        *known = std::move(language);
    }
  }
  return std::make_shared<const std::vector<Language>>(std::move(languages));
}

}  // namespace

std::string extension_of(const std::string& file) {
  Path name = Path{std::string{trim(file)}}.filename();
  if (lower(name.extension().native()) == ".txt" && name.stem().has_extension()) name = name.stem();
  const bool has_small_letters = std::ranges::any_of(name.native(), [](char c) { return c >= 'a' && c <= 'z'; });
  return name.extension() == ".C" && has_small_letters ? ".C" : lower(name.extension().native());
}

bool Language::is_source(const std::string& file) const { return contains(extensions, extension_of(file)); }
bool Language::is_header(const std::string& file) const { return contains(headers, extension_of(file)); }

bool can_be_part_of(const Language& part, const Language& whole) { return part.family == "c" && whole.family == "cpp"; }

Hash Language::fingerprint() const {
  Strings facts{id, family, fmt::format("{} {} {}", name_of(syntax), native, memory_allowance)};
  for (const Strings& part : {extensions, headers, options, compile, keep, run, environment, out_of_memory, precompiled,
                              optional_flags, warm_up, warmed})
    facts.push_back(join(part, "\n"));
  if (allows_files) facts.emplace_back(allows_processes ? "processes" : "files");
  if (secondary) facts.emplace_back("secondary");
  if (only_checked) facts.emplace_back("only checked");
  if (unlimited_stack) facts.emplace_back("unlimited stack");
  return hash_of_parts(facts).substr(0, 12);
}

Languages::Languages(const std::vector<Path>& files) : languages_{with_files_read({}, files)} {}

void Languages::read(const Path& file) { languages_ = with_files_read(definitions(), {file}); }

Languages Languages::known_as(std::vector<Language> languages) {
  Languages known{std::vector<Path>{}};
  known.languages_ = std::make_shared<const std::vector<Language>>(std::move(languages));
  return known;
}

Languages Languages::with(const Strings& words) const {
  Languages view = *this;
  for (const Language& language : definitions())
    if (language.secondary && language.is_named_by(words)) view.turned_on_.push_back(language.family);
  return view;
}

Languages Languages::with_all() const { return with(ids()); }

Languages Languages::for_program(const Strings& files) const {
  if (std::ranges::any_of(files, [&](const std::string& file) { return is_code(file); })) return *this;
  Strings accessories;
  Strings others;
  for (const std::string& file : files)
    if (const Language* language = secondary_of_file(file))
      (language->accessory ? accessories : others).push_back(language->id);
  return with(others.empty() ? accessories : others);
}

bool Languages::is_on(const Language& language) const {
  return !language.secondary || contains(turned_on_, language.family);
}

std::vector<const Language*> Languages::all() const {
  std::vector<const Language*> offered;
  for (const Language& language : definitions())
    if (!language.internal) offered.push_back(&language);
  std::ranges::stable_sort(offered, {}, &Language::secondary);
  return offered;
}

Strings Languages::ids() const {
  Strings offered;
  for (const Language* language : all()) offered.push_back(language->id);
  return offered;
}

Strings Languages::job_ids() const {
  Strings all = ids();
  // An older daemon's definitions lack it.
  if (std::ranges::count(definitions(), kOutputOnlyLanguage, &Language::id) > 0) all.emplace_back(kOutputOnlyLanguage);
  return all;
}

const Language& Languages::at(const std::string& id) const {
  for (const std::string& spelling : {id, replace_all(lower(id), "c++", "cpp")})
    if (const auto found = std::ranges::find(definitions(), spelling, &Language::id); found != definitions().end())
      return *found;
  throw InputError{"unknown language `" + id + "`; " + suggest(id, ids())};
}

bool Languages::is_code(const std::string& file) const {
  const std::string extension = extension_of(file);
  return std::ranges::any_of(definitions(), [&](const Language& language) {
    return is_on(language) && (contains(language.extensions, extension) || contains(language.headers, extension));
  });
}

const Language* Languages::of_file(const std::string& file) const {
  const std::string extension = extension_of(file);
  const Language* last = nullptr;  // So that a user's own definition wins.
  for (const Language& language : definitions())
    if (!language.variant && is_on(language) && contains(language.extensions, extension)) last = &language;
  return last;
}

const Language* Languages::secondary_of_file(const std::string& file) const {
  if (is_code(file)) return nullptr;
  const std::string extension = extension_of(file);
  const Language* last = nullptr;
  for (const Language& language : definitions())
    if (!language.variant && !language.internal && contains(language.extensions, extension)) last = &language;
  return last;
}

const Language& Languages::of_files(const Strings& files) const {
  const Language* found = nullptr;
  for (const std::string& file : files) {
    const Language* own = of_file(file);
    if (!own || (found && can_be_part_of(*own, *found))) continue;
    if (found && own != found && !can_be_part_of(*found, *own))
      throw InputError{fmt::format("the files are in both {} and {}; hand in one program, or choose a language",
                                   found->name, own->name),
                       Remedy::StateLanguage};
    found = own;
  }
  if (found) return *found;
  Strings known;
  for (const Language& language : definitions())
    if (!language.variant && is_on(language)) known.push_back(language.extensions.front());
  throw InputError{fmt::format("cannot tell the language of {}; end the name with one of {}, or choose a language",
                               join(files, ", "), join(known, " ")),
                   Remedy::StateLanguage};
}

const Language& Languages::of_most_files(const Strings& files) const {
  std::map<const Language*, size_t> counts;
  for (const std::string& file : files)
    if (const Language* language = of_file(file)) ++counts[language];
  const Language* most = &definitions().front();
  for (const Language& language : definitions()) {
    const bool includes_the_other = counts[&language] > 0 && can_be_part_of(*most, language);
    if (counts[&language] > counts[most] || includes_the_other) most = &language;
  }
  return *most;
}

std::vector<Path> language_files(const Installation& installation, const std::vector<Path>& more) {
  const Path first = installation.languages();
  std::vector<Path> files{first};
  for (const Path& file : entries_of(first.parent_path()))
    if (file.extension() == ".yaml" && file != first) files.push_back(file);
  append(files, more);
  return files;
}

Strings names_in(const Files& files) {
  Strings names;
  for (const File& file : files) names.push_back(file.name);
  return names;
}

}  // namespace judge
