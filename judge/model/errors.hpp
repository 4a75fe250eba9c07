// Three kinds of failure stay apart. A student's is a verdict. A user's or a problem author's is an InputError, whose
// message names the cause and the remedy. Any other exception is the judge's own failure.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "judge/model/message.hpp"

namespace judge {

/// An exception whose message may carry a remedy.
struct Error : std::runtime_error {
  explicit Error(const Message& message) : std::runtime_error{message.text}, remedy{message.remedy} {}
  Error(const std::string& text, Remedy what_to_do) : Error{Message{text, what_to_do}} {}

  Remedy remedy;
};

/// Use it in place of `what()` to pass an error on, so that its remedy is not lost.
inline Message message_of(const std::exception& error) {
  const auto* own = dynamic_cast<const Error*>(&error);
  return {error.what(), own ? own->remedy : Remedy::None};
}

/// The kind of cause, for code that must tell one from another. No code reads an error's words.
enum class Refusal : uint8_t {
  Invalid,
  Unauthorized,
  Forbidden,
  NotFound,
  Conflict,
  TooLarge,
  BrokenProblem,
  TooFast,
  Busy
};

struct InputError : Error {
  explicit InputError(const Message& message, Refusal why = Refusal::Invalid) : Error{message}, refusal{why} {}
  InputError(const std::string& text, Remedy what_to_do, Refusal why = Refusal::Invalid)
      : Error{text, what_to_do}, refusal{why} {}

  Refusal refusal;
};

}  // namespace judge
