// What IDEs, build tools and package managers put beside a program.
#pragma once

#include <vector>

#include "judge/model/text.hpp"

namespace judge {

/// For each path of one person's work, whether a tool made it or it belongs to one: environments of any name, build
/// output, generated pages and test frameworks. It goes by the paths alone, so those files need not be read.
std::vector<bool> find_tool_files(const Strings& paths);

/// The same for each of some folders among those paths. Each is empty, or ends with `/`.
std::vector<bool> find_tool_folders(const Strings& folders, const Strings& paths);

/// An IDE's settings or an editor's backup, which no build reads.
bool is_editors_file(const std::string& path);

/// A program or a library for Windows, macOS or Linux, or what Visual Studio makes with one. `start` is its first
/// bytes.
bool is_compiled(const std::string& path, std::string_view start);

/// False for documents, binaries and project files, which no program of a student opens.
bool may_be_data(const std::string& path);

}  // namespace judge
