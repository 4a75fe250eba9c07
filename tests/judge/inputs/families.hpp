// Kinds of problems, each with a maker of tests and a validator that know nothing of formats.
#pragma once

#include <functional>
#include <random>

#include "judge/model/text.hpp"

namespace judge::test {

class TestMaker {
 public:
  explicit TestMaker(unsigned seed) : engine_{seed} {}

  int between(int least, int most) {
    return least + static_cast<int>(engine_() % static_cast<unsigned>(most - least + 1));
  }
  std::vector<int> numbers(int count, int least, int most);
  /// Of 1 to `count`.
  std::vector<int> shuffled(int count);
  std::string word(int length, std::string_view letters);

 private:
  std::mt19937 engine_;
};

struct Family {
  std::string name;
  /// `size` is at least 1.
  std::function<std::string(TestMaker&, int size)> make;
  /// It reads all that it should, and says whether that keeps the statement's promises.
  std::function<bool(std::istream&)> is_valid;

  [[nodiscard]] bool accepts(const std::string& input) const;
  /// Small and large, the smallest first.
  [[nodiscard]] Strings tests(unsigned seed) const;
};

const std::vector<Family>& families();

}  // namespace judge::test
