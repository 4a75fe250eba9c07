#include "judge/cluster/own_languages.hpp"

#include "judge/files/yaml.hpp"
#include "judge/model/errors.hpp"

namespace judge::cluster {
namespace {

const Language* definition_in(const std::vector<Language>& languages, const std::string& id) {
  const auto found = std::ranges::find(languages, id, &Language::id);
  return found == languages.end() ? nullptr : &*found;
}

Languages with_files_applied(std::vector<Language> base, const std::vector<Path>& files) {
  Languages languages = Languages::known_as(std::move(base));
  for (const Path& file : files) languages.read(file);
  return languages;
}

/// False for an entry that only adds to a language that is defined elsewhere.
bool is_whole_definition(const Yaml& entry) {
  return entry.find("like") || (entry.find("extensions") && entry.find("run"));
}

Language placeholder_language(const std::string& id) {
  return {.id = id, .internal = true, .variant = true, .extensions = {"."}, .run = {"false"}};
}

/// An entry that only adds to a course's language is read on top of a placeholder, since the course is not known yet.
Languages read_own_languages(const Installation& installation, const std::vector<Path>& files) {
  std::vector<Language> base = Languages{language_files(installation)}.definitions();
  for (const Path& file : files) {
    const Yaml yaml = Yaml::load(file);
    for (const Yaml& entry : yaml.entries())
      if (!definition_in(base, entry.key()) && !is_whole_definition(entry))
        base.push_back(placeholder_language(entry.key()));
  }
  return with_files_applied(std::move(base), files);
}

/// Commands name tools by their file names.
bool has_tools_of(const Language& own, const Language& wanted) {
  return std::ranges::all_of(wanted.tools, [&](const Path& tool) {
    return std::ranges::any_of(own.tools, [&](const Path& other) { return other.filename() == tool.filename(); });
  });
}

void take_paths(Language& language, const Language& from) {
  language.tools = from.tools;
  language.versioned = from.versioned;
  language.grants = from.grants;
  language.compiler_grants = from.compiler_grants;
  language.linkers = from.linkers;
}

bool is_within(const Path& path, const Path& folder) {
  const auto first_difference = std::ranges::mismatch(folder, path).in1;
  return first_difference == folder.end();
}

bool is_world_readable(const fs::file_status& status) {
  const auto allows = [&](fs::perms needed) { return (status.permissions() & needed) == needed; };
  if (fs::is_symlink(status)) return true;  // It shows nothing unless its target is granted too.
  if (fs::is_directory(status)) return allows(fs::perms::others_read | fs::perms::others_exec);
  return fs::is_regular_file(status) && allows(fs::perms::others_read);
}

/// The path itself, the folders above it, and everything below it.
bool is_wholly_world_readable(const Path& path) try {
  for (Path part = path; part.has_relative_path(); part = part.parent_path())
    if (!is_world_readable(fs::status(part))) return false;
  if (!fs::is_directory(path)) return true;
  return std::all_of(fs::recursive_directory_iterator{path}, fs::recursive_directory_iterator{},
                     [](const fs::directory_entry& entry) { return is_world_readable(entry.symlink_status()); });
} catch (const fs::filesystem_error&) {
  return false;
}

bool is_installed_software(const Path& path) {
  if (is_within(path, "/usr") || is_within(path, "/opt")) return true;
  return (is_within(path, "/etc") || is_within(path, "/var/lib")) && is_wholly_world_readable(path);
}

}  // namespace

OwnLanguages::OwnLanguages(const Installation& installation, std::vector<Path> files)
    : files_{std::move(files)}, alone_{read_own_languages(installation, files_)} {}

Languages OwnLanguages::with(const std::vector<Language>& course) const {
  std::vector<Language> base = course;
  for (const Language& own : alone_.definitions())
    if (!definition_in(course, own.id)) base.push_back(own);
  const Languages layered = with_files_applied(std::move(base), files_);

  std::vector<Language> languages;
  for (const Language& wanted : course) {
    Language& language = languages.emplace_back(*definition_in(layered.definitions(), wanted.id));
    const Language* own = definition_in(alone_.definitions(), wanted.id);
    if (!own) continue;
    // The worker's file may be a copy of the course's. Applying that a second time can change the definition.
    const Hash fingerprint = wanted.fingerprint();
    if (language.fingerprint() != fingerprint && own->fingerprint() == fingerprint) language = *own;
    // The course's paths are those of the daemon's machine.
    const bool is_installed_elsewhere = !is_installed(language) && is_installed(*own) && has_tools_of(*own, language);
    if (is_installed_elsewhere) take_paths(language, *own);
  }
  return Languages::known_as(std::move(languages));
}

bool OwnLanguages::is_granted_by_own_languages(const Path& path) const {
  const auto covers_path = [&](const Path& grant) { return is_within(path, fs::weakly_canonical(grant)); };
  return std::ranges::any_of(alone_.definitions(), [&](const Language& language) {
    return is_installed(language) && std::ranges::any_of(Toolchain{language}.compiler_grants, covers_path);
  });
}

void OwnLanguages::check_grants(const Toolchain& toolchain) const {
  for (const std::string& grant : toolchain.compiler_grants) {
    const Path real = fs::weakly_canonical(fs::absolute(grant));
    if (!is_installed_software(real) && !is_granted_by_own_languages(real))
      throw InputError{"the course would let programs in " + toolchain.language.name + " read " + grant +
                       "; to allow that, name it under `tools` or `grants` in the worker's own languages.yaml"};
  }
}

}  // namespace judge::cluster
