// Between the text of an input and its values.
#pragma once

#include <functional>
#include <stdexcept>

#include "judge/inputs/values.hpp"

namespace judge::inputs {

using Tokens = std::vector<std::string_view>;

Tokens tokens_of(std::string_view line);
/// Takes the first line off a text.
std::string_view take_line(std::string_view& text);

/// Says where a text departs from a format.
struct Misfit : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using OnToken = std::function<void(VariableId, std::string_view)>;

/// Throws a Misfit unless the text has the layout, with each value in its domain. The facts are not checked. The amount
/// of space between values does not matter, nor do blank lines at the end.
Values read_values(const Format& format, std::string_view text, const OnToken& on_token = {});

/// How a text departs from the format, its facts included, if it does.
std::optional<std::string> misfit_of(const Format& format, std::string_view text);

/// Whether to leave a member out, with all that it holds.
using IsLeftOut = std::function<bool(Place)>;

std::string text_of(const Values& values, const IsLeftOut& is_left_out = {});

}  // namespace judge::inputs
