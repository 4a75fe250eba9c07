#include "judge/contest/package_files.hpp"

#include <fmt/format.h>

#include <boost/json/stream_parser.hpp>

#include "judge/model/errors.hpp"
#include "judge/wire/binding.hpp"

namespace judge::contest {

std::optional<Path> document_in(const Path& folder, const std::string& name) {
  for (const char* extension : {".yaml", ".yml", ".json"})
    if (Path file = folder / (name + extension); fs::exists(file)) return file;
  return {};
}

Yaml load_document(const Path& file) {
  constexpr Bytes kLargestDocument = 16 * kMiB;
  constexpr size_t kMostValues = 1'000'000;
  const std::string text = read_text(file, kLargestDocument);
  const std::string name = file.filename();
  if (file.extension() != ".json") return Yaml::parse(text, name, kMostValues);
  // JSON is YAML, except where it spells an emoji as two escapes.
  boost::system::error_code error;
  boost::json::stream_parser parser;
  const std::string_view read = std::string_view{text}.substr(0, parser.write(text, error));
  if (!error) parser.finish(error);
  if (error)
    throw InputError{
        fmt::format("{}:{}: this is not JSON: {}", name, std::ranges::count(read, '\n') + 1, error.message())};
  return Yaml::parse(has(lower(text), "\\ud") ? wire::serialise(parser.release()) : text, name, kMostValues);
}

const Yaml* value_in(const Yaml& map, const Strings& keys) {
  for (const std::string& key : keys)
    for (const std::string& spelling : {key, replace_all(key, "_", "-")})
      if (const Yaml* value = map.find(spelling)) return value;
  return nullptr;
}

std::string text_in(const Yaml& map, const Strings& keys) {
  const Yaml* value = value_in(map, keys);
  return value ? std::string{trim(value->text())} : "";
}

}  // namespace judge::contest
