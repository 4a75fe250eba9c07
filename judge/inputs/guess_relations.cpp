#include "judge/inputs/guesses.hpp"

namespace judge::inputs {
namespace {

bool go_together(const Format& format, const Term& a, const Term& b) {
  return format.encloses(a.scope, b.scope) || format.encloses(b.scope, a.scope);
}

/// They could be places on one line, or things of one kind.
bool are_alike(const Term& a, const Term& b) {
  const auto magnitude = [](const Term& term) { return std::max(term.most, -term.least); };
  return magnitude(a) < 4 * magnitude(b) && magnitude(b) < 4 * magnitude(a) && (a.least < 0) == (b.least < 0);
}

/// Such as `x = 2 * y + 1`.
bool keep_linear(Evidence& evidence, const std::string& x, const std::string& y) {
  for (const std::string& multiple : {y, "2 * " + y, "3 * " + y}) {
    const std::optional<Number> rest = evidence.constant(fmt::format("{} - {}", x, multiple));
    if (!rest) continue;
    if (*rest == 0) return evidence.keep("{} = {}", x, multiple);
    return evidence.keep("{} = {} {} {}", x, multiple, *rest < 0 ? "-" : "+", spell_number(std::abs(*rest)));
  }
  return false;
}

void guess_about_one(Evidence& evidence, const Term& term) {
  const std::string& x = term.text;
  if (term.least < 0 && term.most > 0) evidence.keep("{} != 0", x);
  if (term.is_length) evidence.keep_constant(x + " % 2");
  if (term.is_whole && term.most > 3 && !evidence.keep("prime({})", x)) evidence.keep("power_of_two({})", x);
  if (term.scope == kWholeInput || !term.is_whole || keep_linear(evidence, x, "i")) return;
  for (const char* bound : {"i - 1", "i", "i + 1"})
    if (evidence.keep_if_met("{} <= {}", x, bound)) return;
  const std::string& size = evidence.format().scopes[term.scope].size_text;
  if (!evidence.keep_if_met("{} >= i", x) && evidence.bears_out(x + " <= " + size)) evidence.keep("{} != i", x);
}

void guess_order(Evidence& evidence, const Term& later, const Term& earlier) {
  const std::string& x = later.text;
  const std::string& y = earlier.text;
  if (later.scope == earlier.scope && are_alike(later, earlier)) {
    if (!evidence.keep("2 * {} < {}", x, y)) evidence.keep("2 * {} <= {}", x, y);
    if (!evidence.keep("{} > 2 * {}", x, y)) evidence.keep("{} >= 2 * {}", x, y);
  }
  const bool has_upper_bound = evidence.keep_if_met("2 * {} <= {}", x, y) ||
                               evidence.keep_if_met("{} <= {} - 2", x, y) || evidence.keep("{} < {}", x, y) ||
                               evidence.keep("{} <= {}", x, y);
  const bool has_lower_bound =
      evidence.keep_if_met("{} >= 2 * {}", x, y) || evidence.keep("{} > {}", x, y) || evidence.keep("{} >= {}", x, y);
  if (has_upper_bound && later.least < 0) evidence.keep("{} >= -{}", x, y);
  if (has_upper_bound || has_lower_bound || later.is_length || earlier.is_length) return;
  // Numbers of different kinds differ by chance, which is not worth saying.
  const bool could_meet =
      later.scope == earlier.scope
          ? are_alike(later, earlier) || evidence.would_meet(earlier.variable, later.variable)
          : later.least >= 0 && later.least <= 1 && evidence.would_meet(later.variable, earlier.variable);
  if (could_meet) evidence.keep("{} != {}", x, y);
}

void guess_rarer_bounds(Evidence& evidence, const Term& bounded, const Term& other) {
  const std::string& x = bounded.text;
  const std::string& y = other.text;
  if (!bounded.is_whole || !other.is_whole || other.least < 0) return;
  evidence.keep_if_met("{} >= {} - 1", x, y);
  for (const char* bound :
       {"{0} + 1", "2 * {0}", "3 * {0}", "{0} * ({0} - 1) / 2", "{0} * ({0} + 1) / 2", "{0} * ({0} - 1)", "{0} * {0}",
        "2 ^ {0} - 1", "2 ^ {0}", "factorial({0} - 1)", "factorial({0})"})
    if (evidence.keep_if_met("{} <= {}", x, fmt::format(fmt::runtime(bound), y))) break;
  if (other.least > 0 && other.most > 2) evidence.keep("{} % {} = 0", x, y);
}

void guess_about_neighbours(Evidence& evidence, const Term& later, const Term& earlier) {
  const std::string& x = later.text;
  const std::string& y = earlier.text;
  if (later.scope != kWholeInput && !evidence.keep("{} = previous({})", y, x) &&
      !evidence.keep("{} > previous({})", y, x))
    evidence.keep("{} >= previous({})", y, x);
  if (!later.is_whole || !earlier.is_whole) return;
  if (!later.is_length && !earlier.is_length) evidence.keep("gcd({}, {}) = 1", y, x);
  if (later.most * earlier.most > kLargestInt)
    evidence.keep("{} * {} <= {}", y, x, spell_number(std::max({later.most, earlier.most, kLargestInt})));
  evidence.keep_if_met("{} + {} <= {}", y, x, spell_number(std::max(later.most, earlier.most)));
}

/// `a` and `b` are in one scope, and `c` in that or one around it.
void guess_about_three(Evidence& evidence, const Term& a, const Term& b, const Term& c) {
  const std::string sum = a.text + " + " + b.text;
  const std::string product = a.text + " * " + b.text;
  if (evidence.keep("{} = {}", sum, c.text) || evidence.keep("{} = {}", product, c.text)) return;
  if (a.least < 0 || b.least < 0) return;
  if (!evidence.keep_if_met("{} <= {}", sum, c.text)) evidence.keep_if_met("{} <= {} + 1", sum, c.text);
  if (c.scope == a.scope && !evidence.keep_if_met("{} <= {} - 1", c.text, product))
    evidence.keep_if_met("{} <= {}", c.text, product);
}

void guess_triangle(Evidence& evidence, const std::string& a, const std::string& b, const std::string& c) {
  for (const char* sign : {">", ">="}) {
    const Strings claims{fmt::format("{} + {} {} {}", a, b, sign, c), fmt::format("{} + {} {} {}", a, c, sign, b),
                         fmt::format("{} + {} {} {}", b, c, sign, a)};
    if (!std::ranges::all_of(claims, [&](const std::string& claim) { return evidence.bears_out(claim); })) continue;
    for (const std::string& claim : claims) evidence.keep("{}", claim);
    return;
  }
}

/// Of values that follow one another in a scope.
void guess_about_runs(Evidence& evidence, const std::vector<Term>& terms) {
  for (size_t first = 0; first < terms.size(); ++first) {
    Strings run{terms[first].text};
    for (size_t next = first + 1; next < terms.size() && terms[next].scope == terms[first].scope; ++next) {
      run.push_back(terms[next].text);
      evidence.keep_constant(join(run, " + "));
      if (run.size() == 2 && terms[first].least == 0 && terms[next].least == 0)
        evidence.keep("{} > 0", join(run, " + "));
      if (run.size() == 3 && terms[first].least > 0) guess_triangle(evidence, run[0], run[1], run[2]);
      if (run.size() == 3 && std::max(terms[first].most, terms[next].most) > 31)
        for (const char* order : {"date({0}, {1}, {2})", "date({2}, {1}, {0})", "date({2}, {0}, {1})"})
          evidence.keep("{}", fmt::format(fmt::runtime(order), run[0], run[1], run[2]));
      if (run.size() == 4 && are_alike(terms[first], terms[first + 2]) && are_alike(terms[first + 1], terms[next]))
        evidence.keep("({} != {}) + ({} != {}) > 0", run[0], run[2], run[1], run[3]);
    }
  }
}

void guess_about_triples(Evidence& evidence, const std::vector<Term>& terms) {
  for (auto a = terms.begin(); a != terms.end(); ++a)
    for (auto b = a + 1; b != terms.end(); ++b)
      for (auto c = terms.begin(); c != terms.end(); ++c)
        if (c != a && c != b && a->scope == b->scope && evidence.format().encloses(c->scope, a->scope))
          guess_about_three(evidence, *a, *b, *c);
}

}  // namespace

std::vector<Term> terms_of(const Format& format) {
  std::vector<Term> terms;
  for (VariableId id = 0; id < format.variables.size(); ++id) {
    const Variable& variable = format.variables[id];
    const Domain& domain = variable.domain;
    if (domain.least == domain.most) continue;
    terms.push_back({.text = variable.is_word() ? "len(" + variable.name + ")" : variable.name,
                     .variable = id,
                     .scope = variable.scope,
                     .least = domain.least,
                     .most = domain.most,
                     .is_whole = domain.most_decimals == 0,
                     .is_length = variable.is_word()});
  }
  return terms;
}

void guess_relations(Evidence& evidence) {
  const std::vector<Term> terms = terms_of(evidence.format());
  for (auto term = terms.begin(); term != terms.end(); ++term) {
    std::vector<Term> earlier{terms.begin(), term};
    std::erase_if(earlier, [&](const Term& other) { return !go_together(evidence.format(), *term, other); });
    const auto decides_it = [&](const Term& other) { return keep_linear(evidence, term->text, other.text); };
    if (std::ranges::any_of(earlier, decides_it)) continue;
    if (term->scope != kWholeInput) evidence.keep("{0} = previous({0})", term->text);
    for (const Term& other : earlier) guess_order(evidence, *term, other);
    guess_about_one(evidence, *term);
    for (const Term& other : earlier) {
      guess_rarer_bounds(evidence, *term, other);
      if (other.scope == term->scope) guess_rarer_bounds(evidence, other, *term);
      if (other.scope == term->scope) guess_about_neighbours(evidence, *term, other);
      if (!term->is_length && term->most > 99) evidence.keep("len({}) = {}", term->text, other.text);
    }
  }
  guess_about_runs(evidence, terms);
  guess_about_triples(evidence, terms);
}

}  // namespace judge::inputs
