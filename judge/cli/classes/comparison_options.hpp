#pragma once

#include "judge/cli/context.hpp"
#include "judge/service/classes/earlier_work.hpp"

namespace judge::cli {

/// --starter, --against and --renamed.
Options comparison_options();
EarlierWork earlier_work_from(Context& context);

}  // namespace judge::cli
