#pragma once

#include <fmt/core.h>

#include <set>

#include "judge/inputs/values.hpp"

namespace judge::inputs {

/// Tries claims, as the notation writes them, on some tests, and keeps those that all of them bear out.
class Evidence {
 public:
  /// `refuted` are claims that other tests break. All three must outlive it.
  Evidence(const Format& format, const std::vector<Values>& tests, const std::set<std::string>& refuted)
      : format_{format}, tests_{tests}, refuted_{refuted} {}

  [[nodiscard]] const Format& format() const { return format_; }

  /// A claim that makes no sense for these variables does not hold.
  [[nodiscard]] bool bears_out(const std::string& claim) const;

  /// Each returns whether it kept the claim.
  template <class... Parts>
  bool keep(fmt::format_string<const Parts&...> claim, const Parts&... parts) {
    return keep_if(fmt::format(claim, parts...), Needs::Nothing);
  }
  /// For a bound that could well hold by chance. Authors like to test their bounds, so some test must meet it.
  template <class... Parts>
  bool keep_if_met(fmt::format_string<const Parts&...> claim, const Parts&... parts) {
    return keep_if(fmt::format(claim, parts...), Needs::Meeting);
  }

  /// Whether some value of `b` would be equal to its `a`, if they were paired by chance.
  [[nodiscard]] bool would_meet(VariableId a, VariableId b) const;

  /// The value that an expression has everywhere, if it has only one.
  [[nodiscard]] std::optional<Number> constant(const std::string& expression) const;
  /// Keeps `expression = value`, if there is such a value.
  bool keep_constant(const std::string& expression);

  std::vector<Fact> kept;

 private:
  enum class Needs : uint8_t { Nothing, Meeting };

  [[nodiscard]] std::optional<Expression> parsed(const std::string& text) const;
  [[nodiscard]] bool is_met(const Expression& bound) const;
  bool keep_if(const std::string& claim, Needs needs);

  const Format& format_;
  const std::vector<Values>& tests_;
  const std::set<std::string>& refuted_;
};

}  // namespace judge::inputs
