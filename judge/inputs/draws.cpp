#include "judge/inputs/draws.hpp"

#include <array>

namespace judge::inputs {
namespace {

/// Random letters are never a palindrome, or a part said again and again. Problems are often about just those.
void give_pattern(std::string& word, Dice& dice) {
  if (dice.percent(15)) {
    std::reverse_copy(word.begin(), word.begin() + (std::ssize(word) / 2), word.end() - (std::ssize(word) / 2));
    if (is_letter(word.front()) && dice.percent(30)) word.front() = static_cast<char>(std::toupper(word.front()));
  } else if (dice.percent(10)) {
    const size_t period = 1 + dice.below(3);
    for (size_t i = period; i < word.size(); ++i) word[i] = word[i - period];
  }
}

}  // namespace

Spread usual_spread(int64_t size, Dice& dice) {
  if (dice.percent(size <= 3 ? 65 : 35)) return Spread::Narrow;
  return dice.one_of(std::array{Spread::Medium, Spread::AnyMagnitude, Spread::Even, Spread::Extreme});
}

Style::Style(const Domain& domain, Spread usual, int64_t size, Dice& dice)
    : domain_{&domain},
      spread_{dice.percent(80) ? usual : usual_spread(size, dice)},
      width_{dice.between(1, static_cast<Number>((2 * size) + 2))},
      decimals_{static_cast<int>(
          dice.between(0, dice.percent(70) ? std::min(1, domain.most_decimals) : domain.most_decimals))} {
  const size_t options = domain.choices.empty() ? domain.letters.size() : domain.choices.size();
  if (options == 0 || dice.percent(30)) return;
  constexpr size_t kFewOptions = 5;
  const size_t first = dice.percent(50) ? 0 : dice.below(options);
  for (size_t i = 0; i < (options <= kFewOptions ? options : 2 + dice.below(3)); ++i)
    favourites_.insert(favourites_.end(), dice.one_of(std::array<size_t, 4>{1, 2, 2, 10}), (first + i) % options);
}

Number Style::whole_number(Interval allowed, Number origin, Number width, Dice& dice) const {
  const auto near = [&](Number centre, Number reach) {
    return dice.between(std::max(allowed.least, centre - reach), std::min(allowed.most, centre + reach));
  };
  switch (spread_) {
    case Spread::Narrow: return near(origin, width);
    case Spread::Medium: return near(origin, 10 * width);
    case Spread::Even: {
      const Number number = dice.between(allowed.least, allowed.most);
      const Number unit = dice.one_of(std::array<Number, 6>{1, 1, 1, 1, 10, 100});
      return std::clamp(unit * std::round(number / unit), allowed.least, allowed.most);
    }
    case Spread::Extreme: return near(dice.percent(70) ? allowed.most : allowed.least, dice.percent(50) ? 0 : width);
    case Spread::AnyMagnitude: break;
  }
  const Number base = dice.percent(50) ? 2 : 10;
  const Number power =
      std::pow(base, dice.between(1, std::ceil(std::log(allowed.most - allowed.least + 2) / std::log(base))));
  return dice.percent(25) ? near(std::clamp(power, allowed.least, allowed.most), 1) : near(origin, power);
}

std::optional<Number> Style::number(Interval allowed, size_t misses, Dice& dice) const {
  const Domain& domain = *domain_;
  // The allowed numbers are `base + k * step / scale`, for a whole k.
  const Number base = domain.step == 1 ? 0 : domain.least;
  for (int decimals = decimals_; decimals <= domain.most_decimals; ++decimals) {
    const Number scale = std::pow(10.0L, decimals);
    const auto k_of = [&](Number number) { return (number - base) * scale / domain.step; };
    const Interval ks{.least = std::ceil(k_of(allowed.least - kRoundingError)),
                      .most = std::floor(k_of(allowed.most + kRoundingError))};
    if (ks.least > ks.most) continue;
    const Number origin = std::clamp(std::round(k_of(0)), ks.least, ks.most);
    const Number width = (width_ + std::floor(static_cast<Number>(misses) / 4)) * (decimals > 0 ? scale / 2 : 1);
    return base + (whole_number(ks, origin, width, dice) * domain.step / scale);
  }
  return {};
}

std::optional<std::string> Style::word(Interval lengths, size_t misses, Dice& dice) const {
  constexpr Number kLongest = 2000;
  const Number least = std::ceil(lengths.least);
  const Number reach = spread_ == Spread::Narrow ? width_ : 3 * width_;
  const Number most =
      std::min({std::floor(lengths.most), least + reach + std::floor(static_cast<Number>(misses) / 8), kLongest});
  if (least > most) return {};
  const std::string& letters = domain_->letters;
  const bool has_favourites = !favourites_.empty() && misses % 4 != 3;
  std::string word(static_cast<size_t>(dice.between(least, most)), ' ');
  for (char& letter : word) letter = has_favourites ? letters[dice.one_of(favourites_)] : dice.one_of(letters);
  give_pattern(word, dice);
  if (!contains(domain_->first_letters, word.front())) word.front() = dice.one_of(domain_->first_letters);
  return word;
}

std::string Style::word_like(std::string model, Dice& dice) const {
  while (dice.percent(60)) {
    const char letter = dice.percent(50) ? dice.one_of(model) : dice.one_of(domain_->letters);
    const size_t at = dice.below(model.size());
    if (dice.percent(40))
      model.insert(at + dice.below(2), 1, letter);
    else if (model.size() > 1 && dice.percent(50))
      model.erase(at, 1);
    else
      model[at] = letter;
  }
  return model;
}

std::string Style::choice(size_t misses, Dice& dice) const {
  const Strings& choices = domain_->choices;
  return favourites_.empty() || misses > 0 ? dice.one_of(choices) : choices[dice.one_of(favourites_)];
}

}  // namespace judge::inputs
