#include "judge/inputs/expression_parser.hpp"

#include <fmt/core.h>

#include <array>

#include "judge/inputs/functions.hpp"
#include "judge/model/errors.hpp"

namespace judge::inputs {
namespace {

struct Operator {
  std::string_view sign;
  Expression::Kind kind;
  int precedence;
};

// A sign comes before those that it starts with.
constexpr std::array kOperators{
    Operator{"<=", Expression::Kind::AtMost, 1},   Operator{">=", Expression::Kind::AtLeast, 1},
    Operator{"!=", Expression::Kind::Unequal, 1},  Operator{"==", Expression::Kind::Equal, 1},
    Operator{"=", Expression::Kind::Equal, 1},     Operator{"<", Expression::Kind::Less, 1},
    Operator{">", Expression::Kind::Greater, 1},   Operator{"+", Expression::Kind::Add, 2},
    Operator{"-", Expression::Kind::Subtract, 2},  Operator{"**", Expression::Kind::Power, 4},
    Operator{"*", Expression::Kind::Multiply, 3},  Operator{"/", Expression::Kind::Divide, 3},
    Operator{"%", Expression::Kind::Remainder, 3}, Operator{"^", Expression::Kind::Power, 4}};

/// Each is short for a comparison of its argument with the previous one.
constexpr std::array kOrders{
    Operator{"increasing", Expression::Kind::Greater, 0}, Operator{"sorted", Expression::Kind::AtLeast, 0},
    Operator{"decreasing", Expression::Kind::Less, 0}, Operator{"sorted_down", Expression::Kind::AtMost, 0}};

bool calls_list_function(const Expression& expression) {
  return (expression.function && expression.function->takes_many()) ||
         std::ranges::any_of(expression.operands, calls_list_function);
}

class ExpressionParser {
 public:
  ExpressionParser(const Format& format, std::string_view text) : format_{format}, rest_{text} {}

  Expression all() && {
    constexpr size_t kLongest = 300;
    if (rest_.size() > kLongest) throw InputError{fmt::format("it has over {} characters; split it", kLongest)};
    Expression expression = operation(1);
    if (!trim(rest_).empty()) throw InputError{fmt::format("`{}` is not understood here", trim(rest_))};
    return expression;
  }

 private:
  using Kind = Expression::Kind;

  bool take(std::string_view sign) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }

  std::string_view take_while(const auto& belongs) {
    size_t length = 0;
    while (length < rest_.size() && belongs(rest_.substr(length))) ++length;
    return std::exchange(rest_, rest_.substr(length)).substr(0, length);
  }

  void expect(std::string_view sign) {
    if (!take(sign)) throw InputError{fmt::format("a `{}` is missing", sign)};
  }

  Expression operation(int least_precedence) {
    Expression left = term();
    for (;;) {
      const auto* next = std::ranges::find_if(
          kOperators, [&](const Operator& op) { return op.precedence >= least_precedence && take(op.sign); });
      if (next == kOperators.end()) return left;
      if (next->precedence == 1 && left.is_comparison())
        throw InputError{"it has two comparisons; give each a line of its own"};
      left = combined(next->kind, std::move(left), operation(next->precedence + 1));
    }
  }

  Expression term() {
    if (take("-")) return combined(Kind::Subtract, {}, operation(kOperators.back().precedence));
    if (take("\"")) return quoted_word();
    if (take("(")) {
      Expression inner = operation(1);
      expect(")");
      return inner;
    }
    if (!rest_.empty() && is_digit(rest_.front())) return number();
    const std::string name{
        take_while([](std::string_view at) { return is_letter(at[0]) || is_digit(at[0]) || at[0] == '_'; })};
    if (name.empty()) throw InputError{"a name or a number is missing"};
    if (take("(")) return call(name);
    return name == "i" ? Expression{.kind = Kind::Position} : variable(name);
  }

  Expression number() {
    const std::string_view digits =
        take_while([](std::string_view at) { return is_digit(at[0]) || (at[0] == '.' && !at.starts_with("..")); });
    const std::optional<Number> value = plain_number(digits);
    if (!value) throw InputError{fmt::format("`{}` is no number within 64 bits", digits)};
    if (!rest_.starts_with('e') || rest_.size() < 2 || !is_digit(rest_[1])) return {.number = *value};
    rest_.remove_prefix(1);
    return {.number = std::round(*value * std::pow(10.0L, number().number))};
  }

  Expression quoted_word() {
    std::string word;
    for (; !rest_.empty() && !rest_.starts_with('"'); rest_.remove_prefix(1)) {
      if (rest_.starts_with('\\') && rest_.size() > 1) rest_.remove_prefix(1);
      word += rest_.front();
    }
    expect("\"");
    return {.number = number_for_word(word), .text = word, .is_word = true};
  }

  [[nodiscard]] Expression variable(const std::string& name) const {
    Strings names;
    for (const Variable& known : format_.variables) {
      if (known.name == name)
        return {.kind = Kind::Variable, .variable = names.size(), .scope = known.scope, .is_word = known.is_word()};
      names.push_back(known.name);
    }
    throw InputError{"`" + name + "` is not in the layout above" + (names.empty() ? "" : "; " + suggest(name, names))};
  }

  Expression call(const std::string& name) {
    std::vector<Expression> operands{operation(1)};
    while (take(",") || take("..")) operands.push_back(operation(1));
    expect(")");

    const auto* order = std::ranges::find(kOrders, name, &Operator::sign);
    if (name != "previous" && order == kOrders.end()) {
      const Function& function = function_named(name, operands.size());
      return called(function, std::move(operands));
    }
    const Expression& member = operands.front();
    if (operands.size() > 1 || member.scope == kWholeInput || member.looks_back())
      throw InputError{"`" + name + "` takes one list"};
    Expression previous{.kind = Kind::Previous, .operands = {member}, .scope = member.scope, .is_word = member.is_word};
    return order == kOrders.end() ? previous : combined(order->kind, member, std::move(previous));
  }

  static const Function& function_named(const std::string& name, size_t operands) {
    Strings names{"previous"};
    for (const Operator& order : kOrders) names.emplace_back(order.sign);
    for (const auto functions : {value_functions(), list_functions(), graph_functions(), geometry_functions()})
      for (const Function& function : functions) {
        if (function.name == name && function.takes.size() == operands) return function;
        names.emplace_back(function.name);
      }
    if (contains(names, name)) throw InputError{"`" + name + "` does not take " + counted(operands, "argument")};
    throw InputError{"there is no function `" + name + "`; " + suggest(name, names)};
  }

  [[nodiscard]] Expression combined(Kind kind, Expression left, Expression right) const {
    Expression both{.kind = kind, .operands = {std::move(left), std::move(right)}};
    const auto words = std::ranges::count_if(both.operands, &Expression::is_word);
    if (words == 1 || (words == 2 && !both.is_comparison()))
      throw InputError{"a word can only be compared with a word; `len` gives its length"};
    both.scope = innermost_scope(both.operands);
    return both;
  }

  [[nodiscard]] ScopeId innermost_scope(const std::vector<Expression>& operands) const {
    const ScopeId inner = std::ranges::max_element(operands, {}, &Expression::scope)->scope;
    for (const Expression& operand : operands) {
      if (!format_.encloses(operand.scope, inner)) throw InputError{"it mixes lists that do not go side by side"};
      // It would be worked out again for each member.
      if (operand.scope != inner && calls_list_function(operand))
        throw InputError{"it compares a whole list with each member of one"};
    }
    return inner;
  }

  [[nodiscard]] Expression called(const Function& function, std::vector<Expression> operands) const {
    Expression call{.kind = Kind::Call, .function = &function, .operands = std::move(operands)};
    if (!function.takes_many()) {
      call.scope = innermost_scope(call.operands);
      return call;
    }
    const Expression& member = call.operands[function.takes.find_last_of("lg")];
    const bool is_list_of_lists = function.takes.starts_with('g') && !member.is_word;
    const ScopeId list = is_list_of_lists ? format_.scopes[member.scope].parent : member.scope;
    call.scope = format_.scopes[list].parent;
    const bool has_one_list = function.takes.find_last_of("lg") == function.takes.find('l');
    bool fits = list != kWholeInput && (has_one_list || !call.looks_back());
    for (size_t i = 0; i < call.operands.size(); ++i) {
      const ScopeId scope = call.operands[i].scope;
      const bool may_be_list = function.takes[i] != 'n' && format_.encloses(call.scope, scope) &&
                               (scope == member.scope || !function.pairs_lists);
      fits = fits && (may_be_list || format_.encloses(scope, call.scope));
    }
    if (!fits) throw InputError{fmt::format("`{}` does not go with these lists and values", function.name)};
    return call;
  }

  const Format& format_;
  std::string_view rest_;
};

}  // namespace

Expression parse_expression(const Format& format, std::string_view text) {
  return ExpressionParser{format, text}.all();
}

Fact parse_fact(const Format& format, std::string_view text) {
  Fact fact{.text = std::string{text}, .claim = parse_expression(format, text)};
  if (!fact.claim.is_comparison() && !fact.claim.function)
    throw InputError{"it claims nothing; write a comparison like `k <= n`, or a property like `distinct(a)`"};
  return fact;
}

std::string in_quotes(std::string_view word) {
  return '"' + replace_all(replace_all(std::string{word}, "\\", "\\\\"), "\"", "\\\"") + '"';
}

}  // namespace judge::inputs
