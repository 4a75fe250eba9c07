#include "judge/classroom/intake.hpp"

#include "judge/classroom/roster.hpp"
#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

std::string stem_of(const std::string& name) { return name.substr(0, lower(name).rfind(lower(extension_of(name)))); }

std::string problem_for(const Strings& parts, const IntakeOptions& options) {
  for (const std::string& id : options.problems)
    if (parts.size() > 1 && folded(parts.size() == 2 ? stem_of(parts[1]) : parts[1]) == folded(id)) return id;
  if (options.chosen && options.problems.size() == 1) return options.problems.front();
  throw InputError{"its name is that of no problem; name it after one, or pass a single --problem"};
}

}  // namespace

Batch read_class(const Path& folder, const IntakeOptions& options) {
  if (!fs::is_directory(folder)) throw InputError{folder.string() + " is not a folder", Refusal::NotFound};
  Batch batch{.suggested_name = clean_name(fs::canonical(folder).filename().native())};
  std::map<std::pair<std::string, std::string>, Entry> entries;
  for (const auto& item : fs::recursive_directory_iterator{folder, fs::directory_options::skip_permission_denied}) {
    if (item.is_directory() && !item.is_symlink()) continue;
    const std::string path = clean_name(item.path().lexically_relative(folder).native());
    try {
      const Strings parts = split(path, '/');
      if (item.is_symlink()) throw InputError{"links are not followed"};
      if (parts.back().starts_with('.')) throw InputError{"a hidden file"};
      if (!options.languages.is_code(path)) throw InputError{"not source code in a known language"};
      const std::string user = printable(parts.size() == 1 ? stem_of(path) : parts.front());
      const std::string problem = problem_for(parts, options);
      File file{join({parts.begin() + std::min<long>(std::ssize(parts) - 1, 2), parts.end()}, "/"),
                read_file(item, kMaxSubmissionSize)};
      Entry& entry = entries.try_emplace({user, problem}, Entry{.user = user, .problem = problem}).first->second;
      entry.origin += (entry.origin.empty() ? "" : ", ") + path;
      entry.files.push_back(std::move(file));
    } catch (const InputError& error) {
      batch.skipped.push_back({path, error.what()});
    }
  }
  for (auto& [key, entry] : entries) {
    std::ranges::sort(entry.files, {}, &File::name);
    batch.entries.push_back(std::move(entry));
  }
  return batch;
}

}  // namespace judge
