#pragma once

#include "judge/language/language.hpp"

namespace judge {

/// A run of consecutive tokens, hashed so that it is the same after any consistent renaming.
struct Shingle {
  uint64_t hash;
  uint32_t file;
  int first_line, last_line;
};

/// Of one program, only so many distinct shingles are compared. That is about 10,000 lines of code.
inline constexpr size_t kMostShinglesCompared = 100'000;

/// All the shingles of a program, in order. Layout, comments, braces, imports and the words in strings do not count,
/// and no shingle reaches from one function into the next, so their order does not either.
std::vector<Shingle> shingles_of(const Files& files, const Languages& known);

}  // namespace judge
