#pragma once

#include "judge/model/revision.hpp"

namespace judge {

/// For the record, such as "changed the time limit from 1 s to 2 s; added the test 7". Empty if they are the same.
std::string changes_between(const Revision& before, const Revision& after);

/// Such as "the test 7" or "5 tests: 1, 2, 3, ...".
std::string some_named(const Strings& names, const std::string& noun);

}  // namespace judge
