#include "judge/inputs/values.hpp"

namespace judge::inputs {

Values::Values(const Format& format)
    : format_{&format},
      columns_(format.variables.size()),
      owners_(format.scopes.size()),
      opened_(format.scopes.size()) {
  owners_[kWholeInput] = {0};
}

std::string Values::token(VariableId variable, size_t index) const {
  const Variable& about = format_->variables[variable];
  return about.is_word() ? columns_[variable].words[index] : about.domain.spell(columns_[variable].numbers[index]);
}

void Values::set(VariableId variable, size_t index, Number number) {
  Numbers& numbers = columns_[variable].numbers;
  if (index == numbers.size()) numbers.emplace_back();
  numbers[index] = number;
}

void Values::set(VariableId variable, size_t index, std::string_view token) {
  if (!format_->variables[variable].is_word()) {
    set(variable, index, plain_number(token).value_or(kUnknown));
    return;
  }
  set(variable, index, number_for_word(token));
  Strings& words = columns_[variable].words;
  if (index == words.size()) words.emplace_back();
  words[index] = token;
}

Place Values::add_member(ScopeId scope, Place within) {
  const size_t owner = around(within, format_->scopes[scope].parent).index;
  owners_[scope].push_back(static_cast<uint32_t>(owner));
  opened_[scope] = owner + 1;
  return {.scope = scope, .index = owners_[scope].size() - 1};
}

Indices Values::open(ScopeId scope, Place within, size_t count) {
  if (within.index >= opened_[scope]) {
    owners_[scope].resize(owners_[scope].size() + count, static_cast<uint32_t>(within.index));
    opened_[scope] = within.index + 1;
  }
  return members(scope, within);
}

Place Values::around(Place place, ScopeId scope) const {
  while (place.scope > scope)
    place = {.scope = format_->scopes[place.scope].parent, .index = owners_[place.scope][place.index]};
  return place;
}

Place Values::shared_with(Place place, ScopeId scope) const {
  while (!format_->encloses(place.scope, scope)) place = around(place, format_->scopes[place.scope].parent);
  return place;
}

Indices Values::members(ScopeId scope, Place within) const {
  if (scope == within.scope) return {within.index, within.index + 1};
  const Indices parents = members(format_->scopes[scope].parent, within);
  const std::vector<uint32_t>& owners = owners_[scope];
  const auto first_in = [&](size_t parent) {
    return static_cast<size_t>(std::ranges::lower_bound(owners, parent) - owners.begin());
  };
  return {first_in(*parents.begin()), first_in(*parents.end())};
}

size_t Values::position(Place place) const {
  return place.index - *members(place.scope, around(place, format_->scopes[place.scope].parent)).begin();
}

bool Values::awaits(ScopeId scope, Place within) const {
  return is_being_made && *members(format_->scopes[scope].parent, within).end() > opened_[scope];
}

}  // namespace judge::inputs
