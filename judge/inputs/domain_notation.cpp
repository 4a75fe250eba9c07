// What stands after `NAME in`.
#include <fmt/core.h>

#include <boost/regex.hpp>

#include "judge/inputs/evaluate.hpp"
#include "judge/inputs/expression_parser.hpp"
#include "judge/inputs/notation.hpp"
#include "judge/model/errors.hpp"

namespace judge::inputs {
namespace {

Domain domain_of_choices(const std::string& list) {
  Domain domain{.kind = Domain::Kind::Numbers, .choices = words_of(list), .least = INT64_MAX, .most = INT64_MIN};
  if (domain.choices.empty()) throw InputError{"there is nothing to choose from"};
  for (std::string& choice : domain.choices) {
    if (&choice != &domain.choices.back()) {
      if (choice.size() < 2 || !choice.ends_with(',')) throw InputError{"put a comma and a space between the choices"};
      choice.pop_back();
    }
    const std::optional<Number> number = plain_number(choice);
    if (!number) domain.kind = Domain::Kind::Words;
    domain.least = std::min(domain.least, number.value_or(1));
    domain.most = std::max(domain.most, number.value_or(1));
  }
  return domain;
}

std::string letters_listed(std::string_view list) {
  std::string letters;
  for (size_t i = 0; i < list.size(); ++i) {
    if (list[i] <= ' ' || list[i] > '~') throw InputError{"only visible ASCII characters can be listed"};
    if (list[i] == '-' && i > 0 && i + 1 < list.size()) {
      for (char next = letters.back(); next < list[i + 1] && next < '~';) letters += ++next;
      ++i;
      continue;
    }
    if (list[i] == '\\') ++i;
    letters += list[i];
  }
  return letters;
}

Domain domain_of_words(const std::string& pattern) {
  static const boost::regex kPattern{R"((?:\[(?<first>(?:[^\]\\]|\\\S)+)\])?\[(?<rest>(?:[^\]\\]|\\\S)+)\])"
                                     R"((?:\{(?<least>\d{1,9})(?:,\s*(?<most>\d{1,9}))?\})?)"};
  boost::smatch match;
  if (!boost::regex_match(pattern, match, kPattern))
    throw InputError{"write words like `[a-z]{1,20}` or `[A-Z][a-z]{0,9}`"};
  const bool has_own_first = match["first"].matched;
  Domain domain{.kind = Domain::Kind::Words,
                .first_letters = letters_listed(match.str(has_own_first ? "first" : "rest")),
                .letters = letters_listed(match.str("rest"))};
  const Number least = match["least"].matched ? std::stoi(match.str("least")) : 1;
  const Number most = match["most"].matched ? std::stoi(match.str("most")) : least;
  domain.least = std::max<Number>(1, least + (has_own_first ? 1 : 0));
  domain.most = most + (has_own_first ? 1 : 0);
  return domain;
}

/// Nothing if it depends on the input.
std::optional<Number> constant_bound(const Format& format, const std::string& text) {
  if (const auto plain = plain_number(trim(text))) return plain;
  const Expression bound = parse_expression(format, text);
  const auto is_constant = [](const auto& self, const Expression& part) -> bool {
    return part.kind != Expression::Kind::Variable && part.kind != Expression::Kind::Position &&
           std::ranges::all_of(part.operands, [&](const Expression& operand) { return self(self, operand); });
  };
  if (!is_constant(is_constant, bound)) return {};
  const Number value = evaluate(bound, Values{format}, {});
  if (bound.is_word || std::isnan(value) || std::abs(value) > INT64_MAX)
    throw InputError{"`" + text + "` is no number within 64 bits"};
  return value;
}

Domain domain_of_numbers(Format& format, const std::string& name, const std::string& range) {
  static const boost::regex kRange{R"((?<least>.+?)\.\.(?<most>.+?)(?:\s+by\s+(?<step>[1-9]\d{0,17})|)"
                                   R"(\s+with\s+(?<fewest>1?\d)(?:\.\.(?<decimals>1?\d))?\s+decimals?)?)"};
  constexpr Number kNoBound = 1e18L;
  boost::smatch match;
  if (!boost::regex_match(range, match, kRange))
    throw InputError{"write numbers like `1..100`, words like `[a-z]{1,20}`, or choices like `{YES, NO}`"};
  const std::optional<Number> least = constant_bound(format, match.str("least"));
  const std::optional<Number> most = constant_bound(format, match.str("most"));
  if (!least) format.facts.push_back({.text = name + " >= " + match.str("least")});
  if (!most) format.facts.push_back({.text = name + " <= " + match.str("most")});

  Domain domain{.kind = Domain::Kind::Numbers, .least = least.value_or(-kNoBound), .most = most.value_or(kNoBound)};
  if (match["step"].matched && !least) throw InputError{"`by` needs a number to count from"};
  if (match["step"].matched) domain.step = static_cast<Number>(std::stoll(match.str("step")));
  if (match["fewest"].matched) {
    domain.fewest_decimals = std::stoi(match.str("fewest"));
    domain.most_decimals = std::stoi(match.str(match["decimals"].matched ? "decimals" : "fewest"));
  } else if (domain.least != std::floor(domain.least) || domain.most != std::floor(domain.most) ||
             has(replace_all(range, "..", ""), ".")) {
    throw InputError{"say how many decimals the numbers have, like `with 2 decimals` or `with 0..3 decimals`"};
  }
  return domain;
}

}  // namespace

void set_domain(Format& format, VariableId variable, std::string_view text) {
  const std::string written{text};
  Domain domain;
  if (text.starts_with('{') && text.ends_with('}'))
    domain = domain_of_choices(written.substr(1, text.size() - 2));
  else if (text.starts_with('['))
    domain = domain_of_words(written);
  else
    domain = domain_of_numbers(format, format.variables[variable].name, written);
  if (domain.least > domain.most || domain.fewest_decimals > domain.most_decimals)
    throw InputError{"the range is empty; the smaller bound comes first"};
  domain.text = written;
  format.variables[variable].domain = std::move(domain);
}

std::string in_brackets(std::string letters) {
  constexpr size_t kShortestRange = 4;
  std::ranges::sort(letters);
  std::string list;
  for (size_t i = 0; i < letters.size(); ++i) {
    const auto is_alphanumeric = [&](size_t at) { return is_letter(letters[at]) || is_digit(letters[at]); };
    size_t last = i;
    while (last + 1 < letters.size() && letters[last + 1] == letters[last] + 1 && is_alphanumeric(last + 1)) ++last;
    if (contains(std::string_view{"\\]-"}, letters[i])) list += '\\';
    list += letters[i];
    if (!is_alphanumeric(i) || last - i + 1 < kShortestRange) continue;
    list += {'-', letters[last]};
    i = last;
  }
  return "[" + list + "]";
}

}  // namespace judge::inputs
