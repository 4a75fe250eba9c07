#include "judge/language/choice.hpp"

#include <unordered_set>

#include "judge/language/starts.hpp"

namespace judge {
namespace {

bool is_c_family(const Language* language) { return language && is_among(language->family, "c cpp"); }

class Chooser {
 public:
  Chooser(const Project& project, const ChoiceRules& rules) : project_{project}, rules_{rules} {
    choice_.needs.resize(project.size(), Need::Spare);
    choice_.reasons.resize(project.size());
    find_asides();
  }

  Choice choose() && {
    find_starts();
    narrow_starts();
    const std::vector<bool> reached = project_.reach(roots());
    find_language(reached);
    for (size_t file = 0; file < project_.size(); ++file) place(file, reached[file]);
    if (choice_.is_clear()) {
      leave_twins();
      add_unnamed_sources();
    }
    return std::move(choice_);
  }

 private:
  using Sign = std::function<bool(size_t)>;

  [[nodiscard]] Project::Positions files_that(const Sign& sign) const {
    Project::Positions found;
    for (size_t file = 0; file < project_.size(); ++file)
      if (sign(file)) found.push_back(file);
    return found;
  }
  [[nodiscard]] bool is_own_code(size_t file) const { return project_[file].is_code() && !project_[file].supplied; }
  [[nodiscard]] bool is_plain(size_t file) const {
    return is_own_code(file) && asides_[file] == Aside::No && !trim(project_[file].text).empty();
  }

  void find_asides() {
    const Project::Positions code = files_that([&](size_t file) { return is_own_code(file); });
    std::string shared = code.empty() ? "" : project_[code.front()].path;
    for (const size_t file : code)
      shared = folder_of({shared.begin(), std::ranges::mismatch(shared, project_[file].path).in1});
    asides_.resize(project_.size());
    for (const size_t file : code)
      if (!is_named_after(project_[file], rules_.problem) || project_[file].outline.uses_test_framework)
        asides_[file] = aside_of(project_[file], folder_of(project_[file].path).substr(shared.size()));
    has_plain_code_ = std::ranges::any_of(code, [&](size_t file) { return is_plain(file); });
  }

  void find_starts() {
    // More than this many programs stay unclear anyway, and comparing each with each would take long.
    constexpr size_t kMostCompared = 64;
    choice_.starts = files_that([&](size_t file) {
      return project_[file].language && project_[file].outline.has_main && bare_name(project_[file].path) != "__init__";
    });
    for (const size_t start : choice_.starts) {
      std::vector<bool>& reached = reached_[start] = std::vector<bool>(project_.size());
      reached[start] = true;
      if (choice_.starts.size() <= kMostCompared) reached = project_.reach({start});
    }
    for (const size_t start : choice_.starts) {
      if (!gets_input(start)) continue;
      reading_.insert(start);
      if (asides_[start] == Aside::Perhaps) asides_[start] = Aside::No;
    }
  }

  [[nodiscard]] bool uses_start(size_t user, const Sign& sign) const {
    return any_start([&](size_t start) { return start != user && reached_.at(user)[start] && sign(start); });
  }
  [[nodiscard]] bool is_named(size_t file) const { return is_named_after(project_[file], rules_.problem); }
  /// Whether its name puts it above the programs that it uses.
  [[nodiscard]] bool leads(size_t start) const {
    return is_named(start) ||
           (is_called_main(project_[start]) && !uses_start(start, [&](size_t used) { return is_named(used); }));
  }

  /// Trying out a function of a program that reads the input is not reading it.
  [[nodiscard]] bool gets_input(size_t start) const {
    const auto reaches_input = [&](size_t from) {
      const std::vector<bool>& reached = reached_.at(from);
      return !files_that([&](size_t file) { return reached[file] && project_[file].outline.reads_input; }).empty();
    };
    if (project_[start].outline.reads_input) return true;
    if (!reaches_input(start)) return false;
    const bool may_be_trial = asides_[start] != Aside::No && !leads(start);
    if (!project_[start].has_syntax(Syntax::Python)) return !may_be_trial || !uses_start(start, reaches_input);
    const auto [own, of_imports] = python_effects(project_, start, reached_.at(start));
    return own.reads || (of_imports.reads && !(of_imports.prints && may_be_trial));
  }

  void dismiss(const std::string& why, const Sign& unwanted) {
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
  void prefer(const std::string& why, const Sign& sign) {
    if (any_start(sign)) dismiss(why, std::not_fn(sign));
  }
  [[nodiscard]] bool any_start(const Sign& sign) const { return std::ranges::any_of(choice_.starts, sign); }
  [[nodiscard]] bool reads(size_t start) const { return reading_.contains(start); }

  void narrow_starts() {
    const Project::Positions drivers = drivers_of(project_);
    prefer("it is the problem's driver", [&](size_t start) { return contains(drivers, start); });
    if (drivers.empty()) prefer("it is the problem's driver", [&](size_t start) { return runs_own_code(start); });
    prefer("it is the student's", [&](size_t start) { return !project_[start].supplied; });
    prefer("a mapping chose it", [&](size_t start) { return project_[start].pinned; });
    dismiss_asides();
    prefer("it reads the input", [&](size_t start) { return !is_trial(start); });
    prefer("it uses this file", [&](size_t start) { return !is_helper(start); });
    const auto is_current = [&](size_t start) { return !is_put_away(project_[start], rules_.problem); };
    if (any_start([&](size_t start) { return is_current(start) && reads(start); }))
      prefer("this is an old version", is_current);
    prefer_named();
    if (any_start([&](size_t start) { return !was_notebook(project_[start]) && reads(start); }))
      dismiss("it is not a notebook", [&](size_t start) { return was_notebook(project_[start]); });
    dismiss_copies();
    const auto is_main = [&](size_t start) { return is_called_main(project_[start]); };
    const bool only_main_reads = any_start([&](size_t start) { return reads(start); }) &&
                                 !any_start([&](size_t start) { return reads(start) && !is_main(start); });
    if (rules_.main_decides || only_main_reads) prefer("it is called main", is_main);
  }

  /// A supplied script may ask for a module of the student's that has the name of a standard one, such as `queue`.
  [[nodiscard]] bool runs_own_code(size_t start) const {
    const auto calls = [&](size_t other) { return reached_.at(start)[other] && is_own_code(other); };
    return project_[start].supplied && !files_that(calls).empty();
  }

  /// It only tries out parts of a program that reads the input.
  [[nodiscard]] bool is_trial(size_t start) const {
    return is_own_code(start) && !reads(start) && !leads(start) && !may_open_files(project_[start]) &&
           uses_start(start, [&](size_t used) { return reads(used); });
  }

  void prefer_named() {
    const bool any_reads = any_start([&](size_t start) { return reads(start); });
    const auto counts = [&](size_t start) {
      return is_named(start) && (!any_reads || reads(start) || may_open_files(project_[start]));
    };
    if (!any_start(counts)) return;
    prefer("it is named after the problem", [&](size_t start) {
      return counts(start) || (reads(start) && is_named_as_version(project_[start], rules_.problem));
    });
  }

  [[nodiscard]] bool is_helper(size_t start) const {
    const auto itself_reads = [&](size_t file) { return project_[file].outline.reads_input; };
    return any_start([&](size_t user) {
      return user != start && reached_.at(user)[start] &&
             (!reached_.at(start)[user] || (itself_reads(user) && !itself_reads(start)));
    });
  }

  void dismiss_asides() {
    const std::string why = "this is a test or a demonstration";
    const auto is_aside = [&](size_t start) { return asides_[start] != Aside::No; };
    if (any_start([&](size_t start) { return !is_aside(start) && reads(start); })) {
      dismiss(why, is_aside);
      return;
    }
    const auto is_surely_aside = [&](size_t start) {
      return asides_[start] == Aside::ByFramework || (asides_[start] == Aside::ByName && !reads(start));
    };
    if (any_start(std::not_fn(is_surely_aside))) {
      dismiss(why, is_surely_aside);
      return;
    }
    // Only tests are left. One may be the program for all its name; several show that the rest waits for a driver.
    const Project::Positions plain = files_that([&](size_t file) { return is_plain(file); });
    const auto may_be_program = [&](size_t start) {
      return choice_.starts.size() == 1 && asides_[start] != Aside::ByFramework &&
             std::ranges::any_of(plain, [&](size_t file) {
               return reached_.at(start)[file] || project_[file].language == project_[start].language;
             });
    };
    if (has_plain_code_) dismiss(why, std::not_fn(may_be_program));
  }

  void dismiss_copies() {
    std::ranges::stable_sort(choice_.starts, {},
                             [&](size_t start) { return std::ranges::count(project_[start].path, '/'); });
    std::unordered_set<std::string_view> seen;
    dismiss("this is a copy of it", [&](size_t start) { return !seen.insert(project_[start].text).second; });
  }

  /// What the program is made of, apart from all that these use.
  [[nodiscard]] Project::Positions roots() const {
    Project::Positions roots = files_that([&](size_t file) { return project_[file].supplied; });
    append(roots, choice_.starts);
    if (!choice_.starts.empty()) return roots;
    append(roots, files_that([&](size_t file) {
             return is_own_code(file) && (asides_[file] == Aside::No || !has_plain_code_);
           }));
    // Headers alone have no language, so their tests have to tell it.
    if (std::ranges::none_of(roots, [&](size_t file) { return project_[file].language; }))
      append(roots, files_that([&](size_t file) { return project_[file].language; }));
    return roots;
  }

  void find_language(const std::vector<bool>& reached) {
    std::set<const Language*> languages;
    for (size_t file = 0; file < project_.size(); ++file)
      if (reached[file] && project_[file].language) languages.insert(project_[file].language);
    if (languages.size() == 2 && std::ranges::all_of(languages, is_c_family))
      std::erase_if(languages, [](const Language* language) { return language->family == "c"; });
    if (languages.size() == 1) choice_.language = *languages.begin();
  }

  void place(size_t position, bool reached) {
    const ProjectFile& file = project_[position];
    const Language* language = choice_.language;
    Need& need = choice_.needs[position];
    std::string& reason = choice_.reasons[position];
    if (need == Need::Rival && choice_.starts.size() == 1)
      reason = name_of_file(project_[choice_.starts.front()].path) + " is graded instead: " + reason;
    const bool is_foreign =
        language && (file.language ? file.language != language : file.is_header && !language->is_header(file.path));
    if (reached) {
      need = file.is_code() ? Need::Code : Need::Data;
      reason.clear();
    } else if (!file.is_code()) {
      need = Need::Unused;
      reason = "it is not source code in a known language";
    } else if (is_foreign) {
      if (need != Need::Rival) reason = "the program is in " + language->name;
      need = Need::Elsewhere;
    } else if (asides_[position] != Aside::No && (has_plain_code_ || !has_driver())) {
      need = Need::Test;
      reason = "it is a test or a demonstration beside the program";
    }
  }

  [[nodiscard]] bool has_driver() const {
    return choice_.starts.size() == 1 && project_[choice_.starts.front()].supplied;
  }

  /// Copies of a project in folders side by side must not be built together.
  void leave_twins() {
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

  /// Where the program may need sources that it does not name, it gets all that can be built with it.
  void add_unnamed_sources() {
    Project::Positions code = files_needed_as(Need::Code);
    const auto is_open = [&](size_t file) {
      return project_[file].outline.open_ended || (code.size() > 1 && project_[file].has_syntax(Syntax::C));
    };
    if (!has_driver() && std::ranges::none_of(code, is_open)) return;
    std::unordered_set<std::string_view> defined;
    const auto definitions = [&](size_t file) -> const Outline::Names& {
      const Outline& outline = project_[file].outline;
      return project_[file].has_syntax(Syntax::C) ? outline.signatures : outline.defines;
    };
    for (const size_t file : code) defined.insert(definitions(file).begin(), definitions(file).end());
    const bool has_own = std::ranges::any_of(code, [&](size_t file) { return is_own_code(file); });
    for (const size_t file : files_that([&](size_t own) {
           return choice_.needs[own] == Need::Spare || (choice_.needs[own] == Need::Rival && !has_own);
         })) {
      const Outline::Names& names = definitions(file);
      if (!project_[file].language || (has_own && project_[file].has_syntax(Syntax::Python)) ||
          std::ranges::any_of(names, [&](const std::string& name) { return defined.contains(name); }))
        continue;
      defined.insert(names.begin(), names.end());
      code.push_back(file);
    }
    const std::vector<bool> reached = project_.reach(code);
    for (const size_t file : files_that([&](size_t own) { return reached[own]; })) place(file, true);
  }

  const Project& project_;
  const ChoiceRules& rules_;
  std::vector<Aside> asides_;
  bool has_plain_code_ = false;
  std::map<size_t, std::vector<bool>> reached_;  ///< From each start.
  std::set<size_t> reading_;                     ///< The starts whose programs read the input.
  Choice choice_;
};

}  // namespace

Choice choose_program(const Project& project, const ChoiceRules& rules) { return Chooser{project, rules}.choose(); }

}  // namespace judge
