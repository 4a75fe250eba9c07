#include "judge/grading/tasks/unit/suite.hpp"
#include "judge/language/build.hpp"
#include "judge/language/libraries.hpp"
#include "judge/language/step.hpp"
#include "judge/language/tokens.hpp"
#include "sandbox/grants.hpp"

namespace judge {
namespace {

class PythonSuite final : public Suite {
 public:
  PythonSuite(const Attempted& attempted, const std::vector<SuiteFile>& files)
      : attempted_{attempted},
        judgehost_{attempted.judgehost},
        files_{files},
        driver_{stored_driver(judgehost_, "python_driver.py", kDriverFolder)} {}

  [[nodiscard]] Hash driver_version() const override { return driver_.content; }

  /// Only looks for errors of syntax.
  std::optional<std::string> compile() override {
    const auto toolchain = judgehost_.toolchain(attempted_.language);
    Recipe own{.toolchain = toolchain};
    FileTree program{{driver_}};
    for (const SuiteFile& file : files_) {
      if (!file.has_syntax(Syntax::Python)) continue;
      // A file that nothing uses must not hide a module of the standard library from the tests.
      if (!file.is_used && is_standard_module(bare_name(file.path))) continue;
      program.add({.name = file.path, .content = judgehost_.cache().put(file.text)});
      if (file.supplied || !file.is_used) continue;
      own.layout.files.push_back({.name = file.path, .bytes = file.text});
      own.layout.sources.push_back(file.path);
    }
    program.add(attempted_.revision.files_for(FileRole::Libraries), kLibraryFolder);
    program_ = program.files();
    if (own.layout.sources.empty())
      return "the tests find none of the files that they need: " +
             join(attempted_.revision.rules.task.solution_files, ", ");
    own.layout.main = own.layout.sources.front();
    const Build built = build(judgehost_, own, attempted_.stop);
    if (!built.succeeded) return built.message;
    return {};
  }

  [[nodiscard]] std::vector<StoredFile> program_files() const override { return program_; }

  [[nodiscard]] sandbox::Request request(const std::optional<std::string>& name, const Limits& limits) const override {
    const Framework framework = attempted_.revision.rules.task.framework;
    Limits with_start = limits;
    if (framework == Framework::Pytest) {  // It takes this to start.
      with_start.time += std::chrono::seconds{2};
      with_start.memory += 64 * kMiB;
    }
    sandbox::Request request = request_to_run(
        {.toolchain = judgehost_.toolchain(attempted_.language), .layout = {.main = driver_.name}}, with_start);
    append(request.argv, {name_of(framework), name ? "run" : "list"});
    if (name) request.argv.push_back(*name);
    for (const SuiteFile& file : files_) {
      const bool has_cases = file.has_syntax(Syntax::Python) && !is_among(bare_name(file.path), "conftest __init__");
      if (file.origin == SuiteFile::Origin::Tests && has_cases) request.argv.push_back(file.path);
    }

    Strings libraries;
    for (const StoredFile& file : attempted_.revision.files_for(FileRole::Libraries)) libraries.push_back(file.name);
    if (!libraries.empty())
      request.environment.push_back("PYTHONPATH=" + join(library_path_of(libraries, Syntax::Python), ":"));
    append(request.grants, sandbox::expand_grants({"/usr/lib/python3/dist-packages"}));  // PyPy finds pytest there too.
    return request;
  }

 private:
  const Attempted& attempted_;
  Judgehost& judgehost_;
  const std::vector<SuiteFile>& files_;
  StoredFile driver_;
  std::vector<StoredFile> program_;
};

}  // namespace

std::unique_ptr<Suite> python_suite(const Attempted& attempted, const std::vector<SuiteFile>& files) {
  return std::make_unique<PythonSuite>(attempted, files);
}

}  // namespace judge
