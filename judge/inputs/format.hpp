// What a problem's inputs look like: a layout of named values, the range of each, and facts that hold between them.
// docs/input-formats.md describes the notation.
#pragma once

#include <cmath>
#include <limits>

#include "judge/model/text.hpp"

namespace judge::inputs {

/// Holds every 64-bit integer exactly. A word stands for itself by a hash.
using Number = long double;

/// A value that is not there yet, or never: the one before the first. A fact about it is not broken.
inline constexpr Number kUnknown = std::numeric_limits<Number>::quiet_NaN();
/// What decimals may differ by, and still be equal.
inline constexpr Number kRoundingError = 1e-11L;

/// A scope is something that an input has several of: the rounds of a `repeat`, or the places of a list. Lists and
/// repeats of one size in one scope share theirs, so that facts can compare them place by place.
using ScopeId = size_t;
inline constexpr ScopeId kWholeInput = 0;
using VariableId = size_t;

struct Function;

struct Expression {
  enum class Kind : uint8_t {
    Constant,
    Variable,
    Position,
    Previous,
    Call,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    // Comparisons come last.
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater
  };

  Kind kind = Kind::Constant;
  Number number = 0;
  std::string text;  ///< Of a constant in quotes.
  VariableId variable = 0;
  const Function* function = nullptr;
  std::vector<Expression> operands;
  ScopeId scope = kWholeInput;  ///< It has a value for each member of this.
  bool is_word = false;

  [[nodiscard]] bool is_comparison() const { return kind >= Kind::Less; }
  [[nodiscard]] bool mentions(VariableId id) const;
  /// Whether it uses `previous`, and so has no value for a first member.
  [[nodiscard]] bool looks_back() const;
};

struct Fact {
  std::string text;
  Expression claim;
};

/// The values that a variable may take.
struct Domain {
  enum class Kind : uint8_t { Anything, Numbers, Words };

  Kind kind = Kind::Anything;
  std::string text;            ///< As the notation has it.
  Strings choices;             ///< If there are any, nothing else is allowed.
  Number least = 0, most = 0;  ///< For words, their length.
  Number step = 1;             ///< Whole numbers are a multiple of this away from `least`.
  int fewest_decimals = 0, most_decimals = 0;
  std::string first_letters, letters;

  [[nodiscard]] bool allows(std::string_view token) const;
  /// With as few decimals as it may have.
  [[nodiscard]] std::string spell(Number number) const;
  /// The allowed number that is nearest to zero, or one step from that.
  [[nodiscard]] Number simplest() const;
};

struct Variable {
  std::string name;
  ScopeId scope = kWholeInput;
  Domain domain;

  [[nodiscard]] bool is_word() const { return domain.kind == Domain::Kind::Words; }
};

struct Scope {
  ScopeId parent = kWholeInput;
  std::optional<Expression> size;  ///< Without one, it has as many members as there happen to be.
  std::string size_text;
  bool is_branch = false;
};

struct Field {
  VariableId variable = 0;
  bool is_list = false;
};

/// How a line goes on after a keyword. Its scope has the lines with that keyword.
struct Branch {
  std::string keyword;
  ScopeId scope = kWholeInput;
  std::vector<Field> fields;
};

/// A line, or else a repeat.
struct Part {
  std::vector<Field> fields;
  std::vector<Branch> branches;
  size_t per_line = 0;  ///< If its one list goes on over several lines.

  std::vector<Part> body;
  ScopeId rounds = kWholeInput;
  Strings sentinel;  ///< The words of the line that ends the repeat.

  [[nodiscard]] bool is_repeat() const { return !body.empty(); }
};

struct Format {
  std::vector<Part> layout;
  std::vector<Scope> scopes{Scope{}};
  std::vector<Variable> variables;
  std::vector<Fact> facts;

  /// Also if they are the same.
  [[nodiscard]] bool encloses(ScopeId outer, ScopeId inner) const;
  /// Whether it decides how long a list, a repeat or a word is.
  [[nodiscard]] bool is_count(VariableId variable) const;
  /// The word variables whose length a fact sets equal to something that mentions `count`, with that something.
  [[nodiscard]] std::vector<std::pair<VariableId, const Expression*>> lengths_given_by(VariableId count) const;
};

/// Nothing unless it is written plainly: no plus, no exponent, no zero in front, and within 64 bits.
std::optional<Number> plain_number(std::string_view token);
int decimals_of(std::string_view number);
Number number_for_word(std::string_view word);
std::string spell_number(Number number, int decimals = 0);

}  // namespace judge::inputs
