// The libraries that a problem brings for its solutions. They lie in a folder of their own, beside the program.
#pragma once

#include "judge/language/build.hpp"

namespace judge {

inline constexpr const char* kLibraryFolder = "judge-libraries/";

/// Where Java looks for classes or Python for modules, given the libraries' names. Empty for other languages.
Strings library_path_of(const Strings& names, Syntax syntax);

/// For a compiler of C or C++: the folders of their headers.
Strings library_includes_of(const Strings& names, const Language& language);

/// For its linker: their archives and objects.
Strings library_archives_of(const Strings& names);

void add_libraries(const Files& libraries, Recipe& recipe);

}  // namespace judge
