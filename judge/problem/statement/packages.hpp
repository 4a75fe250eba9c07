// The statements of packages. Call each once the rest of the problem has been read.
#pragma once

#include <pugixml.hpp>

#include "judge/problem/problem.hpp"

namespace judge {

void read_icpc_statements(const Path& folder, Problem& problem);
void read_polygon_statements(pugi::xml_node root, const Path& folder, Problem& problem);
void read_hydro_statements(const Path& folder, Problem& problem);

/// The `en` of problem.en.tex; empty for problem.tex.
std::string language_of_statement(const Path& file);
/// The `en` of Polygon's `english`. A language whose code is not known keeps its name.
std::string polygon_language_code(const std::string& language);

}  // namespace judge
