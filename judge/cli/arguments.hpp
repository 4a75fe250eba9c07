#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/text.hpp"

namespace judge::cli {

struct Option {
  enum class Takes : uint8_t { One, Repeated, Several };

  std::string name;
  std::string value;  ///< What its value is called; empty for a switch.
  std::string help;
  Takes takes = Takes::One;
};
using Options = std::vector<Option>;

/// A parsed command line. Each mistake in it is an InputError.
class Arguments {
 public:
  Arguments(const Strings& words, const Options& options);

  [[nodiscard]] bool has(const std::string& option) const { return values_.contains(option); }
  [[nodiscard]] std::optional<std::string> value(const std::string& option) const;
  [[nodiscard]] Strings values(const std::string& option) const;
  [[nodiscard]] std::optional<int64_t> number(const std::string& option, int64_t least, int64_t most) const;
  /// An operand that must be a number, such as "a submission's". `where` says where to look it up.
  [[nodiscard]] int64_t id_at(size_t index, const std::string& whose, const std::string& where) const;

  Strings operands;

 private:
  std::map<std::string, Strings> values_;
};

}  // namespace judge::cli
