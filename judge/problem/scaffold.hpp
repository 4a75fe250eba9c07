#pragma once

#include <optional>
#include <vector>

#include "judge/files/io.hpp"
#include "judge/language/language.hpp"
#include "judge/model/rules.hpp"

namespace judge {

/// What a teacher already has.
struct Materials {
  std::optional<Path> solution;
  std::vector<Path> inputs;  ///< Files, or folders of them. An answer beside an input is taken along.
  std::string title;
  std::string time, memory;  ///< Empty for the usual ones.
  std::string encoding;      ///< Of the files that are not UTF-8; empty if nobody has said.
};

/// The lines of a problem.yaml that every new problem has.
std::string first_keys_for(const Materials& materials, const Limits& usual);

std::string yaml_quoted(const std::string& text);

/// Writes a problem into an empty folder. With no materials, it is a small example to edit. Returns the files among
/// the inputs that it did not take.
std::vector<Path> write_problem(const Path& folder, const Materials& materials);

struct Scaffolded {
  bool has_unit_tests = false;
  std::string warning;  ///< About the files that it did not take.
};

/// Writes a problem of inputs or of unit tests, whichever the materials are, and calls `prove`. If either fails,
/// nothing is left behind.
Scaffolded scaffold_problem(const Path& folder, const Materials& materials, const Languages& languages,
                            const std::function<void(const Scaffolded&)>& prove = {});

}  // namespace judge
