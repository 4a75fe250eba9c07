// The functions that facts can use, such as `sum` and `connected`.
#pragma once

#include <span>

#include "judge/inputs/format.hpp"

namespace judge::inputs {

using Numbers = std::vector<Number>;

/// What a function is called with, each kind in the order of the call.
struct Arguments {
  Numbers numbers;
  Strings words;
  std::vector<Numbers> lists;  ///< Or the rows of a grid.
  bool is_whole = true;        ///< While an input is being made, the lists may only have begun.
  size_t length = SIZE_MAX;    ///< Of the last list, once it is whole.
};

struct Function {
  std::string_view name;
  /// A letter for each argument: `n` for a number, `w` for a word, `l` for a list, `g` for a grid.
  std::string_view takes;
  /// 1 or 0, if it says yes or no.
  Number (*compute)(const Arguments&);
  /// The start of a list can show that the answer is no. Other functions are only asked about whole lists.
  bool refutes_early = false;
  /// Its lists are of the same length, and are read side by side.
  bool pairs_lists = true;

  [[nodiscard]] bool takes_many() const { return takes.find_first_of("lg") != std::string_view::npos; }
};

std::span<const Function> value_functions();
std::span<const Function> list_functions();
std::span<const Function> graph_functions();
std::span<const Function> geometry_functions();

inline bool is_length(const Expression& expression) {
  return expression.function && expression.function->name == "len";
}

}  // namespace judge::inputs
