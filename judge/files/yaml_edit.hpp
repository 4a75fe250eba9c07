// Changing one key of a YAML file that a person wrote.
#pragma once

#include "judge/files/yaml.hpp"

namespace judge {

/// A text as YAML, in quotes if it needs them.
std::string yaml_text(const std::string& text);
/// A value as YAML on one line.
std::string yaml_on_one_line(const Yaml& value);

/// Gives a key at the top another value, which is YAML on one line. The other lines and their comments stay as they
/// are, unless the file is laid out so unusually that it must be written anew. `file` is for complaints.
std::string with_yaml_key(const std::string& text, const std::string& file, const std::string& key,
                          const std::string& value);

}  // namespace judge
