// The facts that problems commonly promise. Each function tries those of one kind, and the evidence keeps the ones that
// hold. A strong fact is tried before those that follow from it.
#pragma once

#include "judge/inputs/evidence.hpp"

namespace judge::inputs {

/// Problems often promise that a sum or a product stays within it.
inline constexpr Number kLargestInt = INT32_MAX;

/// A number that differs between tests: a variable, or the length of a word.
struct Term {
  std::string text;
  VariableId variable = 0;
  ScopeId scope = kWholeInput;
  Number least = 0, most = 0;
  bool is_whole = true;
  bool is_length = false;
};

std::vector<Term> terms_of(const Format& format);

/// Between single values.
void guess_relations(Evidence& evidence);
/// Of lists, graphs and grids.
void guess_structures(Evidence& evidence);
/// Of sums, ends and extremes.
void guess_totals(Evidence& evidence);
void guess_about_words(Evidence& evidence);

/// In place of all the above: only what an input makes no sense without, and perhaps the order of its lists.
void guess_essentials(Evidence& evidence, bool with_order);

}  // namespace judge::inputs
