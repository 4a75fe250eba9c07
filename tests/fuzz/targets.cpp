#include "tests/fuzz/targets.hpp"

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "sandbox/scratch.hpp"

namespace judge::fuzz {

Targets all_targets() {
  Targets all = value_targets();
  append(all, archive_targets());
  append(all, document_targets());
  append(all, program_targets());
  append(all, input_format_targets());
  return all;
}

bool feed(const Target& target, const std::string& input) try {
  target.read(input);
  return true;
} catch (const InputError&) {
  return false;
}

void ensure(bool holds, const std::string& promise) {
  if (!holds) throw std::logic_error{"it is not so that " + promise};
}

Strings parts_of(const std::string& input, size_t count) {
  Strings parts = split(input, '\f');
  parts.resize(count);
  return parts;
}

Files files_in(const std::string& input) {
  const Strings parts = split(input, '\f');
  Files files;
  for (size_t i = 0; i + 1 < parts.size(); i += 2)
    if (!parts[i].empty()) files.push_back({parts[i], parts[i + 1]});
  return files;
}

Path folder_with(const std::string& input) {
  static const sandbox::Folder scratch{fs::temp_directory_path() / ("judge-fuzz-" + random_hex(8))};
  Path folder = scratch.path() / "sum";
  fs::remove_all(folder);
  fs::create_directories(folder);
  for (const File& file : files_in(input)) {
    if (file.name.starts_with('/') || has(file.name, "..") || file.name.find('\0') != std::string::npos) continue;
    try {
      write_file(folder / file.name, file.bytes);
    } catch (const InputError&) {
      continue;
    }
  }
  return folder;
}

const Languages& bundled_languages() {
  static const Languages languages{{Path{JUDGE_SOURCE_DIR} / "languages/languages.yaml"}};
  return languages;
}

}  // namespace judge::fuzz
