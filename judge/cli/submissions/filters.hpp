#pragma once

#include "judge/cli/context.hpp"
#include "judge/model/query.hpp"

namespace judge::cli {

/// The options by which commands choose submissions.
Options filter_options();
Filter filter_from(Context& context);

}  // namespace judge::cli
