#pragma once
// Executions in Judge0's JSON.

#include <boost/json/object.hpp>
#include <functional>

#include "judge/model/errors.hpp"
#include "judge/model/execution.hpp"

namespace judge::judge0 {

/// Which fields a reply has, and how it writes them.
struct Shape {
  /// `list` has commas, and `*` stands for all. An empty one gives the usual fields. Throws an InputError.
  Shape(const std::string& list, bool in_base64);

  /// Whether it repeats any of the request but its language.
  [[nodiscard]] bool needs_request() const;

  Strings fields;
  bool base64;
};

/// A field is not UTF-8, and base64 was not asked for.
struct NotText : InputError {
  NotText();
};

using NameOfLanguage = std::function<std::string(int64_t id)>;

/// Throws NotText.
boost::json::object reply_with(const StoredExecution& stored, const Shape& shape,
                               const NameOfLanguage& name_of_language);

std::string description_of(ExecutionStatus status);
boost::json::object status_object(ExecutionStatus status);

/// As Ruby writes one: `5.0`, `0.012`.
std::string decimal_text(double number);

}  // namespace judge::judge0
