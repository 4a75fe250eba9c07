#pragma once

#include "judge/inputs/values.hpp"

namespace judge::inputs {

/// At a place in the expression's scope, or in one within that. A comparison gives 1 or 0. Whatever depends on a value
/// that is not there gives `kUnknown`.
Number evaluate(const Expression& expression, const Values& values, Place at);

/// Whether the fact is broken nowhere within that place.
bool holds(const Fact& fact, const Values& values, Place within = {});

/// The first of the format's facts that is broken, if any.
const Fact* broken_fact(const Values& values);

/// How many members a scope must have. Nothing if its size is negative, a fraction or absurd.
std::optional<size_t> size_of(ScopeId scope, const Values& values, Place within);

}  // namespace judge::inputs
