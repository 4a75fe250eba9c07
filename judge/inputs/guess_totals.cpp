#include "judge/inputs/guesses.hpp"

namespace judge::inputs {
namespace {

void guess_against(Evidence& evidence, const std::string& a, const Term& other) {
  const std::string& x = other.text;
  // A sum is above a count by chance, and above a target by promise.
  if (!evidence.keep("sum({}) = {}", a, x) && !evidence.keep("sum({}) <= {}", a, x) &&
      !evidence.format().is_count(other.variable))
    evidence.keep("sum({}) >= {}", a, x);
  for (const char* which : {"first", "last", "min", "max"}) evidence.keep("{}({}) = {}", which, a, x);
  evidence.keep_if_met("min({}) <= {}", a, x);
  if (!evidence.format().is_count(other.variable) && !evidence.keep("pairs_adding_to({}, {}) = 1", a, x))
    evidence.keep("pairs_adding_to({}, {}) > 0", a, x);
  if (other.is_whole && other.least > 0) evidence.keep("sum({}) % {} = 0", a, x);
}

void guess_about_values(Evidence& evidence, const Term& list) {
  const std::string& a = list.text;
  for (const char* which : {"sum", "first", "last", "min", "max"})
    evidence.keep_constant(fmt::format("{}({})", which, a));
  if (list.least <= 0) evidence.keep("max({}) > 0", a);
  if (list.least <= 0)
    for (const char* end : {"first", "last"}) evidence.keep("{}({}) != 0", end, a);
  if (list.is_length) return;
  if (list.is_whole) evidence.keep("sum({}) % 2 = 0", a);
  if (list.is_whole && !evidence.keep("sum({}) <= {}", a, spell_number(list.most)))
    evidence.keep("sum({}) <= {}", a, spell_number(kLargestInt));
  if (list.is_whole) evidence.keep("(sum({0} % 2 = 0) = 1) + (sum({0} % 2 != 0) = 1) > 0", a);
  for (const char* claim : {"rotated({})", "peaked({})", "2 * most_times({0}) > size({0})"})
    evidence.keep("{}", fmt::format(fmt::runtime(claim), a));
  if (evidence.keep("loners({}) = 1", a)) evidence.keep("most_times({}) <= 2", a);
  // Otherwise "the largest" or "the commonest" would have two right answers.
  for (const char* which : {"single_max", "single_min", "single_mode"}) evidence.keep("{}({})", which, a);
}

/// For a list whose size nothing announces.
void guess_about_size(Evidence& evidence, const Variable& list, const std::vector<Term>& terms) {
  constexpr int kLargestLeastSize = 20;
  const std::string size = "size(" + list.name + ")";
  for (int least = kLargestLeastSize; least > 0; --least)
    if (evidence.keep("{} >= {}", size, least)) break;
  for (int most = 1; most <= kLargestLeastSize; ++most)
    if (evidence.keep("{} <= {}", size, most)) break;
  for (int record = kLargestLeastSize; record > 2; --record)  // Such as the three lines of each board.
    if (evidence.keep("{} % {} = 0", size, record)) break;
  evidence.keep_constant(size + " % 2");
  evidence.keep("{0} = previous({0})", size);
  evidence.keep("first({0}) = size({0})", size);
  evidence.keep("first(len({})) = {}", list.name, size);
  for (const Variable& other : evidence.format().variables)
    if (other.scope < list.scope) evidence.keep("{} = size({})", size, other.name);
  for (const Term& term : terms)
    if (term.scope != list.scope && !evidence.keep("{} < {}", term.text, size))
      evidence.keep("{} <= {}", term.text, size);
}

}  // namespace

void guess_totals(Evidence& evidence) {
  const Format& format = evidence.format();
  const std::vector<Term> terms = terms_of(format);
  std::set<ScopeId> seen{kWholeInput};
  for (const Variable& list : format.variables) {
    const Scope& scope = format.scopes[list.scope];
    if (seen.insert(list.scope).second && !scope.size && !scope.is_branch) guess_about_size(evidence, list, terms);
  }
  for (auto list = terms.begin(); list != terms.end(); ++list) {
    const Scope& scope = format.scopes[list->scope];
    if (list->scope == kWholeInput || scope.is_branch) continue;
    for (auto other = terms.begin(); other != terms.end(); ++other) {
      if (other->scope == scope.parent && !list->is_length) guess_against(evidence, list->text, *other);
      if (other < list && other->scope != kWholeInput && !evidence.keep("sum({}) = sum({})", other->text, list->text)) {
        evidence.keep_if_met("sum({}) <= sum({})", other->text, list->text);
        evidence.keep_if_met("sum({}) >= sum({})", other->text, list->text);
      }
    }
    guess_about_values(evidence, *list);
  }
}

}  // namespace judge::inputs
