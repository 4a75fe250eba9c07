#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>

namespace judge::test {

/// Checks a RapidCheck property with a fixed seed, unless RC_PARAMS sets another.
void for_all(auto property) {
  ::setenv("RC_PARAMS", "seed=20270115 max_success=500 max_size=40", 0);
  EXPECT_TRUE(rc::check(property));
}

}  // namespace judge::test
