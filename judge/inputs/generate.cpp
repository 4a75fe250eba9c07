// Values are drawn in the order of the layout. Each is drawn again while it breaks a fact, and after too many misses
// the input starts over. Facts that are linear in the value give its bounds beforehand, so that `a + b = 180` needs no
// luck.
#include "judge/inputs/generate.hpp"

#include "judge/inputs/draws.hpp"
#include "judge/inputs/evaluate.hpp"

namespace judge::inputs {
namespace {

class InputMaker {
 public:
  InputMaker(const Format& format, int64_t seed, int64_t size)
      : format_{format}, values_{format}, dice_{seed}, size_{size}, facts_ending_in_(format.variables.size()) {
    for (const Fact& fact : format.facts)
      for (VariableId id = format.variables.size(); id-- > 0;)
        if (fact.claim.mentions(id)) {
          facts_ending_in_[id].push_back(&fact);
          break;
        }
    for (VariableId id = 0; id < format.variables.size(); ++id) is_count_.push_back(format.is_count(id));
  }

  Generated make() && {
    constexpr int kMostStarts = 120;
    for (int start = 1; start <= kMostStarts && draws_ < kMostDraws; ++start) {
      start_over();
      const bool is_filled = fill(format_.layout, {});
      values_.is_being_made = false;
      if (is_filled && !broken_fact(values_)) return {.values = std::move(values_), .draws = draws_};
      if (start % 4 == 0 && size_ > 4) size_ = size_ * 2 / 3;
    }
    return {.draws = draws_};
  }

 private:
  static constexpr int64_t kMostDraws = 6000;

  void start_over() {
    constexpr size_t kMostMembers = 3000;
    values_ = Values{format_};
    values_.is_being_made = true;
    room_ = kMostMembers;
    reuse_percent_ = dice_.one_of(std::array<size_t, 4>{0, 0, 15, 40});
    const Spread usual = usual_spread(size_, dice_);
    styles_.clear();
    for (const Variable& variable : format_.variables) styles_.emplace_back(variable.domain, usual, size_, dice_);
  }

  /// How many more than the fewest. A scope that has lists of its own gets few members.
  Number extra_members(const auto& is_meant) {
    constexpr int64_t kMostCases = 3;
    const auto is_inner_and_free = [&](const Scope& scope) {
      if (!is_meant(scope.parent) || scope.parent == kWholeInput) return false;
      return !scope.size || scope.size->scope == scope.parent;
    };
    const auto most = static_cast<Number>(
        std::ranges::any_of(format_.scopes, is_inner_and_free) ? std::min(size_ - 1, kMostCases) : size_);
    return dice_.between(dice_.percent(50) ? std::floor(most / 2) : 0, most);
  }

  std::optional<Indices> open(ScopeId scope, Place within) {
    std::optional<size_t> count;
    if (format_.scopes[scope].size)
      count = size_of(scope, values_, within);
    else
      count = fewest_members(scope) + static_cast<size_t>(extra_members([&](ScopeId id) { return id == scope; }));
    if (!count || *count > room_) return {};
    room_ -= *count;
    return values_.open(scope, within, *count);
  }

  /// By a fact like `size(a) >= 5`. Never none, since tests differ in how they write an empty list that nothing counts.
  [[nodiscard]] size_t fewest_members(ScopeId scope) const {
    for (const Fact& fact : format_.facts) {
      if (fact.claim.kind != Expression::Kind::AtLeast) continue;
      const Expression& size = fact.claim.operands[0];
      const Number least = fact.claim.operands[1].number;
      if (size.function && size.function->name == "size" && size.operands[0].scope == scope && least > 0)
        return static_cast<size_t>(std::min<Number>(least, INT32_MAX));
    }
    return 1;
  }

  bool fill(const std::vector<Part>& parts, Place at) {
    return std::ranges::all_of(parts, [&](const Part& part) {
      if (!part.is_repeat()) return fill_line(part, at);
      const auto rounds = open(part.rounds, at);
      return rounds && std::ranges::all_of(*rounds, [&](size_t index) {
               return fill(part.body, {.scope = part.rounds, .index = index});
             });
    });
  }

  /// A fact about a pair, such as an edge, may leave no second value for the first. Then both are drawn again.
  bool fill_line(const Part& line, Place at) {
    constexpr int kMostTries = 6;
    const bool has_lists = std::ranges::any_of(line.fields, &Field::is_list);
    for (int tries = 1; !fill_fields(line.fields, at); ++tries) {
      if (has_lists || line.fields.size() < 2 || tries == kMostTries) return false;
      for (const Field& field : line.fields)
        if (at.index < values_[field.variable].numbers.size()) values_.set(field.variable, at.index, kUnknown);
    }
    for (const Branch& branch : line.branches)
      if (branch.keyword == values_.token(line.fields.front().variable, at.index))
        return fill_fields(branch.fields, values_.add_member(branch.scope, at));
    return true;
  }

  bool fill_fields(const std::vector<Field>& fields, Place at) {
    return std::ranges::all_of(fields, [&](const Field& field) {
      if (!field.is_list) return draw(field.variable, at);
      const ScopeId scope = format_.variables[field.variable].scope;
      const auto members = open(scope, at);
      return members && std::ranges::all_of(*members, [&](size_t index) {
               return draw(field.variable, {.scope = scope, .index = index});
             });
    });
  }

  bool draw(VariableId id, Place at) {
    const Domain& domain = format_.variables[id].domain;
    const Interval allowed = domain.choices.empty() ? bounds_of(id, at) : Interval{};
    const size_t most_misses = 24 + (3 * values_.position(at));
    // A fact about a list takes longer to check as the list grows.
    const auto cost = 1 + static_cast<int64_t>(values_.position(at) * facts_ending_in_[id].size() / 24);
    for (size_t misses = 0; misses < most_misses && draws_ < kMostDraws; ++misses) {
      draws_ += cost;
      if (!set_to_something(id, at, allowed, misses)) return false;
      if (std::ranges::all_of(facts_ending_in_[id], [&](const Fact* fact) { return holds(*fact, values_, at); }))
        return true;
    }
    return false;
  }

  /// Returns false if the bounds leave nothing.
  bool set_to_something(VariableId id, Place at, Interval allowed, size_t misses) {
    const Variable& variable = format_.variables[id];
    const Style& style = styles_[id];
    if (const Strings& choices = variable.domain.choices; !choices.empty()) {
      const size_t smallest_few = std::min(choices.size(), static_cast<size_t>(size_) + misses + 1);
      values_.set(id, at.index, is_count_[id] ? choices[dice_.below(smallest_few)] : style.choice(misses, dice_));
      return true;
    }
    const bool reuses = !is_count_[id] && dice_.percent(misses > 4 ? 40 : reuse_percent_);
    if (const auto token = reuses ? token_like_earlier(id, at) : std::nullopt;
        token && variable.domain.allows(*token)) {
      values_.set(id, at.index, *token);
      return true;
    }
    if (variable.is_word()) {
      const auto word = style.word(allowed, misses, dice_);
      if (word) values_.set(id, at.index, *word);
      return word.has_value();
    }
    if (is_count_[id]) allowed = window_for_count(id, allowed, misses);
    const auto number = style.number(allowed, misses, dice_);
    if (number) values_.set(id, at.index, *number);
    return number.has_value();
  }

  /// It has one allowed number, which is not far above the least.
  Interval window_for_count(VariableId id, Interval allowed, size_t misses) {
    const Number step = format_.variables[id].domain.step;
    const auto is_counted = [&](ScopeId scope) {
      return format_.scopes[scope].size && format_.scopes[scope].size->mentions(id);
    };
    const Number extra = extra_members(is_counted) + dice_.between(0, std::floor(static_cast<Number>(misses) / 2));
    const Number least = std::max<Number>(allowed.least, 0) + (step * std::floor(extra / std::min<Number>(step, 2)));
    if (least + step - 1 > allowed.most) return allowed;
    return {.least = least, .most = least + step - 1};
  }

  std::optional<std::string> token_like_earlier(VariableId id, Place at) {
    const VariableId source = dice_.percent(50) ? id : dice_.below(format_.variables.size());
    const Variable& variable = format_.variables[id];
    const size_t known = source == id ? at.index : values_[source].numbers.size();
    if (known == 0 || format_.variables[source].is_word() != variable.is_word()) return {};
    const size_t index = dice_.below(known);
    if (variable.is_word()) return styles_[id].word_like(values_[source].words[index], dice_);
    return variable.domain.spell(values_[source].numbers[index] + dice_.one_of(std::array<Number, 5>{0, 0, 0, 1, -1}));
  }

  /// Of a number, or of the length of a word.
  Interval bounds_of(VariableId id, Place at) {
    const Domain& domain = format_.variables[id].domain;
    Interval allowed{.least = domain.least, .most = domain.most};
    for (const Fact* fact : facts_ending_in_[id]) {
      const Expression& claim = fact->claim;
      if (!claim.is_comparison() || claim.kind == Expression::Kind::Unequal || claim.operands[0].is_word) continue;
      for (const size_t index : values_.members(claim.scope, values_.shared_with(at, claim.scope)))
        narrow(allowed, claim, {.scope = claim.scope, .index = index}, id, at);
    }
    return allowed;
  }

  void narrow(Interval& allowed, const Expression& claim, Place of_claim, VariableId id, Place at) {
    constexpr size_t kFar = 1009;
    const Variable& variable = format_.variables[id];
    const auto difference_with = [&](size_t probe) {
      if (variable.is_word())
        values_.set(id, at.index, std::string(probe, ' '));
      else
        values_.set(id, at.index, static_cast<Number>(probe));
      return evaluate(claim.operands[0], values_, of_claim) - evaluate(claim.operands[1], values_, of_claim);
    };
    const Number at_one = difference_with(1);
    if (std::isnan(at_one)) return;
    const Number slope = difference_with(2) - at_one;
    const bool is_linear = std::abs(difference_with(kFar) - at_one - (slope * (kFar - 1))) < 1e-6L;
    if (slope == 0 || !is_linear) return;

    const Number root = 1 - (at_one / slope);
    const bool is_strict = claim.kind == Expression::Kind::Less || claim.kind == Expression::Kind::Greater;
    const Number margin = is_strict ? std::pow(10.0L, -variable.domain.most_decimals) / 2 : 0;
    const bool is_upper =
        (claim.kind == Expression::Kind::Less || claim.kind == Expression::Kind::AtMost) == (slope > 0);
    if (claim.kind == Expression::Kind::Equal || is_upper) allowed.most = std::min(allowed.most, root - margin);
    if (claim.kind == Expression::Kind::Equal || !is_upper) allowed.least = std::max(allowed.least, root + margin);
  }

  const Format& format_;
  Values values_;
  Dice dice_;
  int64_t size_;
  /// A fact is looked at when the last of its variables is drawn.
  std::vector<std::vector<const Fact*>> facts_ending_in_;
  std::vector<bool> is_count_;
  std::vector<Style> styles_;
  size_t room_ = 0;
  size_t reuse_percent_ = 0;
  int64_t draws_ = 0;
};

}  // namespace

Generated generate(const Format& format, int64_t seed, int64_t size) { return InputMaker{format, seed, size}.make(); }

}  // namespace judge::inputs
