#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>

#include "judge/language/judgehost.hpp"
#include "judge/model/errors.hpp"

namespace judge::test {

using Tree = std::map<std::string, std::string>;

/// A folder that is removed with its contents.
class TempDir {
 public:
  explicit TempDir(const Tree& files = {});

  [[nodiscard]] const Path& path() const { return folder_.path(); }
  Path operator/(const Path& name) const { return path() / name; }
  /// Writes files, with the folders above them.
  void add(const Tree& files) const;

 private:
  sandbox::Folder folder_;
};

Installation built_installation();

/// With a cache that all tests of one executable share, so that a program is compiled once.
Judgehost::Options judgehost_options();
Judgehost& shared_judgehost();

/// A problem that asks for the sum of two numbers. It has the tests `sample`, `2` and `3`; only `3` overflows 32 bits.
/// `more_yaml` is added to its problem.yaml, and `prefix` goes before each path.
Tree sum_problem(const std::string& more_yaml = "", const std::string& prefix = "");
inline constexpr const char* kRightSum =
    "#include <stdio.h>\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b); }\n";
inline constexpr const char* kOverflowingSum =
    "#include <stdio.h>\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%d\\n\", (int)(a + b)); }\n";

/// Its text, and the name of its remedy in brackets.
std::string with_remedy(const Message& message);

/// The message of the InputError that `action` throws; the test fails if it throws none.
std::string refusal_of(const std::function<void()>& action);

/// Waits, for at most a minute, until `condition` holds. Returns whether it did.
bool eventually(const std::function<bool()>& condition);

}  // namespace judge::test
