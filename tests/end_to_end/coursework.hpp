// What the tests of coursework share.
#pragma once

#include "judge/files/hash.hpp"
#include "tests/end_to_end/common.hpp"

namespace judge::test {

/// A problem of examples/coursework, in a folder of its name.
inline Tree coursework_example(const std::string& name) {
  const Path examples = JUDGE_SOURCE_DIR "/examples/coursework";
  Tree files;
  for (const auto& entry : fs::recursive_directory_iterator{examples / name})
    if (entry.is_regular_file()) files[entry.path().lexically_relative(examples)] = read_file(entry.path(), kMiB);
  return files;
}

inline Strings verdicts_of_tests(const Json& submission) { return rows_of(submission.at("tests"), {"verdict"}); }

inline std::string verdict_and_score(const Json& submission) { return row_of(submission, {"verdict", "score"}); }

inline std::string message_of_test(const Json& submission, const std::string& name) {
  for (const Json& test : submission.at("tests").as_array())
    if (text_of(test.at("name")) == name && test.as_object().contains("message")) return text_of(test.at("message"));
  return "";
}

/// Runs each test behind one barrier alone, and then behind the other.
class BehindEitherBarrier : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    const sandbox::Barriers barriers = shared_judgehost().sandbox().barriers();
    if (GetParam() == "namespaces" ? !barriers.namespaces : !barriers.landlock)
      GTEST_SKIP() << "this host does not offer " << GetParam();
  }

  /// Hands in a new folder with these files. A comment in each source keeps its build out of the cache.
  Json hand_in(const std::string& problem, const Tree& files) {
    const std::string folder = "work-" + random_hex(8);
    const std::string comment = "\n// " + folder + "\n";
    for (const auto& [name, text] : files)
      site.add({{Path{folder} / name, Path{name}.native().ends_with(".c") ? text + comment : text}});
    return site.json({"submit", problem, folder}, {.environment = {{"JUDGE_SANDBOX", GetParam()}}});
  }

  const Site site;
};

// NOLINTBEGIN(bugprone-macro-parentheses): `suite` is the name of a class.
#define BEHIND_EITHER_BARRIER(suite)                                               \
  class suite : public BehindEitherBarrier {};                                     \
  INSTANTIATE_TEST_SUITE_P(Each, suite, testing::Values("namespaces", "landlock"), \
                           [](const auto& barrier) { return barrier.param; })
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace judge::test
