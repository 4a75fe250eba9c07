#pragma once

#include "judge/http/remote.hpp"
#include "judge/service/contests/backend.hpp"

namespace judge::cli {

std::unique_ptr<ContestBackend> remote_contests(http::Remote& remote);

}  // namespace judge::cli
