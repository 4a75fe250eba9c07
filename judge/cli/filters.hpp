#pragma once

#include "judge/cli/arguments.hpp"
#include "judge/model/query.hpp"

namespace judge::cli {

/// The options by which commands choose submissions.
Options filter_options();
Filter filter_from(const Arguments& arguments);

}  // namespace judge::cli
