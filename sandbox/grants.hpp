#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sandbox/fd.hpp"

namespace sandbox {

/// The existing paths that match shell patterns.
std::vector<std::string> expand_grants(const std::vector<std::string>& patterns);

/// What any dynamically linked program needs.
const std::vector<std::string>& system_libraries();

struct Exposure {
  std::string grant;
  Path secret;
};

/// A grant through which a guest could read one of the secrets, or anything in it.
std::optional<Exposure> find_exposure(const std::vector<std::string>& grants, const std::vector<Path>& secrets);

}  // namespace sandbox
