#pragma once

#include <optional>
#include <vector>

#include "judge/files/io.hpp"

namespace judge {

/// What a teacher already has.
struct Materials {
  std::optional<Path> solution;
  std::vector<Path> inputs;  ///< Files, or folders of them. An answer beside an input is taken along.
  std::string title, time, memory;
};

/// Writes a problem into an empty folder. With no materials, it is a small example to edit.
void write_problem(const Path& folder, const Materials& materials);

}  // namespace judge
