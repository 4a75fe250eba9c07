#include "judge/inputs/evaluate.hpp"

namespace judge::inputs {
namespace {

using Kind = Expression::Kind;

std::optional<Place> place_before(const Values& values, Place at) {
  if (values.position(at) == 0) return {};
  return Place{.scope = at.scope, .index = at.index - 1};
}

/// A number is taken as it is written.
std::optional<std::string> word_of(const Expression& expression, const Values& values, Place at) {
  if (expression.kind == Kind::Constant && expression.is_word) return expression.text;
  const Place own = values.around(at, expression.scope);
  if (expression.kind == Kind::Previous) {
    const auto before = place_before(values, own);
    return before ? word_of(expression.operands[0], values, *before) : std::nullopt;
  }
  const Number number = evaluate(expression, values, at);
  if (std::isnan(number)) return {};
  return expression.kind == Kind::Variable ? values.token(expression.variable, own.index) : spell_number(number);
}

/// As far as it is known.
Numbers list_of(const Expression& member, const Values& values, ScopeId scope, Place within, Arguments& call) {
  Numbers list;
  if (values.awaits(scope, within))
    call.is_whole = false;
  else
    call.length = values.members(scope, within).size();
  for (const size_t index : values.members(scope, within)) {
    const Place at{.scope = scope, .index = index};
    const Number number = evaluate(member, values, at);
    if (!std::isnan(number)) {
      list.push_back(number);
    } else if (!member.looks_back() || values.position(at) > 0) {
      call.is_whole = false;
      break;
    }
  }
  return list;
}

/// Each row is a word or a list.
void add_grid(const Expression& cell, const Values& values, Place within, Arguments& call) {
  const ScopeId rows = cell.is_word ? cell.scope : values.format().scopes[cell.scope].parent;
  for (const size_t index : values.members(rows, within)) {
    const Place row{.scope = rows, .index = index};
    if (!cell.is_word) {
      call.lists.push_back(list_of(cell, values, cell.scope, row, call));
    } else if (const auto word = word_of(cell, values, row)) {
      Numbers& letters = call.lists.emplace_back();
      for (const char& letter : *word) letters.push_back(number_for_word({&letter, 1}));
    } else {
      call.is_whole = false;
    }
    if (!call.is_whole) return;
  }
}

/// Nothing if a number or a word among them is unknown.
std::optional<Arguments> arguments_of(const Expression& expression, const Values& values, Place at) {
  const std::string_view takes = expression.function->takes;
  Arguments call;
  for (size_t i = 0; i < takes.size(); ++i) {
    const Expression& operand = expression.operands[i];
    if (takes[i] == 'g') add_grid(operand, values, at, call);
    if (takes[i] == 'l') {
      // What has no list of its own, like `i + 1`, goes along with the last list.
      const bool has_own_list = !values.format().encloses(operand.scope, at.scope);
      const ScopeId scope = has_own_list ? operand.scope : expression.operands[takes.rfind('l')].scope;
      call.lists.push_back(list_of(operand, values, scope, at, call));
    }
    if (takes[i] == 'n') {
      call.numbers.push_back(evaluate(operand, values, at));
      if (std::isnan(call.numbers.back())) return {};
    }
    if (takes[i] == 'w') {
      auto word = word_of(operand, values, at);
      if (!word) return {};
      call.words.push_back(std::move(*word));
    }
  }
  return call;
}

Number result_of_call(const Expression& expression, const Values& values, Place at) {
  const Function& function = *expression.function;
  auto call = arguments_of(expression, values, function.takes_many() ? values.around(at, expression.scope) : at);
  if (!call) return kUnknown;
  if (call->is_whole) return function.compute(*call);
  if (!function.refutes_early) return kUnknown;
  if (function.takes.starts_with("ll") && function.pairs_lists) {
    const size_t shortest = std::ranges::min(call->lists, {}, &Numbers::size).size();
    for (Numbers& list : call->lists) list.resize(shortest);
  }
  return function.compute(*call) == 0 ? 0 : kUnknown;
}

Number result_of_operator(Kind kind, Number a, Number b) {
  const bool are_equal = a == b || std::abs(a - b) < kRoundingError;
  switch (kind) {
    case Kind::Add: return a + b;
    case Kind::Subtract: return a - b;
    case Kind::Multiply: return a * b;
    case Kind::Divide: return a / b;
    case Kind::Remainder: return b == 0 ? a : std::fmod(a, b);
    case Kind::Power: return std::pow(a, b);
    case Kind::Less: return a < b && !are_equal;
    case Kind::AtMost: return a < b || are_equal;
    case Kind::Equal: return are_equal;
    case Kind::Unequal: return !are_equal;
    case Kind::AtLeast: return a > b || are_equal;
    default: return a > b && !are_equal;
  }
}

}  // namespace

Number evaluate(const Expression& expression, const Values& values, Place at) {
  if (expression.kind == Kind::Constant) return expression.number;
  if (expression.kind == Kind::Position) return static_cast<Number>(values.position(at) + 1);
  if (expression.kind == Kind::Call) return result_of_call(expression, values, at);
  if (expression.kind == Kind::Variable) {
    const Numbers& numbers = values[expression.variable].numbers;
    const size_t index = values.around(at, expression.scope).index;
    return index < numbers.size() ? numbers[index] : kUnknown;
  }
  const Expression& left = expression.operands.front();
  if (expression.kind == Kind::Previous) {
    const auto before = place_before(values, values.around(at, expression.scope));
    return before ? evaluate(left, values, *before) : kUnknown;
  }
  const Expression& right = expression.operands.back();
  const Number a = evaluate(left, values, at);
  const Number b = evaluate(right, values, at);
  if (std::isnan(a) || std::isnan(b)) return kUnknown;
  if (!left.is_word) return result_of_operator(expression.kind, a, b);
  return result_of_operator(expression.kind, word_of(left, values, at)->compare(*word_of(right, values, at)), 0);
}

bool holds(const Fact& fact, const Values& values, Place within) {
  const ScopeId scope = fact.claim.scope;
  return std::ranges::none_of(values.members(scope, values.shared_with(within, scope)), [&](size_t index) {
    return evaluate(fact.claim, values, {.scope = scope, .index = index}) == 0;
  });
}

const Fact* broken_fact(const Values& values) {
  for (const Fact& fact : values.format().facts)
    if (!holds(fact, values)) return &fact;
  return nullptr;
}

std::optional<size_t> size_of(ScopeId scope, const Values& values, Place within) {
  constexpr Number kAbsurd = 1e9;
  const Number size = evaluate(values.format().scopes[scope].size.value(), values, within);
  if (std::isnan(size) || size < 0 || size > kAbsurd || size != std::floor(size)) return {};
  return static_cast<size_t>(size);
}

}  // namespace judge::inputs
