#include "judge/inputs/cut.hpp"

#include "judge/inputs/evaluate.hpp"
#include "judge/inputs/input_text.hpp"

namespace judge::inputs {
namespace {

class Cut {
 public:
  Cut(Values values, VariableId count, size_t index, Stretch gone)
      : values_{std::move(values)},
        format_{values_.format()},
        count_{count},
        at_{format_.variables[count].scope, index},
        gone_{gone} {
    for (ScopeId scope = 0; scope < format_.scopes.size(); ++scope)
      is_left_out_.emplace_back(values_.members(scope).size());
    values_.set(count, index, values_[count].numbers[index] - static_cast<Number>(gone.length));
  }

  void renumber(Renumbering renumbering) {
    const std::vector<VariableId> indices = indices_into(format_, count_);
    const bool start_at_zero =
        std::ranges::any_of(indices, [&](VariableId id) { return format_.variables[id].domain.least == 0; });
    const Number first = start_at_zero ? 0 : 1;
    const Number first_gone = first + static_cast<Number>(gone_.start);
    for (const VariableId id : indices) {
      const ScopeId scope = format_.variables[id].scope;
      for (const size_t index : values_.members(scope, at_)) {
        const Number old = values_[id].numbers[index];
        if (old < first_gone) continue;
        const bool is_gone = old < first_gone + static_cast<Number>(gone_.length);
        values_.set(id, index, is_gone ? std::max(first, first_gone - 1) : old - static_cast<Number>(gone_.length));
        if (is_gone && renumbering == Renumbering::Drop && scope != at_.scope) is_left_out_[scope][index] = true;
      }
    }
    if (renumbering == Renumbering::Merge) leave_out_loops(indices);
  }

  std::string text() && {
    for (ScopeId scope = 1; scope < format_.scopes.size(); ++scope) {
      const ScopeId parent = format_.scopes[scope].parent;
      if (!format_.scopes[scope].size || !format_.encloses(at_.scope, parent)) continue;
      for (const size_t index : values_.members(parent, at_)) fit_to_size(scope, {.scope = parent, .index = index});
    }
    for (const auto& [word, length] : format_.lengths_given_by(count_)) fit_to_length(word, *length);
    return text_of(values_, [&](Place place) { return is_left_out_[place.scope][place.index]; });
  }

 private:
  void leave_out_loops(const std::vector<VariableId>& indices) {
    for (const VariableId id : indices) {
      const ScopeId scope = format_.variables[id].scope;
      if (scope == at_.scope || !contains(indices, id + 1) || format_.variables[id + 1].scope != scope) continue;
      for (const size_t index : values_.members(scope, at_))
        if (values_[id].numbers[index] == values_[id + 1].numbers[index]) is_left_out_[scope][index] = true;
    }
  }

  /// Leaves out the members that are too many. If there are too few, their own count is lowered.
  void fit_to_size(ScopeId scope, Place within) {
    std::vector<size_t> kept;
    for (const size_t index : values_.members(scope, within))
      if (!is_left_out_[scope][index]) kept.push_back(index);
    const size_t wanted = size_of(scope, values_, within).value_or(kept.size());
    const Expression& size = *format_.scopes[scope].size;
    if (kept.size() < wanted && size.kind == Expression::Kind::Variable)
      values_.set(size.variable, values_.around(within, size.scope).index, static_cast<Number>(kept.size()));
    for (size_t i = wanted; i < kept.size(); ++i)
      is_left_out_[scope][kept[std::min(gone_.start, wanted) + i - wanted]] = true;
  }

  void fit_to_length(VariableId word, const Expression& length) {
    const ScopeId scope = format_.variables[word].scope;
    if (!format_.encloses(at_.scope, scope) || !format_.encloses(length.scope, scope)) return;
    for (const size_t index : values_.members(scope, at_)) {
      std::string letters = values_[word].words[index];
      const Number wanted = evaluate(length, values_, {.scope = scope, .index = index});
      if (std::isnan(wanted) || wanted < 1 || wanted >= static_cast<Number>(letters.size())) continue;
      const auto size = static_cast<size_t>(wanted);
      values_.set(word, index, letters.erase(std::min(gone_.start, size), letters.size() - size));
    }
  }

  Values values_;
  const Format& format_;
  VariableId count_;
  Place at_;
  Stretch gone_;
  std::vector<std::vector<bool>> is_left_out_;  ///< By scope and member.
};

}  // namespace

std::vector<VariableId> indices_into(const Format& format, VariableId count) {
  std::vector<VariableId> indices;
  for (const Fact& fact : format.facts) {
    const Expression& claim = fact.claim;
    if (claim.kind != Expression::Kind::Less && claim.kind != Expression::Kind::AtMost) continue;
    const Expression& bounded = claim.operands[0];
    if (bounded.kind == Expression::Kind::Variable && !bounded.is_word && claim.operands[1].mentions(count) &&
        format.encloses(format.variables[count].scope, bounded.scope) && !format.is_count(bounded.variable) &&
        !contains(indices, bounded.variable))
      indices.push_back(bounded.variable);
  }
  // In `l <= r <= n`, only `r` is bounded by `n` itself.
  for (const Fact& fact : format.facts) {
    const Expression& claim = fact.claim;
    if (claim.kind != Expression::Kind::Greater && claim.kind != Expression::Kind::AtLeast) continue;
    const Expression& upper = claim.operands[0];
    const Expression& lower = claim.operands[1];
    if (upper.kind == Expression::Kind::Variable && lower.kind == Expression::Kind::Variable &&
        upper.scope == lower.scope && contains(indices, upper.variable) && !contains(indices, lower.variable))
      indices.push_back(lower.variable);
  }
  return indices;
}

std::string with_count_lowered(Values values, VariableId count, size_t index, Stretch gone, Renumbering renumbering) {
  Cut cut{std::move(values), count, index, gone};
  if (renumbering != Renumbering::None) cut.renumber(renumbering);
  return std::move(cut).text();
}

}  // namespace judge::inputs
