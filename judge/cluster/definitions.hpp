// Language definitions as they travel from a daemon to its workers.
#pragma once

#include "judge/language/language.hpp"

namespace judge::cluster {

/// Fingerprints by language.
using Fingerprints = std::map<std::string, Hash>;

/// Of the languages that a job can have.
Fingerprints fingerprints_of(const Languages& languages);

std::string definitions_to_json(const Languages& languages);
/// Leaves out those that cannot be used. Throws an InputError.
std::vector<Language> definitions_from_json(std::string_view text);

}  // namespace judge::cluster
