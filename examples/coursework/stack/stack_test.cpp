#include <gtest/gtest.h>

#include <stdexcept>

#include "stack.h"

TEST(Push, StartsEmpty) { EXPECT_EQ(Stack().size(), 0); }

TEST(Push, Grows) {
  Stack stack;
  stack.push(7);
  stack.push(7);
  EXPECT_EQ(stack.size(), 2);
}

TEST(Pop, LastInFirstOut) {
  Stack stack;
  stack.push(1);
  stack.push(2);
  EXPECT_EQ(stack.pop(), 2);
  EXPECT_EQ(stack.pop(), 1);
}

TEST(Pop, Shrinks) {
  Stack stack;
  stack.push(1);
  stack.pop();
  EXPECT_EQ(stack.size(), 0);
}

TEST(Pop, ThrowsWhenEmpty) { EXPECT_THROW(Stack().pop(), std::out_of_range); }
