#pragma once

#include <memory>

#include "judge/service/backend.hpp"

namespace judge::cli {

/// Does everything through the API of the daemon at `url`.
std::unique_ptr<Backend> remote_backend(const std::string& url, const std::string& key);

}  // namespace judge::cli
