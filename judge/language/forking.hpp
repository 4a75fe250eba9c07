#pragma once

// Starting an interpreter costs far more than a small test does, so a test is first tried as a copy of one that has
// started already (sandbox/fork_server/protocol.hpp). That run stands only if it ends well, far from every limit,
// and is accepted. Otherwise it is dropped and the plain command decides, so no failure is ever a copy's.

#include <atomic>
#include <optional>

#include "judge/language/layout.hpp"
#include "sandbox/sandbox.hpp"

namespace judge {

/// Whether the sources have nothing of the language's `not_forked_with`.
bool suits_forking(const Language& language, const Layout& layout);

/// Those of the language's `imported_ahead` that a Python program imports before it does anything else. Like a prelude
/// in C++, importing them earlier changes nothing. None if it has other files, which could stand in for a module.
Strings leading_imports(const Language& language, const Layout& layout);

/// Half of a plain run's time, and no more than is `worth` trying.
sandbox::Limits limits_of_copy(sandbox::Limits plain, sandbox::Micros worth);

/// Whether a run under those limits ended as a plain one would. A copy that is unsure of that exits with an error.
bool copy_stands(const sandbox::Report& report, const sandbox::Limits& limits);

struct ForkedRun {
  sandbox::Report report;
  sandbox::Output output;
};

/// For one program. Safe to use from any number of threads.
class Forking {
 public:
  /// Before any run.
  void allow(Strings imports);

  /// Empty if the request must be run in the plain way. The program is then not forked again.
  std::optional<ForkedRun> try_run(sandbox::Sandbox& sandbox, sandbox::Request request, const sandbox::Input& input,
                                   const std::stop_token& stop);

 private:
  std::atomic<bool> is_allowed_ = false;
  Strings imports_;
};

}  // namespace judge
