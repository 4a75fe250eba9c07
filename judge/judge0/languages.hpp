#pragma once
// Judge0's languages, each as a way to use one of ours. languages/compatibility/judge0.yaml has them.

#include <stop_token>

#include "judge/language/judgehost.hpp"
#include "judge/model/execution.hpp"

namespace judge::judge0 {

struct Dialect {
  std::vector<int64_t> ids;
  std::vector<int64_t> hosted_ids;  ///< Of the hosted service's newer versions. They work, and are not on the list.
  std::string name;                 ///< May have `{version}`.
  Strings version;                  ///< A command that prints it.
  ExecutionMethod method;

  [[nodiscard]] bool has_id(int64_t id) const { return contains(ids, id) || contains(hosted_ids, id); }
  /// `C++ (GCC 12.2.0)`, or `C++ (GCC)` if the version is empty.
  [[nodiscard]] std::string name_with(const std::string& number) const;
};

/// A later file's entry takes the place of one with the same key. Throws an InputError.
std::vector<Dialect> read_dialects(const std::vector<Path>& files, const Languages& languages);

/// Asks the tool, once for each toolchain. Empty if it does not say.
std::string version_of(Judgehost& judgehost, const Dialect& dialect, const std::stop_token& stop);

}  // namespace judge::judge0
