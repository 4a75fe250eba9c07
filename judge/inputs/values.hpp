// One input, as the values of its format's variables.
#pragma once

#include <ranges>

#include "judge/inputs/functions.hpp"

namespace judge::inputs {

/// A member of a scope. The members are counted through the whole input, in the order in which it has them.
struct Place {
  ScopeId scope = kWholeInput;
  size_t index = 0;
};

using Indices = std::ranges::iota_view<size_t, size_t>;

class Values {
 public:
  /// A variable's values, one for each member of its scope, or fewer while the input is being read or made.
  struct Column {
    Numbers numbers;
    Strings words;  ///< Only of a word variable.
  };

  /// The format must outlive it.
  explicit Values(const Format& format);

  [[nodiscard]] const Format& format() const { return *format_; }
  [[nodiscard]] const Column& operator[](VariableId variable) const { return columns_[variable]; }
  [[nodiscard]] std::string token(VariableId variable, size_t index) const;

  /// `index` may be one past the last.
  void set(VariableId variable, size_t index, Number number);
  void set(VariableId variable, size_t index, std::string_view token);

  /// Gives the new member's place.
  Place add_member(ScopeId scope, Place within);
  /// Adds that many members, unless a list that shares the scope has done so.
  Indices open(ScopeId scope, Place within, size_t count);

  /// The member of an enclosing scope that a place lies in.
  [[nodiscard]] Place around(Place place, ScopeId scope) const;
  /// The innermost member that holds both the place and members of that scope.
  [[nodiscard]] Place shared_with(Place place, ScopeId scope) const;
  /// The members of a scope that lie within a place of an enclosing one.
  [[nodiscard]] Indices members(ScopeId scope, Place within = {}) const;
  /// Counts from 0 within the list or the repeat.
  [[nodiscard]] size_t position(Place place) const;
  /// Whether it has members there that are not even counted yet.
  [[nodiscard]] bool awaits(ScopeId scope, Place within) const;

  bool is_being_made = false;

 private:
  const Format* format_;
  std::vector<Column> columns_;
  std::vector<std::vector<uint32_t>> owners_;  ///< For each member of each scope, the parent's member that it lies in.
  std::vector<size_t> opened_;                 ///< For each scope, in how many of the parent's members it has begun.
};

}  // namespace judge::inputs
