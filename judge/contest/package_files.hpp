// What the readers of a contest package's files share.
#pragma once

#include <optional>

#include "judge/contest/package.hpp"
#include "judge/files/yaml.hpp"

namespace judge::contest {

/// NAME.yaml, NAME.yml or NAME.json; empty if the folder has none of them.
std::optional<Path> document_in(const Path& folder, const std::string& name);
Yaml load_document(const Path& file);

/// The value under the first of the keys that a map has; null if it has none. A key may have `-` in place of `_`.
const Yaml* value_in(const Yaml& map, const Strings& keys);
/// The same as text; empty if it has none.
std::string text_in(const Yaml& map, const Strings& keys);

/// Reads teams, groups, organizations and accounts.
void read_people(const Path& folder, Package& package);

}  // namespace judge::contest
