#include "judge/inputs/smaller.hpp"

#include <set>

#include "judge/inputs/cut.hpp"
#include "judge/inputs/input_text.hpp"

namespace judge::inputs {
namespace {

/// Nearly all, then halves, quarters and so on, each from the end. Of a long list, only the larger ones.
std::vector<Stretch> stretches_of(size_t members) {
  constexpr size_t kMost = 150;
  std::vector<Stretch> stretches;
  if (members > 2) stretches = {{.start = 1, .length = members - 1}, {.start = 0, .length = members - 1}};
  std::vector<size_t> lengths;
  for (size_t length = members / 2; length > 3; length /= 2) lengths.push_back(length);
  append(lengths, {3, 2, 1});
  for (const size_t length : lengths)
    for (size_t end = members; end >= length && stretches.size() < kMost; end -= length == 2 ? 1 : length)
      stretches.push_back({.start = end - length, .length = length});
  return stretches;
}

/// The nearest to zero first.
Numbers simpler_than(Number number, const Domain& domain) {
  const Number sign = number < 0 ? -1 : 1;
  const Number magnitude = std::pow(10.0L, std::floor(std::log10(std::max<Number>(std::abs(number), 1))));
  Numbers simpler{domain.simplest(),
                  domain.simplest() + (sign * domain.step),
                  std::trunc(number / 10),
                  sign * (magnitude - 1),
                  sign * magnitude,
                  std::trunc(number / 2),
                  std::trunc(number / magnitude) * magnitude,
                  std::trunc(number),
                  -number};
  if (domain.most_decimals > 0) simpler.push_back(std::round(number * 10) / 10);
  if (std::abs(number) <= 100) simpler.push_back(number - (sign * domain.step));
  return simpler;
}

class SmallerInputs {
 public:
  SmallerInputs(const Values& values, const OnVariant& take) : values_{values}, format_{values.format()}, take_{take} {
    for (VariableId id = 0; id < format_.variables.size(); ++id)
      if (!format_.variables[id].is_word() && !format_.is_count(id) && format_.variables[id].domain.choices.empty())
        numbers_.push_back(id);
  }

  bool offer() {
    const auto all = std::views::iota(VariableId{0}, format_.variables.size());
    const auto any = [&](const auto& ids, auto step) {
      return std::ranges::any_of(ids, [&](size_t id) { return (this->*step)(id); });
    };
    return any(all, &SmallerInputs::lower_count) ||
           any(std::views::iota(ScopeId{1}, format_.scopes.size()), &SmallerInputs::cut_open_scope) ||
           any(all, &SmallerInputs::shorten_words) || lower_together(numbers_) ||
           std::ranges::any_of(numbers_, [&](VariableId id) { return lower_together({id}); }) || lower_equal_values() ||
           any(numbers_, &SmallerInputs::lower_each);
  }

 private:
  bool lower_count(VariableId id) {
    std::vector<Renumbering> ways{Renumbering::None};
    if (format_.variables[id].is_word()) return false;
    if (!indices_into(format_, id).empty())
      append(ways, {Renumbering::Drop, Renumbering::Merge});
    else if (!format_.is_count(id))
      return false;
    const Numbers& counts = values_[id].numbers;
    for (size_t index = 0; index < counts.size(); ++index)
      for (const Stretch gone : stretches_of(static_cast<size_t>(std::max<Number>(counts[index], 0))))
        for (const Renumbering way : ways) {
          const bool stays_in_range =
              counts[index] - static_cast<Number>(gone.length) >= format_.variables[id].domain.least;
          if (stays_in_range && take_(with_count_lowered(values_, id, index, gone, way))) return true;
        }
    return false;
  }

  bool cut_open_scope(ScopeId scope) {
    if (format_.scopes[scope].size || format_.scopes[scope].is_branch) return false;
    const ScopeId parent = format_.scopes[scope].parent;
    for (const size_t owner : values_.members(parent)) {
      const Indices members = values_.members(scope, {.scope = parent, .index = owner});
      for (const Stretch gone : stretches_of(members.size())) {
        const size_t start = *members.begin() + gone.start;
        const auto is_gone = [&](Place at) {
          return at.scope == scope && at.index >= start && at.index < start + gone.length;
        };
        if (gone.length < members.size() && take_(text_of(values_, is_gone))) return true;
      }
    }
    return false;
  }

  bool shorten_words(VariableId id) {
    const Strings& words = values_[id].words;
    for (size_t index = 0; index < words.size(); ++index)
      for (const Stretch gone : stretches_of(words[index].size())) {
        const std::string shorter = std::string{words[index]}.erase(gone.start, gone.length);
        if (shorter.empty() || !format_.variables[id].domain.allows(shorter)) continue;
        Values changed = values_;
        changed.set(id, index, shorter);
        if (take_(text_of(changed))) return true;
      }
    return false;
  }

  bool offer_changed(const std::vector<VariableId>& ids, const auto& change) {
    Values changed = values_;
    for (const VariableId id : ids)
      for (size_t index = 0; index < values_[id].numbers.size(); ++index)
        changed.set(id, index, change(values_[id].numbers[index]));
    return take_(text_of(changed));
  }

  [[nodiscard]] Numbers distinct_values(const std::vector<VariableId>& ids) const {
    std::set<Number> distinct;
    for (const VariableId id : ids) distinct.insert(values_[id].numbers.begin(), values_[id].numbers.end());
    return {distinct.begin(), distinct.end()};
  }

  /// In ways that keep their order, their differences or their ratios.
  bool lower_together(const std::vector<VariableId>& ids) {
    const Numbers distinct = distinct_values(ids);
    if (distinct.empty()) return false;
    Number base = 0;
    for (const VariableId id : ids) base = std::max(base, format_.variables[id].domain.least);
    const auto rank = [&](Number number) {
      return static_cast<Number>(std::ranges::lower_bound(distinct, number) - distinct.begin());
    };
    if (offer_changed(ids, [&](Number number) { return base + rank(number); }) ||
        offer_changed(ids, [&](Number number) { return base + number - distinct.front(); }))
      return true;
    return std::ranges::any_of(Numbers{1000, 10, 2}, [&](Number divisor) {
      return offer_changed(
          ids, [&](Number number) { return std::abs(number) < divisor ? number : std::trunc(number / divisor); });
    });
  }

  /// Wherever it stands.
  bool lower_equal_values() {
    for (const Number value : distinct_values(numbers_))
      for (const Number simpler : simpler_than(value, {.least = 1, .most = 1}))
        if (offer_changed(numbers_, [&](Number number) { return number == value ? simpler : number; })) return true;
    return false;
  }

  bool lower_each(VariableId id) {
    for (size_t index = 0; index < values_[id].numbers.size(); ++index)
      for (const Number simpler : simpler_than(values_[id].numbers[index], format_.variables[id].domain)) {
        Values changed = values_;
        changed.set(id, index, simpler);
        if (take_(text_of(changed))) return true;
      }
    return false;
  }

  const Values& values_;
  const Format& format_;
  const OnVariant& take_;
  std::vector<VariableId> numbers_;  ///< Those that can be lowered with no other change.
};

}  // namespace

bool offer_smaller(const Values& values, const OnVariant& take) { return SmallerInputs{values, take}.offer(); }

}  // namespace judge::inputs
