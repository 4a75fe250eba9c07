#pragma once

#include "judge/feedback/jury.hpp"
#include "judge/feedback/suspect.hpp"
#include "judge/inputs/answer_shape.hpp"

namespace judge {

struct Finding {
  Counterexample shown;
  std::string input;
  Hash answer;
};

/// Decides whether one made input shows a solution to be wrong. All that it is given must outlive it.
class Examiner {
 public:
  enum class Outcome : uint8_t {
    Unusable,  ///< It is not like the tests, or the reference gives no answer that can be trusted.
    ReferenceTooSlow,
    TooSlow,  ///< For a hasty run, which proves nothing.
    Passed,
    Disputed,  ///< The solution fails, but a validator or an accepted solution objects.
    Failed,
  };
  struct Result {
    Outcome outcome = Outcome::Unusable;
    std::optional<Finding> finding;
    std::string objector;
  };

  /// Without `answers`, any answer will do.
  Examiner(Judgehost& judgehost, const Revision& revision, const Solution& solution, Jury& jury,
           const inputs::Format& format, std::optional<inputs::AnswerShape> answers);

  enum class Pace : uint8_t { Hasty, Full };  ///< How much of its time limit the solution gets.
  Result examine(const std::string& input, Jury::Panel panel, Pace pace = Pace::Hasty);
  /// The same result, once the whole jury has heard it.
  Result confirmed(Finding finding) { return heard_by(Jury::Panel::Whole, std::move(finding)); }

  [[nodiscard]] Suspect::Clock::time_point own_time() const { return suspect_.own_time(); }

 private:
  Result heard_by(Jury::Panel panel, Finding finding);
  [[nodiscard]] bool is_matter_of_rounding(const std::string& answer, const Run& run) const;
  bool is_on_a_knife_edge(const std::string& input, const std::string& answer);

  Judgehost& judgehost_;
  const Revision& revision_;
  Suspect suspect_;
  Jury& jury_;
  const inputs::Format& format_;
  std::optional<inputs::AnswerShape> answers_;
  Test hasty_rules_;
};

}  // namespace judge
