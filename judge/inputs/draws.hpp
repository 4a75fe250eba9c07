// Random values, of the kinds that find mistakes: small ones that collide, and large ones that overflow.
#pragma once

#include <random>

#include "judge/inputs/format.hpp"

namespace judge::inputs {

/// The standard distributions differ between libraries, and a seed must give the same input everywhere.
class Dice {
 public:
  explicit Dice(int64_t seed) : engine_{static_cast<uint64_t>(seed)} {}

  size_t below(size_t count) { return engine_() % count; }
  bool percent(size_t chance) { return below(100) < chance; }
  /// A whole number from `least` to `most`.
  Number between(Number least, Number most) {
    return least + std::floor(std::ldexp(static_cast<Number>(engine_()), -64) * (most - least + 1));
  }
  auto one_of(const auto& choices) {
    return *std::next(std::begin(choices), static_cast<long>(below(std::size(choices))));
  }

 private:
  std::mt19937_64 engine_;
};

struct Interval {
  Number least = 0, most = 0;
};

enum class Spread : uint8_t { Narrow, Medium, AnyMagnitude, Even, Extreme };

/// How the values of one variable are drawn in one input.
class Style {
 public:
  /// `usual` is the spread that most variables of the input have.
  Style(const Domain& domain, Spread usual, int64_t size, Dice& dice);

  /// `misses` says how many draws have broken a fact here. The more, the further it looks.
  [[nodiscard]] std::optional<Number> number(Interval allowed, size_t misses, Dice& dice) const;
  [[nodiscard]] std::optional<std::string> word(Interval lengths, size_t misses, Dice& dice) const;
  /// A word that differs from `model` by a letter or so.
  [[nodiscard]] std::string word_like(std::string model, Dice& dice) const;
  [[nodiscard]] std::string choice(size_t misses, Dice& dice) const;

 private:
  [[nodiscard]] Number whole_number(Interval allowed, Number origin, Number width, Dice& dice) const;

  const Domain* domain_;
  Spread spread_;
  Number width_;
  int decimals_;
  std::vector<size_t> favourites_;  ///< Among the letters or the choices, each as often as it is liked.
};

Spread usual_spread(int64_t size, Dice& dice);

}  // namespace judge::inputs
