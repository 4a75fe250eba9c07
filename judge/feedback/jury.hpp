#pragma once

#include "judge/grading/producer.hpp"
#include "judge/grading/solution.hpp"

namespace judge {

/// A problem's own programs, as they judge an input that its author has never seen: the reference, which answers it,
/// and the validators and other accepted solutions, each of which can object. One that fails the problem's smallest
/// tests here, as when its language has changed since, has no say. For one thread.
class Jury {
 public:
  enum class Panel : uint8_t { Quick, Whole };  ///< The quick one lacks the solutions that are slow to start or to run.

  Jury(Judgehost& judgehost, const Revision& revision, const std::stop_token& stop);

  /// Why nothing can answer; empty if something can. Ask this first.
  const std::string& obstacle();

  /// The rules under which made inputs are judged: those of the last test.
  [[nodiscard]] const Test& rules() const { return rules_; }
  /// The same with little time, which is enough for a small input.
  [[nodiscard]] Test hasty_rules(const Solution& solution) const;

  struct Answer {
    std::optional<Hash> content;
    bool took_too_long = false;  ///< Otherwise, without content, the reference crashed.
  };
  Answer answer(const std::string& input);

  bool has_validator();
  /// Whether each validator takes it, with the arguments of some test.
  bool is_valid(const std::string& input);

  struct Opinion {
    std::optional<std::string> dissenter;  ///< A solution that crashes, or whose output is not accepted.
    bool is_seconded = false;              ///< One agrees that did not give the answer.
  };
  Opinion opinion(const std::string& input, const Fd& answer, Panel panel);

  /// Of all that the above depend on.
  [[nodiscard]] const Hash& identity() const { return identity_; }

 private:
  struct Juror {
    std::string name;
    Program program;
    bool has_checks = false;  ///< It is built with the language's run-time checks.
    bool is_quick = false;
    std::unique_ptr<Solution> solution;
    std::optional<bool> has_say;
    Millis usual_time{};  ///< On the smallest test.
  };

  enum class Vote : uint8_t { None, Agrees, Objects };

  /// Nothing if its language is unknown here, or has no checks when they are wanted.
  [[nodiscard]] std::optional<Juror> juror_for(const std::string& name, const Program& program,
                                               bool has_checks = false) const;
  // Each of these gives an obstacle, if it meets one.
  std::string seat_reference();
  std::string seat_stand_in();
  std::string fault_on_smallest_tests();
  Vote vote_of(Juror& juror, const std::string& input, const Fd& answer);
  std::unique_ptr<Solution> built(const Juror& juror, const Revision& revision);
  bool is_ready(Juror& juror);
  bool has_say(Juror& juror);
  bool has_say(size_t validator);
  [[nodiscard]] Test rules_within(Millis time, const Solution& solution) const;
  Answer fresh_answer(const std::string& input);

  Judgehost& judgehost_;
  const Revision& revision_;
  Revision without_checker_;
  std::stop_token stop_;
  std::vector<const Test*> smallest_tests_;
  Test rules_;
  Hash identity_;
  std::optional<Helper> reference_;
  std::unique_ptr<Solution> stand_in_;  ///< An accepted solution that answers, where there is no reference.
  Millis time_to_answer_ = std::chrono::seconds{1};
  std::set<Hash> answering_files_;
  std::optional<std::string> obstacle_;
  std::optional<Juror> checked_answerer_;
  std::vector<Juror> jurors_;
  Producer validators_;
  std::map<size_t, bool> validator_has_say_;
};

}  // namespace judge
