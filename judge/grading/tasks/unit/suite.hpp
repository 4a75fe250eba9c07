// A teacher's unit tests, built with one solution. Each language has a file here, and a driver in drivers/.
#pragma once

#include "judge/grading/tasks/task_type.hpp"
#include "judge/language/executable.hpp"
#include "judge/language/project.hpp"

namespace judge {

/// Where a case's folder has the driver.
inline constexpr const char* kDriverFolder = "judge-driver/";

/// How a case ended, in the words of the drivers.
enum class CaseEnd : uint8_t { Passed, Failed, Crashed, Skipped, Unbuilt, Unwritten };
constexpr auto names_of(CaseEnd) {
  return std::array{"passed", "failed", "crashed", "skipped", "unbuilt", "unwritten"};
}

struct CaseReport {
  CaseEnd end = CaseEnd::Crashed;
  std::string message;
};

/// Empty unless the driver has printed its report, which starts with the secret that it was sent.
std::optional<CaseReport> report_in(const std::string& output, const std::string& secret);

struct SuiteFile : ProjectFile {
  enum class Origin : uint8_t { Tests, Supplied, Solution };
  Origin origin = Origin::Solution;
  bool is_used = false;  ///< The teacher's are. One of the solution's is, if it has a wanted name or those need it.
};

/// The tests, what the problem supplies, and the solution, whose names do not clash.
std::vector<SuiteFile> files_of_suite(const Attempted& attempted);

/// Its positions are those in `files`, which must outlive it.
Project project_of_suite(const std::vector<SuiteFile>& files);

class Suite {
 public:
  virtual ~Suite() = default;

  /// Changes with its driver.
  [[nodiscard]] virtual Hash driver_version() const = 0;

  /// Returns the compiler's complaint, if it has one.
  virtual std::optional<std::string> compile() = 0;

  /// What a case's folder needs, beside the data.
  [[nodiscard]] virtual std::vector<StoredFile> program_files() const = 0;

  /// To run one case, or without a name to list them all. It has no folder yet.
  [[nodiscard]] virtual sandbox::Request request(const std::optional<std::string>& name,
                                                 const Limits& limits) const = 0;

  /// For a framework that prints its own list. Empty if the driver reports the list, as it does a case.
  [[nodiscard]] virtual std::optional<Strings> cases_in_plain_listing(const std::string& /*output*/) const {
    return {};
  }

  /// Completes the driver's report from what the framework printed, and takes that out of `errors`.
  virtual void read_frameworks_words(CaseReport& /*report*/, std::string& /*errors*/) const {}
};

// `files` must outlive these.
std::unique_ptr<Suite> cpp_suite(const Attempted& attempted, const std::vector<SuiteFile>& files);
std::unique_ptr<Suite> java_suite(const Attempted& attempted, const std::vector<SuiteFile>& files);
std::unique_ptr<Suite> python_suite(const Attempted& attempted, const std::vector<SuiteFile>& files);

/// A file of drivers/, in the cache, under its last name in `folder`.
StoredFile stored_driver(Judgehost& judgehost, const Path& name, const std::string& folder = "");

}  // namespace judge
