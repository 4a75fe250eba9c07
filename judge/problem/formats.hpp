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

/// The inputs of a folder that have an answer beside them, by the usual names, in natural order.
std::vector<TestSource> paired_tests(const Path& folder);

/// What an ICPC package's problem.yaml says about how its data/ is to be read.
struct IcpcSettings {
  bool legacy = true, scoring = false, custom_validator = false;
  Strings validator_flags;
};
void read_icpc_data(const Path& data, const IcpcSettings& settings, Problem& problem);

/// A file or a folder, in the one language that its sources are in.
ProgramSource program_at(const Path& path, const Languages& languages);

[[noreturn]] void refuse_feature(const Path& file, const std::string& feature);

/// Unpacks a problem's archive below `cache`, once, and returns the folder of the problem in it.
Path unpacked_problem(const Path& archive, const Path& cache);

}  // namespace judge
