#include "judge/inputs/evidence.hpp"

#include <map>

#include "judge/inputs/evaluate.hpp"
#include "judge/inputs/expression_parser.hpp"
#include "judge/model/errors.hpp"

namespace judge::inputs {

std::optional<Expression> Evidence::parsed(const std::string& text) const try {
  return parse_expression(format_, text);
} catch (const InputError&) {
  return {};
}

bool Evidence::bears_out(const std::string& claim) const {
  auto expression = parsed(claim);
  if (!expression || refuted_.contains(claim)) return false;
  const Fact fact{.claim = std::move(*expression)};
  return std::ranges::all_of(tests_, [&](const Values& test) { return holds(fact, test); });
}

bool Evidence::is_met(const Expression& bound) const {
  constexpr Number kTellingAlone = 6;  // Many bounds are met by one small number, and nearly all by 0 or 1.
  std::set<Number> meetings;
  for (const Values& test : tests_)
    for (const size_t index : test.members(bound.scope)) {
      const Place at{.scope = bound.scope, .index = index};
      const Number left = evaluate(bound.operands[0], test, at);
      if (std::abs(left) < 2 || left != evaluate(bound.operands[1], test, at)) continue;
      meetings.insert(left);
      if (meetings.size() > 1 || std::abs(left) >= kTellingAlone) return true;
    }
  return false;
}

bool Evidence::would_meet(VariableId a, VariableId b) const {
  constexpr double kTelling = 1.5;
  std::map<Number, double> times;
  double all_of_a = 0;
  for (const Values& test : tests_)
    for (const Number value : test[a].numbers) {
      ++times[value];
      ++all_of_a;
    }
  double expected = 0;
  for (const Values& test : tests_)
    for (const Number value : test[b].numbers)
      if (times.contains(value)) expected += times[value] / all_of_a;
  return expected >= kTelling;
}

bool Evidence::keep_if(const std::string& claim, Needs needs) {
  if (!bears_out(claim)) return false;
  Fact fact = parse_fact(format_, claim);
  if (needs == Needs::Meeting && !is_met(fact.claim)) return false;
  kept.push_back(std::move(fact));
  return true;
}

std::optional<Number> Evidence::constant(const std::string& expression) const {
  const auto parsed_expression = parsed(expression);
  if (!parsed_expression) return {};
  std::optional<Number> only;
  for (const Values& test : tests_)
    for (const size_t index : test.members(parsed_expression->scope)) {
      const Number value = evaluate(*parsed_expression, test, {.scope = parsed_expression->scope, .index = index});
      if (std::isnan(value)) continue;
      if (only && std::abs(*only - value) >= kRoundingError) return {};
      only = value;
    }
  return only;
}

bool Evidence::keep_constant(const std::string& expression) {
  constexpr int kDecimals = 12;
  const std::optional<Number> value = constant(expression);
  return value && keep("{} = {}", expression, Domain{.most_decimals = kDecimals}.spell(*value));
}

}  // namespace judge::inputs
