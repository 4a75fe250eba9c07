#pragma once

#include <optional>
#include <string>

#include "judge/model/text.hpp"
#include "judge/model/verdict.hpp"
#include "sandbox/request.hpp"

namespace judge {

struct Failure {
  Verdict verdict;
  std::string message;  ///< In plain words, to follow "the program".
};

/// The one place where the facts of a run become a verdict; empty if the output is now to be checked. Memory outranks
/// output, time and signals, as a broken limit outranks the crash that it causes. `out_of_memory` are the words with
/// which the language's runtime gives up when it is refused memory.
std::optional<Failure> failure_of(const sandbox::Report& run, const sandbox::Limits& limits,
                                  const Strings& out_of_memory = {}, int wanted_exit = 0);

}  // namespace judge
