#include "judge/language/choice.hpp"

#include <unordered_set>

#include "judge/language/starts.hpp"

namespace judge {
namespace {

bool is_c_family(const Language* language) { return language && is_among(language->family, "c cpp"); }

/// A "start" is a source that could start the program. All are found first, and then rule after rule drops some.
class Chooser {
 public:
  Chooser(const Project& project, const ChoiceRules& rules) : project_{project}, rules_{rules} {
    choice_.needs.resize(project.size(), Need::Spare);
    choice_.reasons.resize(project.size());
    find_tests();
  }

  Choice choose() && {
    find_starts();
    narrow_starts();
    const std::vector<bool> reached = project_.reach(roots());
    find_language(reached);
    for (size_t file = 0; file < project_.size(); ++file) {
      if (reached[file])
        mark_used(file);
      else
        mark_unused(file);
    }
    if (choice_.is_clear()) {
      leave_out_namesakes();
      add_unnamed_sources();
    }
    return std::move(choice_);
  }

 private:
  using Condition = std::function<bool(size_t)>;

  [[nodiscard]] Project::Positions files_that(const Condition& holds) const {
    Project::Positions found;
    for (size_t file = 0; file < project_.size(); ++file)
      if (holds(file)) found.push_back(file);
    return found;
  }
  [[nodiscard]] bool any_file(const Condition& holds) const { return !files_that(holds).empty(); }
  [[nodiscard]] bool any_start(const Condition& holds) const { return std::ranges::any_of(choice_.starts, holds); }

  [[nodiscard]] bool is_own_code(size_t file) const { return project_[file].is_code() && !project_[file].supplied; }
  [[nodiscard]] bool may_be_test(size_t file) const { return test_evidence_[file] != TestEvidence::None; }
  [[nodiscard]] bool is_ordinary_code(size_t file) const {
    return is_own_code(file) && !may_be_test(file) && !trim(project_[file].text).empty();
  }
  [[nodiscard]] bool has_problems_name(size_t file) const { return is_named_after(project_[file], rules_.problem); }
  /// Directly or not. A start uses itself.
  [[nodiscard]] bool uses(size_t from, size_t to) const { return reached_.at(from)[to]; }
  [[nodiscard]] bool reads(size_t start) const { return reading_.contains(start); }

  void find_tests() {
    const Project::Positions code = files_that([&](size_t file) { return is_own_code(file); });
    std::string shared = code.empty() ? "" : project_[code.front()].path;
    for (const size_t file : code) shared = common_folder(shared, project_[file].path);
    test_evidence_.resize(project_.size(), TestEvidence::None);
    for (const size_t file : code) {
      if (has_problems_name(file) && !project_[file].outline.uses_test_framework) continue;
      const std::string own_folders = folder_of(project_[file].path).substr(shared.size());
      test_evidence_[file] = test_evidence_of(project_[file], own_folders);
    }
    has_ordinary_code_ = std::ranges::any_of(code, [&](size_t file) { return is_ordinary_code(file); });
  }

  void find_starts() {
    // More than this many programs stay unclear anyway, and comparing each with each would take long.
    constexpr size_t kMostCompared = 64;
    choice_.starts = files_that([&](size_t file) { return can_start_program(project_[file]); });
    for (const size_t start : choice_.starts) {
      std::vector<bool> reached(project_.size());
      reached[start] = true;
      if (choice_.starts.size() <= kMostCompared) reached = project_.reach({start});
      reached_[start] = std::move(reached);
    }
    for (const size_t start : choice_.starts) {
      if (!gets_input(start)) continue;
      reading_.insert(start);
      if (test_evidence_[start] == TestEvidence::Weak) test_evidence_[start] = TestEvidence::None;
    }
  }

  [[nodiscard]] bool uses_other_start(size_t user, const Condition& holds) const {
    return any_start([&](size_t start) { return start != user && uses(user, start) && holds(start); });
  }
  /// Whether its name puts it above the programs that it uses.
  [[nodiscard]] bool has_leading_name(size_t start) const {
    if (has_problems_name(start)) return true;
    return is_called_main(project_[start]) &&
           !uses_other_start(start, [&](size_t used) { return has_problems_name(used); });
  }

  /// Trying out a function of a program that reads the input is not reading it.
  [[nodiscard]] bool gets_input(size_t start) const {
    const auto reaches_input = [&](size_t from) {
      return any_file([&](size_t file) { return uses(from, file) && project_[file].outline.reads_input; });
    };
    if (project_[start].outline.reads_input) return true;
    if (!reaches_input(start)) return false;
    const bool may_only_try_out = may_be_test(start) && !has_leading_name(start);
    if (!project_[start].has_syntax(Syntax::Python))
      return !may_only_try_out || !uses_other_start(start, reaches_input);
    const auto [own, of_imports] = python_effects(project_, start, reached_.at(start));
    return own.reads || (of_imports.reads && !(of_imports.prints && may_only_try_out));
  }

  /// `why` ends the sentence "FILE is graded instead: ...". `unwanted` is asked once about each start, in their order.
  void dismiss(const std::string& why, const Condition& unwanted) {
    Project::Positions kept;
    for (const size_t start : choice_.starts) {
      if (unwanted(start)) {
        choice_.needs[start] = Need::Rival;
        choice_.reasons[start] = why;
      } else {
        kept.push_back(start);
      }
    }
    choice_.starts = std::move(kept);
  }
  /// If any start is wanted, dismisses the others.
  void prefer(const std::string& why, const Condition& wanted) {
    if (any_start(wanted)) dismiss(why, std::not_fn(wanted));
  }

  /// The rules of docs/programs.md, in their order.
  void narrow_starts() {
    prefer_driver();
    prefer("it is the student's", [&](size_t start) { return !project_[start].supplied; });
    prefer("a mapping chose it", [&](size_t start) { return project_[start].pinned; });
    dismiss_tests();
    prefer("it reads the input", [&](size_t start) { return !only_tries_out(start); });
    prefer("it uses this file", [&](size_t start) { return !is_helper(start); });
    dismiss_old_versions();
    prefer_named();
    dismiss_notebooks();
    dismiss_copies();
    prefer_main();
  }

  void prefer_driver() {
    const std::string why = "it is the problem's driver";
    const Project::Positions drivers = drivers_of(project_);
    if (drivers.empty())
      prefer(why, [&](size_t start) { return runs_own_code(start); });
    else
      prefer(why, [&](size_t start) { return contains(drivers, start); });
  }

  void dismiss_old_versions() {
    const auto is_current = [&](size_t start) { return !is_in_backup_folder(project_[start], rules_.problem); };
    if (any_start([&](size_t start) { return is_current(start) && reads(start); }))
      prefer("this is an old version", is_current);
  }

  void dismiss_notebooks() {
    if (any_start([&](size_t start) { return !was_notebook(project_[start]) && reads(start); }))
      dismiss("it is not a notebook", [&](size_t start) { return was_notebook(project_[start]); });
  }

  void prefer_main() {
    const auto is_main = [&](size_t start) { return is_called_main(project_[start]); };
    const bool only_main_reads = any_start([&](size_t start) { return reads(start); }) &&
                                 !any_start([&](size_t start) { return reads(start) && !is_main(start); });
    if (rules_.main_decides || only_main_reads) prefer("it is called main", is_main);
  }

  /// A supplied script may ask for a module of the student's that has the name of a standard one, such as `queue`.
  [[nodiscard]] bool runs_own_code(size_t start) const {
    return project_[start].supplied && any_file([&](size_t file) { return uses(start, file) && is_own_code(file); });
  }

  /// Whether it only tries out parts of a program that reads the input.
  [[nodiscard]] bool only_tries_out(size_t start) const {
    const bool may_get_input = reads(start) || may_open_files(project_[start]);
    if (!is_own_code(start) || may_get_input || has_leading_name(start)) return false;
    return uses_other_start(start, [&](size_t used) { return reads(used); });
  }

  void prefer_named() {
    const bool any_reads = any_start([&](size_t start) { return reads(start); });
    const auto counts = [&](size_t start) {
      return has_problems_name(start) && (!any_reads || reads(start) || may_open_files(project_[start]));
    };
    if (!any_start(counts)) return;
    prefer("it is named after the problem", [&](size_t start) {
      return counts(start) || (reads(start) && is_named_as_version(project_[start], rules_.problem));
    });
  }

  /// Whether another start uses it. Of two that use each other, the one that itself reads the input is the program.
  [[nodiscard]] bool is_helper(size_t start) const {
    const auto itself_reads = [&](size_t file) { return project_[file].outline.reads_input; };
    return any_start([&](size_t user) {
      if (user == start || !uses(user, start)) return false;
      return !uses(start, user) || (itself_reads(user) && !itself_reads(start));
    });
  }

  void dismiss_tests() {
    const std::string why = "this is a test or a demonstration";
    if (any_start([&](size_t start) { return !may_be_test(start) && reads(start); })) {
      dismiss(why, [&](size_t start) { return may_be_test(start); });
      return;
    }
    const auto is_surely_test = [&](size_t start) {
      const TestEvidence evidence = test_evidence_[start];
      return evidence == TestEvidence::ByFramework || (evidence == TestEvidence::ByName && !reads(start));
    };
    if (any_start(std::not_fn(is_surely_test))) {
      dismiss(why, is_surely_test);
      return;
    }
    // Only tests are left. A single one may be the program despite its name; several show that the rest of the code
    // waits for a driver.
    const Project::Positions ordinary = files_that([&](size_t file) { return is_ordinary_code(file); });
    const auto may_be_program = [&](size_t start) {
      if (choice_.starts.size() != 1 || test_evidence_[start] == TestEvidence::ByFramework) return false;
      return std::ranges::any_of(ordinary, [&](size_t file) {
        return uses(start, file) || project_[file].language == project_[start].language;
      });
    };
    if (has_ordinary_code_) dismiss(why, std::not_fn(may_be_program));
  }

  /// Of identical starts, the one in the fewest folders stays.
  void dismiss_copies() {
    const auto depth = [&](size_t start) { return std::ranges::count(project_[start].path, '/'); };
    std::ranges::stable_sort(choice_.starts, {}, depth);
    std::unordered_set<std::string_view> seen;
    dismiss("this is a copy of it", [&](size_t start) {
      const bool is_first = seen.insert(project_[start].text).second;
      return !is_first;
    });
  }

  /// The program consists of these files and all that they use.
  [[nodiscard]] Project::Positions roots() const {
    Project::Positions roots = files_that([&](size_t file) { return project_[file].supplied; });
    append(roots, choice_.starts);
    if (!choice_.starts.empty()) return roots;
    const auto is_wanted = [&](size_t file) {
      return is_own_code(file) && (!may_be_test(file) || !has_ordinary_code_);
    };
    append(roots, files_that(is_wanted));
    // Headers alone have no language, so their tests have to tell it.
    if (std::ranges::none_of(roots, [&](size_t file) { return project_[file].language; }))
      append(roots, files_that([&](size_t file) { return project_[file].language; }));
    return roots;
  }

  void find_language(const std::vector<bool>& reached) {
    std::set<const Language*> languages;
    for (size_t file = 0; file < project_.size(); ++file)
      if (reached[file] && project_[file].language) languages.insert(project_[file].language);
    // C++ may have parts in C.
    if (languages.size() == 2 && std::ranges::all_of(languages, is_c_family))
      std::erase_if(languages, [](const Language* language) { return language->family == "c"; });
    if (languages.size() == 1) choice_.language = *languages.begin();
  }

  void mark_used(size_t file) {
    choice_.needs[file] = project_[file].is_code() ? Need::Code : Need::Data;
    choice_.reasons[file].clear();
  }

  [[nodiscard]] bool is_in_other_language(const ProjectFile& file) const {
    if (!choice_.language) return false;
    if (file.language) return file.language != choice_.language;
    return file.is_header && !choice_.language->is_header(file.path);
  }

  void mark_unused(size_t position) {
    const ProjectFile& file = project_[position];
    Need& need = choice_.needs[position];
    std::string& reason = choice_.reasons[position];
    if (need == Need::Rival && choice_.starts.size() == 1)
      reason = name_of_file(project_[choice_.starts.front()].path) + " is graded instead: " + reason;
    if (!file.is_code()) {
      need = Need::Unused;
      reason = "it is not source code in a known language";
    } else if (is_in_other_language(file)) {
      if (need != Need::Rival) reason = "the program is in " + choice_.language->name;
      need = Need::Elsewhere;
    } else if (may_be_test(position) && (has_ordinary_code_ || !has_driver())) {
      need = Need::Test;
      reason = "it is a test or a demonstration beside the program";
    }
  }

  [[nodiscard]] bool has_driver() const {
    return choice_.starts.size() == 1 && project_[choice_.starts.front()].supplied;
  }

  /// Copies of a project in folders side by side must not be built together.
  void leave_out_namesakes() {
    const auto identity = [&](size_t file) {
      return project_[file].outline.package + " " + name_of_file(project_[file].path);
    };
    std::set<std::string> names;
    for (const size_t file : files_needed_as(Need::Code)) names.insert(identity(file));
    for (const size_t file : files_needed_as(Need::Spare)) {
      if (!names.contains(identity(file)) || bare_name(project_[file].path) == "__init__") continue;
      choice_.needs[file] = Need::Elsewhere;
      choice_.reasons[file] = "the program has its own file of this name";
    }
  }

  [[nodiscard]] Project::Positions files_needed_as(Need need) const {
    return files_that([&](size_t file) { return choice_.needs[file] == need; });
  }

  /// Two sources that have one of these in common cannot be built together.
  [[nodiscard]] const Outline::Names& definitions_in(size_t file) const {
    const Outline& outline = project_[file].outline;
    return project_[file].has_syntax(Syntax::C) ? outline.signatures : outline.defines;
  }

  /// Where the program may need sources that it does not name, it gets all that can be built with it.
  void add_unnamed_sources() {
    Project::Positions code = files_needed_as(Need::Code);
    const auto may_need_more = [&](size_t file) {
      return project_[file].outline.open_ended || (code.size() > 1 && project_[file].has_syntax(Syntax::C));
    };
    if (!has_driver() && std::ranges::none_of(code, may_need_more)) return;

    const bool has_own_code = std::ranges::any_of(code, [&](size_t file) { return is_own_code(file); });
    const auto is_candidate = [&](size_t file) {
      if (!project_[file].language) return false;
      if (!has_own_code) return choice_.needs[file] == Need::Spare || choice_.needs[file] == Need::Rival;
      return choice_.needs[file] == Need::Spare && !project_[file].has_syntax(Syntax::Python);
    };
    std::unordered_set<std::string_view> defined;
    for (const size_t file : code) defined.insert(definitions_in(file).begin(), definitions_in(file).end());
    for (const size_t file : files_that(is_candidate)) {
      const Outline::Names& names = definitions_in(file);
      if (std::ranges::any_of(names, [&](const std::string& name) { return defined.contains(name); })) continue;
      defined.insert(names.begin(), names.end());
      code.push_back(file);
    }
    const std::vector<bool> reached = project_.reach(code);
    for (size_t file = 0; file < project_.size(); ++file)
      if (reached[file]) mark_used(file);
  }

  const Project& project_;
  const ChoiceRules& rules_;
  std::vector<TestEvidence> test_evidence_;
  bool has_ordinary_code_ = false;
  std::map<size_t, std::vector<bool>> reached_;  ///< From each start.
  std::set<size_t> reading_;                     ///< The starts whose programs read the input.
  Choice choice_;
};

}  // namespace

Choice choose_program(const Project& project, const ChoiceRules& rules) { return Chooser{project, rules}.choose(); }

}  // namespace judge
