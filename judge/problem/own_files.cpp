#include "judge/problem/own_files.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>

#include "judge/files/archive.hpp"
#include "judge/files/encoding.hpp"
#include "judge/files/new_folder.hpp"
#include "judge/files/yaml.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/uploaded.hpp"

namespace judge {
namespace {

/// Empty if it is not below `root`.
std::string name_below(const Path& root, const Path& path) {
  const std::string name = fs::absolute(path).lexically_normal().lexically_relative(root);
  return is_inner_name(name) ? clean_name(name) : "";
}

/// Downloads, rosters, results and databases.
bool may_be_about_people(const Path& path) {
  if (fs::is_directory(path)) return fs::exists(path / "judge.db");
  const std::string extension = lower(path.extension().native());
  return is_archive(path) || path.filename() == "report.html" || path.filename() == "processes.lock" ||
         contains(words_of(".csv .xlsx .db .db-wal .db-shm"), extension);
}

/// Logs and compiled programs, of which a course would keep one version after another.
bool is_log_or_program(const Path& path) {
  if (!fs::is_regular_file(path)) return false;
  if (!path.has_extension()) return (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none;
  return contains(words_of(".log .out .exe .o .class"), lower(path.extension().native()));
}

/// Follows links, as far as they stay within `real_root`.
void add_inner_files(const Path& path, const std::string& name, const Path& real_root, OwnFiles& own) {
  constexpr int kDeepest = 16;
  std::error_code error;
  const Path real = fs::canonical(path, error);
  if (error) return;
  const bool leads_outside = name_below(real_root, real).empty();
  if (leads_outside || std::ranges::count(name, '/') > kDeepest) return;
  if (fs::is_regular_file(real)) own.files.try_emplace(name, path);
  const bool loops = real == fs::canonical(path.parent_path()) || !name_below(real, path.parent_path()).empty();
  if (!fs::is_directory(real) || loops) return;
  for (const Path& entry : entries_of(real))
    add_inner_files(entry, name + "/" + clean_name(entry.filename().native()), real_root, own);
}

/// Turns each file that is a link to another of the files back into a link.
void restore_links(const Path& real_root, OwnFiles& own) {
  for (const auto& [name, path] : own.files) {
    const std::string target = name_below(real_root, fs::canonical(path));
    if (target != name && own.files.contains(target)) own.links[name] = target;
  }
  for (const auto& [name, target] : own.links) own.files.erase(name);
}

Strings scalars_in(const Yaml& yaml) {
  if (yaml.is_scalar()) return {yaml.text()};
  Strings all;
  const std::vector<Yaml> children = yaml.is_list() ? yaml.items() : yaml.entries();
  for (const Yaml& child : children) append(all, scalars_in(child));
  return all;
}

/// Where a file from outside the problem's folder goes. It keeps the name of the folder that it lies in, since code may
/// include it through that.
Path place_for_outside(const Path& written) {
  const Path kept = written.is_absolute() ? written.parent_path().filename() / written.filename() : written;
  Path place = "outside";
  for (const Path& part : kept)
    if (!part.empty() && part != "..") place /= part;
  return place;
}

std::string with_path_replaced(const std::string& yaml, const std::string& from, const std::string& to) {
  const boost::regex whole_value{R"((?<=[\s\[{,'"])\Q)" + from + R"(\E(?=[\s\]},'"]|$))"};
  return boost::regex_replace(yaml, whole_value, to, boost::regex_constants::format_literal);
}

void bring_outside_files_in(const Problem& problem, OwnFiles& own) {
  const Path file = problem.root / "problem.yaml";
  const std::string text = read_text(file, Yaml::kMaxSize, problem.rules.encoding);
  const Yaml root = Yaml::parse_typed(text, file);
  Strings values;
  for (const Yaml& entry : root.entries())
    if (contains(words_of("files libraries unit_tests"), entry.key()) || parse_name<ProgramKind>(entry.key()))
      append(values, scalars_in(entry));

  std::string amended = text;
  for (const std::string& value : values) {
    const Path written = replace_all(value, "\\", "/");
    const Path normal = written.lexically_normal();
    const bool is_outside = !normal.empty() && (normal.is_absolute() || *normal.begin() == "..");
    if (!is_outside) continue;
    const Path path = problem.root / written;
    const Path place = place_for_outside(normal);
    for (const SourceFile& source : source_files(path)) {
      const Path new_path = fs::is_directory(path) ? place / source.name : place;
      own.files.try_emplace(clean_name(new_path.native()), source.path);
    }
    amended = with_path_replaced(amended, value, place);
  }
  if (amended != text) own.amended.push_back({.name = "problem.yaml", .bytes = amended});
}

/// For an entry at the top of the problem's folder.
bool is_kept_only_if_used(const Path& entry, const Problem& problem) {
  if (may_be_about_people(entry)) return true;
  return problem.has_own_format && (fs::is_directory(entry) || is_log_or_program(entry));
}

File time_limit_file(Millis time) {
  const std::chrono::duration<double> seconds = time;
  return {.name = ".timelimit", .bytes = fmt::format("{}\n", seconds.count())};
}

}  // namespace

OwnFiles own_files(const Problem& problem, Millis time) {
  const Path root = normal_absolute_path(problem.root);
  const Path real_root = fs::canonical(problem.root);
  OwnFiles own;
  std::set<std::string> in_use{"tests", "submissions"};
  for (const Path& path : files_of(problem)) {
    const std::string name = name_below(root, path);
    if (name.empty()) continue;
    own.files.try_emplace(name, path);
    in_use.insert(split(name, '/').front());
  }

  for (const Path& entry : entries_of(problem.root)) {
    const std::string name = clean_name(entry.filename().native());
    if (is_kept_only_if_used(entry, problem) && !in_use.contains(name))
      own.left_out.push_back(name);
    else if (name == "problem.yaml" || (name.starts_with("statement") && fs::is_regular_file(entry)))
      own.files.try_emplace(name, entry);  // These may be links to anywhere.
    else
      add_inner_files(entry, name, real_root, own);
  }

  add_inner_files(problem.root / kUploadedMark, kUploadedMark, real_root, own);
  if (problem.has_own_format) {
    if (!is_uploaded(problem.root)) bring_outside_files_in(problem, own);
  } else {
    add_inner_files(problem.root / ".timelimit", ".timelimit", real_root, own);
    restore_links(real_root, own);
    if (problem.inferred_time || problem.given.time) own.amended.push_back(time_limit_file(time));
  }
  for (const File& file : own.amended) own.files.erase(file.name);
  return own;
}

}  // namespace judge
