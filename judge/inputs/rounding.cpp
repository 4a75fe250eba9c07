#include "judge/inputs/rounding.hpp"

#include "judge/inputs/input_text.hpp"

namespace judge::inputs {

bool differ_only_by_rounding(std::string_view a, std::string_view b) {
  const Tokens left = tokens_of(a);
  const Tokens right = tokens_of(b);
  return left != right && std::ranges::equal(left, right, [](std::string_view x, std::string_view y) {
           if (x == y) return true;
           const int decimals = decimals_of(x);
           const std::optional<Number> first = plain_number(x);
           const std::optional<Number> second = plain_number(y);
           return first && second && decimals > 0 && decimals == decimals_of(y) &&
                  std::abs(*first - *second) < 1.5L * std::pow(10.0L, -decimals);
         });
}

Strings nudged_inputs(const Values& values) {
  constexpr int kManyDecimals = 4;
  constexpr int kFinestNudge = 6;
  const std::vector<Variable>& variables = values.format().variables;
  Strings inputs;
  // Moving all of them alike would keep their differences, so they also go in turns.
  for (const Number turn : {1.0L, -1.0L})
    for (Number direction : {1.0L, -1.0L}) {
      Values nudged = values;
      for (VariableId id = 0; id < variables.size(); ++id) {
        const int decimals = variables[id].domain.most_decimals;
        for (size_t index = 0; decimals >= kManyDecimals && index < values[id].numbers.size();
             ++index, direction *= turn)
          nudged.set(id, index,
                     values[id].numbers[index] + (direction * std::pow(10.0L, -std::min(decimals, kFinestNudge))));
      }
      if (std::string text = text_of(nudged); !contains(inputs, text)) inputs.push_back(std::move(text));
    }
  std::erase(inputs, text_of(values));
  return inputs;
}

bool are_same_but_for_decimals(std::string_view a, std::string_view b) {
  return std::ranges::equal(tokens_of(a), tokens_of(b), [](std::string_view x, std::string_view y) {
    return x == y || decimals_of(x) > 0 || decimals_of(y) > 0;
  });
}

}  // namespace judge::inputs
