// The formats of others, each read into the same Problem. docs/packages.md says what is supported. A feature that is
// not is refused by name, never judged in some other way.
#pragma once

#include "judge/files/yaml.hpp"
#include "judge/problem/problem.hpp"

namespace judge {

void read_icpc(const Path& folder, const Surroundings& surroundings, Problem& problem);
void read_polygon(const Path& folder, const Surroundings& surroundings, Problem& problem);
void read_hydro(const Path& folder, const Surroundings& surroundings, Problem& problem);
void read_plain(const Path& folder, const Surroundings& surroundings, Problem& problem);

/// Whether this process may read the names in it.
bool may_list(const Path& folder);
/// Without `.`, `..` or a final slash. Links are not followed.
Path normal_absolute_path(const Path& path);
/// The files of a folder of tests, and those of its subfolders that seem to hold tests or parts of one.
std::vector<Path> files_among_tests(const Path& folder);

/// A text of the problem, in the encoding that it states. A guess is noted.
std::string read_own_text(const Path& file, Bytes limit, Problem& problem);
Yaml read_own_yaml(const Path& file, Problem& problem);

/// To the nearest millisecond.
Millis from_seconds(double seconds);

/// The value of a key that a map need not have.
std::string text_under(const Yaml& map, std::string_view key, const std::string& otherwise);
/// None if the map lacks the key.
Strings texts_under(const Yaml& map, std::string_view key);

/// Warns of those files that the problem does not use. Call it once the rest of the problem has been read.
void warn_of_unused(std::vector<Path> files, const Path& folder, const Languages& languages, Problem& problem);
/// Warns of the keys of a map that its format does not have.
void warn_of_other_keys(const Yaml& map, const Path& file, const Strings& keys, Problem& problem);

/// Shows students these files, where they exist, in place of those of the sample of that name.
void show_files(const std::string& name, const Path& input, const Path& answer, Problem& problem);
/// The same with a dialogue, in which the judge's lines start with `<` and the solution's with `>`.
void show_interaction(const std::string& name, const Path& file, Problem& problem);

/// If `read` throws an InputError, the validator is noted as one that cannot be run: it plays no part in judging.
void add_validator(const std::string& name, const std::function<ProgramSource()>& read, Problem& problem);

/// Whether its own sources, apart from testlib.h, have any of these words.
bool mentions_any(const ProgramSource& program, const Strings& words);

/// A file or a folder, in the one language that its sources are in.
ProgramSource program_at(const Path& path, const Languages& languages);

[[noreturn]] void refuse_feature(const Path& file, const std::string& feature);
/// Throws if a .yaml file is missing, and one like problem.yml or Problem.yaml.txt lies in its place.
void refuse_misnamed(const Path& file);

/// Unpacks a problem's archive below `cache`, once, and returns the folder of the problem in it.
Path unpacked_problem(const Path& archive, const Path& cache);

}  // namespace judge
