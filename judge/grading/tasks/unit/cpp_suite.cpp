// Each source is compiled in a folder that has only the files which it can include. So the framework is compiled once,
// and the tests once for all who have the same headers.

#include <fmt/core.h>

#include <boost/regex.hpp>

#include <ranges>
#include "judge/files/new_folder.hpp"
#include "judge/grading/tasks/unit/blanking.hpp"
#include "judge/grading/tasks/unit/cpp_frameworks.hpp"
#include "judge/language/arrange.hpp"
#include "judge/language/libraries.hpp"
#include "judge/language/step.hpp"
#include "judge/model/errors.hpp"
#include "sandbox/grants.hpp"

namespace judge {
namespace {

/// The framework has the `main`.
std::string without_main(const SuiteFile& file, size_t position) {
  std::string text = file.text;
  for (const Mention& main : file.outline.mains | std::views::reverse)
    text.replace(main.at, main.size, fmt::format("unused_main_{}", position));
  return text;
}

Strings undefined_symbols_in(const std::string& linkers_output) {
  static const boost::regex kUndefined{R"(undefined (?:symbol: |reference to [`'])([\w$.]+))"};
  std::set<std::string> symbols;
  for (boost::sregex_iterator found{linkers_output.begin(), linkers_output.end(), kUndefined}, end; found != end;
       ++found)
    symbols.insert((*found)[1].str());
  return {symbols.begin(), symbols.end()};
}

/// Defines each symbol as a function that reports itself.
std::string stand_ins_for(const Strings& symbols) {
  std::string source = "void judge_unwritten(const char*) __asm__(\"judge_unwritten\");\n";
  for (size_t i = 0; i < symbols.size(); ++i)
    source += fmt::format("void missing_{0}() __asm__(\"{1}\");\nvoid missing_{0}() {{ judge_unwritten(\"{1}\"); }}\n",
                          i, symbols[i]);
  return source;
}

class CppSuite final : public Suite {
 public:
  CppSuite(const Attempted& attempted, const std::vector<SuiteFile>& files)
      : attempted_{attempted}, judgehost_{attempted.judgehost}, files_{files}, project_{project_of_suite(files)} {
    Strings teachers;
    for (const SuiteFile& file : files)
      if (file.supplied) teachers.push_back(file.path);
    framework_ = CppFramework::of(attempted.revision.rules.task.framework, teachers);
    for (const SuiteFile& file : files)
      if (file.supplied && file.language && file.outline.has_main) framework_.has_own_main = true;
    for (const StoredFile& file : attempted.revision.files_for(FileRole::Libraries))
      library_names_.push_back(file.name);
  }

  [[nodiscard]] Hash driver_version() const override { return stored_driver(judgehost_, "driver.cpp").content; }

  std::optional<std::string> compile() override {
    stage_sources();
    // The solution's go first: its errors are the ones to show, and its optimised templates the ones to link.
    for (const bool of_teacher : {false, true})
      for (size_t i = 0; i < files_.size(); ++i) {
        if (files_[i].supplied != of_teacher || !is_compiled(i)) continue;
        if (auto complaint = of_teacher ? compile_teachers(i) : compile_solutions(i)) return complaint;
      }
    if (!first_errors_.empty() && !has_whole_case_) return first_errors_;
    if (const std::string main = framework_.main_source(); !main.empty())
      compile_own("judge_main.cpp", main, teachers_headers());
    compile_own("judge_driver.cpp", read_all(judgehost_.open(driver_version())), {});
    return link();
  }

  [[nodiscard]] std::vector<StoredFile> program_files() const override { return program_; }

  [[nodiscard]] sandbox::Request request(const std::optional<std::string>& name, const Limits& limits) const override {
    sandbox::Request request = request_to_run({.toolchain = toolchain_for("cpp")}, limits);
    append(request.argv, name ? framework_.arguments_to_run(*name) : framework_.arguments_to_list());
    append(request.grants, sandbox::system_libraries());
    request.environment.emplace_back("ASAN_OPTIONS=detect_leaks=0");  // That needs ptrace.
    return request;
  }

  [[nodiscard]] std::optional<Strings> cases_in_plain_listing(const std::string& output) const override {
    return framework_.cases_in(output);
  }

  void read_frameworks_words(CaseReport& report, std::string& errors) const override {
    if (report.end == CaseEnd::Passed && !framework_.has_run_a_case(errors)) report.end = CaseEnd::Skipped;
    errors = CppFramework::gist_of(errors);
    if (report.end == CaseEnd::Failed) report.message = std::exchange(errors, "");
  }

 private:
  /// The submission's own variant of that language, if it is in one.
  [[nodiscard]] std::shared_ptr<const Toolchain> toolchain_for(const std::string& family) const {
    const bool is_own = judgehost_.languages().at(attempted_.language).family == family;
    return judgehost_.toolchain(is_own ? attempted_.language : family);
  }

  void stage_sources() {
    for (size_t i = 0; i < files_.size(); ++i) {
      const SuiteFile& file = files_[i];
      std::string text = file.supplied ? file.text : without_main(file, i);
      if (file.supplied && file.is_code() && !is_framework_file(file.path)) text = framework_.adapted(std::move(text));
      sources_.push_back({.name = file.path, .content = judgehost_.cache().put(text)});
      for (const Mention& include : file.outline.imports)
        if (const auto found = project_.included(i, include); found && file.is_used && !include.dead)
          included_.insert(*found);
    }
  }

  [[nodiscard]] bool is_compiled(size_t file) const {
    return files_[file].is_used && files_[file].has_syntax(Syntax::C) && !included_.contains(file);
  }

  [[nodiscard]] FileTree teachers_headers() const {
    FileTree tree;
    for (size_t i = 0; i < files_.size(); ++i) {
      const SuiteFile& file = files_[i];
      const bool is_public =
          file.origin == SuiteFile::Origin::Supplied || (file.supplied && is_framework_file(file.path));
      if (is_public && file.is_header) tree.add(sources_[i]);
    }
    tree.add(attempted_.revision.files_for(FileRole::Libraries), kLibraryFolder);
    return tree;
  }

  /// The source and all that it includes, by whatever spelling. A solution's own source gets none of the tests.
  [[nodiscard]] FileTree files_for(size_t source) const {
    FileTree tree = teachers_headers();
    std::vector<StoredFile> other_spellings;
    Project::Positions found{source};
    for (size_t next = 0; next < found.size(); ++next) {
      const size_t user = found[next];
      tree.add(sources_[user]);
      for (const Mention& include : files_[user].outline.imports) {
        const Project::Found file = project_.included(user, include);
        if (!file || (!files_[user].supplied && files_[*file].origin == SuiteFile::Origin::Tests)) continue;
        if (!contains(found, *file)) found.push_back(*file);
        const bool is_found_as_spelt = ("/" + files_[*file].path).ends_with("/" + include.name);
        const std::string spelling = (Path{folder_of(files_[user].path)} / include.name).lexically_normal();
        if (!is_found_as_spelt && is_inner_name(spelling) && spelling == safe_name(spelling))
          other_spellings.push_back(
              {.name = spelling, .content = judgehost_.cache().put("#include \"" + files_[*file].path + "\"\n")});
      }
    }
    tree.add(other_spellings);
    return tree;
  }

  [[nodiscard]] Step compiling(const std::string& source, const FileTree& tree, const Strings& options) const {
    const Language* own = judgehost_.languages().of_file(source);
    const auto toolchain = toolchain_for(own && own->family == "c" ? "c" : "cpp");
    Step step{.toolchain = toolchain,
              .argv = compiler_command(judgehost_, toolchain, attempted_.stop),
              .files = tree.files()};
    append(step.argv, options);
    std::set<std::string> folders{"./"};
    for (const StoredFile& file : step.files)
      if (toolchain->language.is_header(file.name) && !file.name.starts_with(kLibraryFolder))
        folders.insert("./" + folder_of(file.name));
    // Never before the system's for <...>, where the framework is.
    for (const std::string& folder : folders) append(step.argv, {"-iquote" + folder, "-idirafter" + folder});
    append(step.argv, library_includes_of(library_names_, toolchain->language));
    append(step.argv, flags_for(attempted_.revision.rules, toolchain->language));
    if (attempted_.for_valgrind) append(step.argv, {"-g", "-O0"});
    append(step.argv, {"-c", source});
    return step;
  }

  void add_object(const StepResult& compiled) {
    const auto object =
        std::ranges::find_if(compiled.files, [](const StoredFile& file) { return file.name.ends_with(".o"); });
    if (object != compiled.files.end())
      objects_.push_back({.name = fmt::format("{}.o", objects_.size()), .content = object->content});
  }

  static std::string complaint_from(const StepResult& failed) { return both_ends(failed.output, kMaxCompilerMessage); }

  std::optional<std::string> compile_solutions(size_t source) {
    Strings options{"-O2"};
    if (files_[source].outline.has_main)
      options.emplace_back("-Wno-error=return-type");  // Only `main` needs no return.
    const StepResult compiled =
        run_step(judgehost_, compiling(files_[source].path, files_for(source), options), attempted_.stop);
    if (!compiled.succeeded) return complaint_from(compiled);
    add_object(compiled);
    return {};
  }

  /// The messages quote no line of the source, since the case may be hidden.
  std::optional<std::string> compile_teachers(size_t source) {
    const Strings options{"-O0", "-w", "-fno-diagnostics-show-caret", "-ftrack-macro-expansion=0"};
    const bool has_cases = files_[source].origin == SuiteFile::Origin::Tests;
    Files text = read_stored(judgehost_, {sources_[source]});
    std::string errors;
    Blanked blanked{.any_is_left = true};
    for (int round = 0; round < kMostBlankingRounds; ++round) {
      FileTree tree{store_files(judgehost_, text)};
      tree.add(files_for(source).files());
      Step step = compiling(files_[source].path, tree, options);
      step.prelude = framework_.prelude_for(text.front().bytes);
      const StepResult compiled = run_step(judgehost_, step, attempted_.stop);
      if (compiled.succeeded) {
        add_object(compiled);
        if (first_errors_.empty()) first_errors_ = errors;
        if (has_cases && blanked.any_is_left) has_whole_case_ = true;
        return {};
      }
      if (errors.empty()) errors = complaint_from(compiled);
      if (!has_cases || compiled.passed_limit) break;
      blanked = blank_faulty_bodies(text, compiled.output, Syntax::C);
      if (!blanked.has_changed) break;
    }
    return errors;
  }

  /// A source of the judge's, in which no solution has a part.
  void compile_own(const std::string& name, const std::string& text, const FileTree& headers) {
    FileTree tree{store_files(judgehost_, {{.name = name, .bytes = text}})};
    for (const StoredFile& file : headers.files())
      if (is_framework_file(file.name)) tree.add(file);
    const StepResult compiled = run_step(judgehost_, compiling(name, tree, {"-O0", "-w"}), attempted_.stop);
    if (!compiled.succeeded)
      throw InputError{"the framework does not compile here:\n" + complaint_from(compiled), Refusal::BrokenProblem};
    add_object(compiled);
  }

  [[nodiscard]] StepResult run_linker() const {
    const auto toolchain = toolchain_for("cpp");
    Step step{
        .toolchain = toolchain, .argv = compiler_command(judgehost_, toolchain, attempted_.stop), .files = objects_};
    for (const StoredFile& object : objects_) step.argv.push_back(object.name);
    for (const StoredFile& file : attempted_.revision.files_for(FileRole::Libraries))
      step.files.push_back({.name = kLibraryFolder + file.name, .content = file.content});
    for (const Strings& words : {library_archives_of(library_names_), framework_.libraries(), toolchain->linker_flags,
                                 flags_for(attempted_.revision.rules, toolchain->language)})
      append(step.argv, words);
    if (attempted_.for_valgrind) std::erase(step.argv, "-s");
    append(step.argv,
           {"-pthread", "-Wl,--wrap=main,--wrap=mkstemp,--no-demangle,--warn-unresolved-symbols", "-o", "program"});
    return run_step(judgehost_, step, attempted_.stop);
  }

  std::optional<std::string> link() {
    StepResult linked = run_linker();
    if (const Strings missing = undefined_symbols_in(linked.output); !missing.empty()) {
      const FileTree source{store_files(judgehost_, {{.name = "judge_missing.cpp", .bytes = stand_ins_for(missing)}})};
      add_object(run_step(judgehost_, compiling("judge_missing.cpp", source, {"-w"}), attempted_.stop));
      linked = run_linker();
    }
    if (!linked.succeeded) return complaint_from(linked);
    program_ = std::move(linked.files);
    return {};
  }

  const Attempted& attempted_;
  Judgehost& judgehost_;
  const std::vector<SuiteFile>& files_;
  Project project_;
  CppFramework framework_;
  Strings library_names_;
  std::vector<StoredFile> sources_;  ///< One for each of `files_`, as it is compiled.
  std::set<size_t> included_;        ///< Those that another includes.
  std::vector<StoredFile> objects_, program_;
  std::string first_errors_;     ///< Of tests that compiled only once some bodies were replaced.
  bool has_whole_case_ = false;  ///< Without one, those errors are the solution's verdict.
};

}  // namespace

std::unique_ptr<Suite> cpp_suite(const Attempted& attempted, const std::vector<SuiteFile>& files) {
  return std::make_unique<CppSuite>(attempted, files);
}

}  // namespace judge
