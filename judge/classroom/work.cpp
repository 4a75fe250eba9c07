#include "judge/classroom/work.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "judge/classroom/naming.hpp"
#include "judge/language/gather.hpp"
#include "judge/language/notebook.hpp"
#include "judge/language/tool_files.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

constexpr size_t kMostPieces = 1000;
constexpr const char* kNotCode = "it is not source code in a known language";

struct Candidate {
  const Piece* piece;
  HandedFile handed;
  Strings problems;    ///< Those that it could be for.
  bool named = false;  ///< Its path or a mapping says so; it is not just that one problem is being graded.
  Strings fallback;    ///< The same among those being graded, if it is named after another.
  Message reason;      ///< Why it is left, unless it is used.
  bool used = false;
  bool settled = false;  ///< It is plain what it is, even if it is left.

  [[nodiscard]] const ProjectFile& file() const { return handed.file; }
  [[nodiscard]] const Placement& placement() const { return *piece->placement; }
  /// The file or archive that was uploaded.
  [[nodiscard]] std::string upload_name() const { return file().path.substr(0, file().path.find('/')); }
  [[nodiscard]] bool is_program() const {
    return file().language && file().outline.has_main && !looks_like_a_test(file());
  }
};
using Pointers = std::vector<Candidate*>;

Project project_of(const Pointers& group) {
  std::vector<const ProjectFile*> files;
  files.reserve(group.size());
  for (const Candidate* c : group) files.push_back(&c->file());
  return Project{files};
}

/// Canvas calls a file that is sent again `main-1.cpp`, yet `lab-1.c` can be a real name.
void undo_renaming(std::vector<Candidate>& all, const Strings& problems) {
  std::set<std::string> spoken_of;
  std::map<std::string, std::set<std::string>> renamed;
  for (const Candidate& c : all) {
    if (c.placement().upload.empty()) continue;
    const Outline& outline = c.file().outline;
    spoken_of.insert(lower(c.upload_name()));
    renamed[without_upload_suffix(c.upload_name())].insert(c.upload_name());
    for (const Mention& import : outline.imports) spoken_of.insert(lower(name_of_file(import.name)));
    for (const Mention& text : outline.texts) spoken_of.insert(lower(name_of_file(text.name)));
  }
  for (Candidate& c : all) {
    if (c.placement().upload.empty()) continue;
    const std::string name = c.upload_name();
    const std::string plain = without_upload_suffix(name);
    const std::string bare = lower(bare_name(plain));
    const bool is_problems = renamed[plain].size() == 1 && std::ranges::count(problems, bare, lower) > 0;
    const bool is_implementation =
        c.file().language && (spoken_of.contains(bare + ".h") || spoken_of.contains(bare + ".hpp"));
    if (spoken_of.contains(lower(plain)) || spoken_of.contains(bare) || is_problems || is_implementation)
      c.handed.file.path.replace(0, name.size(), plain);
  }
}

void find_problems(std::vector<Candidate>& all, const IntakeOptions& options) {
  ProblemNames of_course{options.problems};
  ProblemNames of_chosen{options.chosen};
  const Strings only = options.chosen.size() == 1 ? options.chosen : Strings{};
  for (Candidate& c : all) {
    if (!c.file().is_code()) continue;
    const Strings& parts = c.placement().parts;
    const bool renamed = !c.placement().upload.empty();
    c.problems = c.piece->mapped_to ? Strings{*c.piece->mapped_to} : of_course.named_by(parts, renamed);
    c.named = !c.problems.empty();
    const auto is_chosen = [&](const std::string& id) {
      return options.chosen.empty() || contains(options.chosen, id);
    };
    if (!c.named) {
      c.problems = only;
    } else if (std::ranges::any_of(c.problems, is_chosen)) {
      std::erase_if(c.problems, std::not_fn(is_chosen));
    } else {
      c.fallback = only.empty() ? of_chosen.named_by(parts, renamed) : only;
      c.reason = "it is for " + join(c.problems, " or ") + ", which is not being graded";
      c.settled = true;
      c.problems.clear();
    }
    if (c.problems.size() == 1 || c.settled) continue;
    const std::string doubt =
        c.named ? "it could be for " + join(c.problems, " or ") : "its name is that of no problem";
    c.reason = {doubt + "; choose a single problem, or map the file to one", Remedy::ChooseProblem};
  }
}

void leave(Candidate& c, Message reason) {
  c.reason = std::move(reason);
  c.settled = true;
}

/// Among uploads of one name, one counts.
void drop_other_uploads(Pointers& group, Attempt wanted) {
  std::map<std::string, std::string> counting;
  for (const Candidate* c : group) {
    const std::string& own = c->placement().upload;
    std::string& best = counting.try_emplace(c->upload_name(), own).first->second;
    if (wanted == Attempt::First ? natural_less(own, best) : natural_less(best, own)) best = own;
  }
  const auto is_outdated = [&](const Candidate* c) { return counting.at(c->upload_name()) != c->placement().upload; };
  for (Candidate* c : group)
    if (is_outdated(c)) leave(*c, wanted == Attempt::First ? "an earlier upload counts" : "a later upload replaces it");
  std::erase_if(group, is_outdated);
}

/// The files of one attempt.
struct AttemptFiles {
  Pointers all;
  std::optional<Project> project;

  /// Those that are for the problem.
  [[nodiscard]] Project::Positions own_files(const std::string& problem) const {
    Project::Positions own;
    for (size_t i = 0; i < all.size(); ++i)
      if (all[i]->problems == Strings{problem}) own.push_back(i);
    // `bob.py` may be Bob's work for this problem, although the course once had one called `bob`.
    const auto is_work = [&](size_t i) {
      return all[i]->is_program() || (all[i]->named && all[i]->file().language && !looks_like_a_test(all[i]->file()));
    };
    if (std::ranges::none_of(own, is_work))
      for (size_t i = 0; i < all.size(); ++i)
        if (all[i]->fallback == Strings{problem}) own.push_back(i);
    return own;
  }

  /// With all that they use, whatever it is named after.
  [[nodiscard]] Pointers with_helpers(const Project::Positions& own) const {
    std::vector<bool> is_helper = project->reach(own);
    Pointers group;
    group.reserve(own.size());
    for (const size_t i : own) {
      group.push_back(all[i]);
      is_helper[i] = false;
    }
    for (const bool header : {true, false})
      for (size_t i = 0; i < all.size(); ++i)
        if (is_helper[i] && all[i]->file().is_header == header) group.push_back(all[i]);
    return group;
  }
};

Message why_unclear(const Pointers& group, const Choice& choice, const std::string& problem) {
  constexpr size_t kMostListed = 8;
  Strings names;
  for (size_t i = 0; i < group.size(); ++i) {
    const bool competes = choice.starts.empty() ? group[i]->file().language != nullptr : contains(choice.starts, i);
    if (competes && names.size() <= kMostListed)
      names.push_back(names.size() < kMostListed ? shorten(group[i]->file().path, 200) : "...");
  }
  if (names.empty()) return "it is a header without a source";
  return {"any of " + join(names, ", ") + " could be the program; map the right one to " + problem, Remedy::MapFiles};
}

void add_entry(const Pointers& group, const std::string& problem, Work& work) {
  const Project project = project_of(group);
  const Choice choice = choose_program(project, {.problem = problem});
  if (!choice.is_clear()) {
    const Message reason = why_unclear(group, choice, problem);
    for (size_t i = 0; i < group.size(); ++i)
      if (group[i]->file().is_code()) leave(*group[i], choice.needs[i] == Need::Test ? choice.reasons[i] : reason);
    work.unclear = true;
    return;
  }
  std::vector<const HandedFile*> handed;
  handed.reserve(group.size());
  for (size_t i = 0; i < group.size(); ++i) {
    handed.push_back(&group[i]->handed);
    const bool is_wanted = choice.needs[i] <= Need::Spare;
    leave(*group[i], is_wanted ? "a submission has no room for it beside the code" : choice.reasons[i]);
  }
  Packed packed = pack_program(handed, project, choice, Need::Spare);
  Entry& entry = work.entries.emplace_back(Entry{.problem = problem, .files = std::move(packed.files)});
  for (const size_t i : packed.kept) {
    Candidate& c = *group[i];
    c.used = true;
    entry.paths.push_back(c.piece->path);
    entry.late |= c.placement().late;
    if (!entry.submitted_at) entry.submitted_at = c.placement().submitted_at;
  }
}

void sort_out_problem(const std::string& problem, const std::map<std::string, AttemptFiles>& attempts, Attempt wanted,
                      Work& work) {
  std::map<std::string, Pointers> groups;
  for (const auto& [attempt, files] : attempts) {
    Pointers group = files.with_helpers(files.own_files(problem));
    const auto is_only_a_test = [](const Candidate* c) { return !c->file().is_code() || looks_like_a_test(c->file()); };
    // Tests that are named after the problem are no program, if one that is named after nothing lies beside them.
    const auto is_loose = [](const Candidate* c) { return c->problems.size() != 1 && !c->settled && c->is_program(); };
    if (!group.empty() && !(std::ranges::all_of(group, is_only_a_test) && std::ranges::any_of(files.all, is_loose)))
      groups[attempt] = std::move(group);
  }
  if (groups.empty()) return;
  const std::string counting = wanted == Attempt::First ? groups.begin()->first : groups.rbegin()->first;
  for (const auto& [attempt, group] : groups) {
    if (attempt == counting || wanted == Attempt::Best)
      add_entry(group, problem, work);
    else
      for (Candidate* c : group) leave(*c, "the attempt of " + counting + " counts");
  }
}

/// Sorts one student's files.
class WorkSorter {
 public:
  explicit WorkSorter(const IntakeOptions& options) : options_{options} {}

  Work sort(const std::vector<Piece>& files) && {
    const std::vector<const Piece*> pieces = worth_examining(files);
    for (const Piece* piece : pieces) examine(*piece);
    undo_renaming(all_, options_.problems);
    find_problems(all_, options_);

    std::map<std::string, AttemptFiles> attempts;
    std::set<std::string> problems;
    for (Candidate& c : all_) {
      attempts[c.placement().attempt].all.push_back(&c);
      for (const Strings& ids : {c.problems, c.fallback})
        if (ids.size() == 1) problems.insert(ids.front());
    }
    for (auto& [attempt, own] : attempts) {
      drop_other_uploads(own.all, options_.attempt);
      own.project.emplace(project_of(own.all));
    }
    for (const std::string& problem : problems) sort_out_problem(problem, attempts, options_.attempt, work_);
    account_for_the_rest();
    return std::move(work_);
  }

 private:
  void skip(const Piece& piece, Message reason) { work_.skipped.push_back({piece.path, std::move(reason)}); }
  [[nodiscard]] bool is_code(const Piece& piece) const {
    return options_.languages.is_code(piece.path) || is_notebook(piece.path);
  }

  std::vector<const Piece*> worth_examining(const std::vector<Piece>& files) {
    Strings paths;
    paths.reserve(files.size());
    for (const Piece& piece : files) paths.push_back(join(piece.placement->parts, "/"));
    const std::vector<bool> is_tools = find_tool_files(paths);
    // A mapping that matches a whole folder does not mean the environment in it.
    bool all_mapped_are_tools = true;
    for (size_t i = 0; i < files.size(); ++i) all_mapped_are_tools &= is_tools[i] || !files[i].mapped_to;
    std::vector<const Piece*> code;
    std::vector<const Piece*> data;
    for (size_t i = 0; i < files.size(); ++i) {
      const Piece& piece = files[i];
      if (is_tools[i] && !(piece.mapped_to && all_mapped_are_tools)) {
        skip(piece, "it is a system's or a tool's file");
        has_tools_code_ |= is_code(piece);
      } else if (is_code(piece)) {
        code.push_back(&piece);
      } else if (piece.bytes && data.size() < kMostPieces) {
        data.push_back(&piece);
      } else {
        skip(piece, kNotCode);
      }
    }
    if (code.size() > kMostPieces) {
      for (const Piece* piece : std::exchange(code, {}))
        skip(*piece, {"the student has more than 1000 files of code; map some to `skip`", Remedy::SkipFiles});
      work_.unclear = true;
    }
    append(code, data);
    return code;
  }

  void examine(const Piece& piece) {
    if (!piece.bytes) {
      skip(piece, {"it was not read, as the student has too much code; map some to `skip`", Remedy::SkipFiles});
      work_.unclear = true;
      return;
    }
    try {
      Candidate& c =
          all_.emplace_back(Candidate{.piece = &piece,
                                      .handed = examine_file({join(piece.placement->parts, "/"), *piece.bytes},
                                                             options_.languages, options_.encoding)});
      c.handed.file.pinned = piece.mapped_to.has_value();
      if (!c.file().is_code()) leave(c, kNotCode);
    } catch (const InputError& error) {
      skip(piece, error.what());
      has_bad_notebook_ = true;
    }
  }

  void account_for_the_rest() {
    std::set<std::string> graded;
    for (const Entry& entry : work_.entries) graded.insert(entry.problem);
    const bool is_complete = !graded.empty() && graded.size() >= options_.chosen.size();
    const bool all_are_known = is_complete && !options_.chosen.empty();
    work_.unclear |= (has_bad_notebook_ && !is_complete) || (has_tools_code_ && graded.empty());
    for (const Candidate& c : all_) {
      if (c.used) continue;
      const bool is_aside = looks_like_a_test(c.file()) || trim(c.file().text).empty();
      if (!c.settled && is_aside && !graded.empty()) {
        skip(*c.piece, "it is a test or an empty file beside the program");
        continue;
      }
      skip(*c.piece, c.reason.empty() ? "it is a test, and there is no program for it" : c.reason);
      work_.unclear |= !c.settled && (c.is_program() || !all_are_known);
    }
  }

  const IntakeOptions& options_;
  std::vector<Candidate> all_;
  Work work_;
  bool has_bad_notebook_ = false, has_tools_code_ = false;  ///< These matter only if a program is missing.
};

}  // namespace

Bytes work_appetite(const std::string& name, const Languages& languages) { return worth_reading(name, languages); }

Work sort_out(const std::vector<Piece>& files, const IntakeOptions& options) { return WorkSorter{options}.sort(files); }

}  // namespace judge
