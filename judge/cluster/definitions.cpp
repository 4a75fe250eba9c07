#include "judge/cluster/definitions.hpp"

#include "judge/cluster/language_keys.hpp"

namespace judge::cluster {
namespace {

bool is_usable_definition(const Language& language) {
  const auto is_extension = [](const std::string& word) { return word.starts_with('.') && !has(word, "/"); };
  return !language.run.empty() && !language.extensions.empty() &&
         std::ranges::all_of(language.extensions, is_extension);
}

}  // namespace

Fingerprints fingerprints_of(const Languages& languages) {
  Fingerprints fingerprints;
  for (const std::string& id : languages.job_ids()) fingerprints[id] = languages.at(id).fingerprint();
  return fingerprints;
}

std::string definitions_to_json(const Languages& languages) {
  return wire::serialise(wire::encode(languages.definitions()));
}

std::vector<Language> definitions_from_json(std::string_view text) {
  std::vector<Language> languages;
  wire::decode(wire::parse(text), "languages", languages);
  std::erase_if(languages, [](const Language& language) { return !is_usable_definition(language); });
  return languages;
}

}  // namespace judge::cluster
