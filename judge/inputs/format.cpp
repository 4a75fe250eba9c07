#include "judge/inputs/format.hpp"

#include <fmt/core.h>

#include "judge/inputs/functions.hpp"
#include "judge/model/units.hpp"

namespace judge::inputs {

bool Expression::mentions(VariableId id) const {
  if (kind == Kind::Variable) return variable == id;
  return std::ranges::any_of(operands, [&](const Expression& operand) { return operand.mentions(id); });
}

bool Expression::looks_back() const {
  return kind == Kind::Previous || std::ranges::any_of(operands, &Expression::looks_back);
}

bool Domain::allows(std::string_view token) const {
  if (kind == Kind::Anything) return true;
  if (!choices.empty()) return contains(choices, token);
  if (kind == Kind::Words) {
    const auto length = static_cast<Number>(token.size());
    return length >= least && length <= most && contains(first_letters, token.front()) &&
           token.find_first_not_of(letters, 1) == std::string_view::npos;
  }
  const std::optional<Number> number = plain_number(token);
  if (!number || *number < least - kRoundingError || *number > most + kRoundingError) return false;
  const int decimals = decimals_of(token);
  if (decimals < fewest_decimals || decimals > most_decimals) return false;
  return step == 1 || std::fmod(*number - least, step) == 0;
}

std::string Domain::spell(Number number) const {
  if (!choices.empty()) {
    for (const std::string& choice : choices)
      if (plain_number(choice) == number) return choice;
  }
  std::string written = spell_number(number, most_decimals);
  for (int decimals = most_decimals; decimals > fewest_decimals && written.ends_with('0'); --decimals)
    written.pop_back();
  if (written.ends_with('.')) written.pop_back();
  return written;
}

Number Domain::simplest() const {
  if (least >= 0) return least;
  if (most <= 0) return most;
  return step == 1 ? 0 : least + (std::ceil(-least / step) * step);
}

bool Format::encloses(ScopeId outer, ScopeId inner) const {
  while (inner > outer) inner = scopes[inner].parent;  // A scope comes after those that enclose it.
  return inner == outer;
}

bool Format::is_count(VariableId variable) const {
  const auto is_sized_by_it = [&](const Scope& scope) { return scope.size && scope.size->mentions(variable); };
  return std::ranges::any_of(scopes, is_sized_by_it) || !lengths_given_by(variable).empty();
}

std::vector<std::pair<VariableId, const Expression*>> Format::lengths_given_by(VariableId count) const {
  std::vector<std::pair<VariableId, const Expression*>> lengths;
  for (const Fact& fact : facts) {
    if (fact.claim.kind != Expression::Kind::Equal) continue;
    for (const size_t side : {0U, 1U}) {
      const Expression& length = fact.claim.operands[side];
      const Expression& other = fact.claim.operands[1 - side];
      if (!is_length(length) || !other.mentions(count) || variables[count].is_word()) continue;
      const Expression& word = length.operands.front();
      if (word.kind == Expression::Kind::Variable && word.is_word) lengths.emplace_back(word.variable, &other);
    }
  }
  return lengths;
}

std::optional<Number> plain_number(std::string_view token) {
  constexpr size_t kMostDecimals = 18;
  const bool is_negative = token.starts_with('-');
  const std::string_view digits = token.substr(is_negative ? 1 : 0);
  const std::string_view whole = digits.substr(0, digits.find('.'));
  if (whole.empty() || !is_digit(whole.front()) || (whole.size() > 1 && whole.front() == '0')) return {};
  const std::optional<int64_t> integer = parse_integer(token.substr(0, whole.size() + (is_negative ? 1 : 0)));
  if (!integer) return {};
  if (whole.size() == digits.size()) return static_cast<Number>(*integer);

  const std::string_view decimals = digits.substr(whole.size() + 1);
  if (decimals.empty() || decimals.size() > kMostDecimals || !std::ranges::all_of(decimals, is_digit)) return {};
  const Number fraction =
      static_cast<Number>(*parse_integer(decimals)) / std::pow(10.0L, static_cast<int>(decimals.size()));
  return static_cast<Number>(*integer) + (is_negative ? -fraction : fraction);
}

int decimals_of(std::string_view number) {
  const size_t point = number.find('.');
  return point == std::string_view::npos ? 0 : static_cast<int>(number.size() - point - 1);
}

Number number_for_word(std::string_view word) {
  return static_cast<Number>(std::hash<std::string_view>{}(word)&INT64_MAX);
}

std::string spell_number(Number number, int decimals) {
  std::string written = fmt::format("{:.{}f}", number, decimals);
  const bool is_minus_zero = written.starts_with('-') && written.find_first_of("123456789") == std::string::npos;
  if (is_minus_zero) written.erase(0, 1);
  return written;
}

}  // namespace judge::inputs
