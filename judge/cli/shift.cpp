#include "judge/cli/shift.hpp"

#include "judge/model/errors.hpp"

namespace judge::cli {

Period shift_from(const Arguments& arguments) {
  constexpr std::chrono::days kLongestShift{3660};
  std::string text = arguments.value("shift").value_or("");
  if (text == "0") return {};
  if (text.starts_with('+')) text.erase(0, 1);
  const auto shift = parse_period(text);
  if (!shift || shift->length > kLongestShift)
    throw InputError{"--shift says how much later the dates are, up to ten years: like 26w or 364d, or 0 to keep them"};
  return *shift;
}

}  // namespace judge::cli
