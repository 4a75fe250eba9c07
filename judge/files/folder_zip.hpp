#pragma once

#include <map>

#include "judge/model/submission.hpp"

namespace judge {

/// A zip that holds one folder, with these files and with links to them, each from its name to its target's.
std::string zip_of_folder(const std::string& folder, const Files& files,
                          const std::map<std::string, std::string>& links);

}  // namespace judge
