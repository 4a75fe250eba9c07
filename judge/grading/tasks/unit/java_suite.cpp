

#include "judge/files/hash.hpp"
#include "judge/grading/tasks/prerequisites.hpp"
#include "judge/grading/tasks/unit/blanking.hpp"
#include "judge/grading/tasks/unit/suite.hpp"
#include "judge/language/adapt.hpp"
#include "judge/language/libraries.hpp"
#include "judge/language/step.hpp"
#include "judge/model/errors.hpp"
#include "sandbox/grants.hpp"

namespace judge {
namespace {

/// javac quotes each faulty line, and a case may be hidden.
std::string without_quoted_tests(const std::string& output, const Files& tests) {
  const Strings lines = lines_of(output);
  Strings kept;
  for (size_t i = 0; i < lines.size(); ++i) {
    kept.push_back(lines[i]);
    const auto is_its_place = [&](const File& test) { return lines[i].starts_with(test.name + ":"); };
    if (std::ranges::any_of(tests, is_its_place) && i + 2 < lines.size() && trim(lines[i + 2]) == "^") i += 2;
  }
  return both_ends(join(kept, "\n"), kMaxCompilerMessage);
}

class JavaSuite final : public Suite {
 public:
  JavaSuite(const Attempted& attempted, const std::vector<SuiteFile>& files)
      : attempted_{attempted},
        judgehost_{attempted.judgehost},
        files_{files},
        junit_{junit_of(judgehost_, attempted.revision)},
        driver_sources_{stored_driver(judgehost_, "java/Driver.java"),
                        stored_driver(judgehost_, junit_.is_jupiter ? "java/Junit5.java" : "java/Junit4.java")} {
    Strings names;
    for (const StoredFile& file : attempted.revision.files_for(FileRole::Libraries)) names.push_back(file.name);
    class_path_ = library_path_of(names, Syntax::Java);
    append(class_path_, junit_.jars);
  }

  [[nodiscard]] Hash driver_version() const override {
    return hash_of_parts({driver_sources_.front().content, driver_sources_.back().content, join(junit_.jars, ":")});
  }

  std::optional<std::string> compile() override {
    program_.add(attempted_.revision.files_for(FileRole::Libraries), kLibraryFolder);
    const StepResult driver = run_javac(driver_sources_, class_path_);
    if (!driver.succeeded)
      throw InputError{"the judge's driver does not compile with this JUnit:\n" + driver.output,
                       Refusal::BrokenProblem};
    for (const StoredFile& file : driver.files)
      program_.add(
          {.name = kDriverFolder + file.name.substr(std::string_view{kClassFolder}.size()), .content = file.content});
    class_path_.insert(class_path_.begin(), kDriverFolder);

    Files tests;
    Files others;
    for (const SuiteFile& file : files_) {
      if (!file.is_used || !file.has_syntax(Syntax::Java)) continue;
      const std::string& type = file.outline.public_class;
      const File source{.name = type.empty() ? file.path : safe_name(folder_of(file.path) + type + ".java"),
                        .bytes = file.text};
      (file.origin == SuiteFile::Origin::Tests ? tests : others).push_back(source);
    }
    return compile_sources(std::move(tests), store_files(judgehost_, others));
  }

  [[nodiscard]] std::vector<StoredFile> program_files() const override { return program_.files(); }

  [[nodiscard]] sandbox::Request request(const std::optional<std::string>& name, const Limits& limits) const override {
    const Recipe recipe{.toolchain = judgehost_.toolchain(attempted_.language),
                        .layout = {.main = junit_.is_jupiter ? "judge.driver.Junit5" : "judge.driver.Junit4"}};
    Limits with_start = limits;
    with_start.time += std::chrono::seconds{3};  // The JVM and JUnit take this to start.
    sandbox::Request request = request_to_run(recipe, with_start);
    // The solution's classes come last, so that none stands in for one of the framework's.
    const auto option = std::ranges::find(request.argv, "-cp");
    if (option == request.argv.end())
      throw InputError{"JUnit needs a `run` for Java that has -cp", Refusal::BrokenProblem};
    *std::next(option) = join(class_path_, ":") + ":" + kClassFolder + ":.";
    request.argv.insert(option, {"-ea", "-Djava.io.tmpdir=."});
    append(request.grants, jar_grants());
    request.argv.emplace_back(name ? "run" : "list");
    if (name) request.argv.push_back(*name);
    append(request.argv, test_classes());
    return request;
  }

 private:
  static Strings jar_grants() { return sandbox::expand_grants({"/usr/share/java"}); }

  [[nodiscard]] Strings test_classes() const {
    const std::vector<StoredFile> made = program_.files();
    Strings classes;
    for (const SuiteFile& file : files_) {
      if (file.origin != SuiteFile::Origin::Tests || !file.has_syntax(Syntax::Java)) continue;
      const std::string prefix = file.outline.package.empty() ? "" : file.outline.package + ".";
      for (const std::string& type : file.outline.defines)
        if (std::ranges::count(made, kClassFolder + replace_all(prefix, ".", "/") + type + ".class",
                               &StoredFile::name) > 0)
          classes.push_back(prefix + type);
    }
    return classes;
  }

  [[nodiscard]] StepResult run_javac(const std::vector<StoredFile>& sources, const Strings& class_path) const {
    const auto toolchain = judgehost_.toolchain(attempted_.language);
    judgehost_.self_tests().require(judgehost_, toolchain, attempted_.stop);
    FileTree files{program_.files()};
    Strings names;
    for (const StoredFile& source : sources)
      if (files.add(source)) names.push_back(source.name);
    Strings flags{"-cp", join(class_path, ":"), "-Xmaxerrs", "1000", "-nowarn"};
    append(flags, flags_for(attempted_.revision.rules, toolchain->language));
    Placeholders values = toolchain->placeholders;
    values.insert({{"sources", names}, {"flags", flags}});
    return run_step(judgehost_,
                    {.toolchain = toolchain,
                     .argv = expand(toolchain->language.compile, values),
                     .files = files.files(),
                     .more_grants = jar_grants()},
                    attempted_.stop);
  }

  std::optional<std::string> compile_sources(Files tests, const std::vector<StoredFile>& others) {
    std::string errors;
    for (int round = 0; round < kMostBlankingRounds; ++round) {
      std::vector<StoredFile> sources = store_files(judgehost_, tests);
      append(sources, others);
      const StepResult compiled = run_javac(sources, class_path_);
      if (compiled.succeeded) {
        program_.add(compiled.files);
        return {};
      }
      if (errors.empty()) errors = without_quoted_tests(compiled.output, tests);
      const Blanked blanked = blank_faulty_bodies(tests, compiled.output, Syntax::Java);
      if (compiled.passed_limit || !blanked.has_changed || !blanked.any_is_left) break;
    }
    return errors;
  }

  const Attempted& attempted_;
  Judgehost& judgehost_;
  const std::vector<SuiteFile>& files_;
  JunitJars junit_;
  std::vector<StoredFile> driver_sources_;
  Strings class_path_;  ///< Without the solution and the tests.
  FileTree program_;
};

}  // namespace

std::unique_ptr<Suite> java_suite(const Attempted& attempted, const std::vector<SuiteFile>& files) {
  return std::make_unique<JavaSuite>(attempted, files);
}

}  // namespace judge
