#pragma once

#include "judge/model/batch.hpp"

namespace judge {

/// What importing a roster does for one of its rows, such as "new" and "gets a key". Empty if it does nothing.
Strings changes_in(const RosterPreview::Row& row);

}  // namespace judge
