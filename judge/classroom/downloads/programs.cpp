#include "judge/classroom/downloads/programs.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "judge/classroom/downloads/problem_names.hpp"
#include "judge/classroom/downloads/secondary_programs.hpp"
#include "judge/language/gather.hpp"
#include "judge/language/notebook.hpp"
#include "judge/language/tool_files.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

constexpr size_t kMostFilesExamined = 1000;

Project project_of(const FileGroup& group) {
  std::vector<const ProjectFile*> files;
  files.reserve(group.size());
  for (const CandidateFile* candidate : group) files.push_back(&candidate->file());
  return Project{files};
}

/// Canvas calls a file that is sent again `main-1.cpp`, yet `lab-1.c` can be a real name. So the suffix is taken off
/// only where something points to the name without it.
void undo_renaming(std::vector<CandidateFile>& all, const Strings& problems) {
  std::set<std::string> mentioned;
  std::map<std::string, std::set<std::string>> uploads_by_original;
  for (const CandidateFile& candidate : all) {
    if (!candidate.may_be_renamed()) continue;
    const Outline& outline = candidate.file().outline;
    mentioned.insert(lower(candidate.upload_name()));
    uploads_by_original[without_upload_suffix(candidate.upload_name())].insert(candidate.upload_name());
    for (const Mention& import : outline.imports) mentioned.insert(lower(name_of_file(import.name)));
    for (const Mention& text : outline.texts) mentioned.insert(lower(name_of_file(text.name)));
  }
  for (CandidateFile& candidate : all) {
    if (!candidate.may_be_renamed()) continue;
    const std::string name = candidate.upload_name();
    const std::string original = without_upload_suffix(name);
    const std::string bare = lower(bare_name(original));
    const bool is_mentioned = mentioned.contains(lower(original)) || mentioned.contains(bare);
    const bool is_only_upload = uploads_by_original[original].size() == 1;
    const bool names_problem = is_only_upload && std::ranges::count(problems, bare, lower) > 0;
    const bool has_header =
        candidate.file().language && (mentioned.contains(bare + ".h") || mentioned.contains(bare + ".hpp"));
    if (is_mentioned || names_problem || has_header) candidate.handed.file.path.replace(0, name.size(), original);
  }
}

Strings those_that_take_a_program(Strings problems, const IntakeOptions& options) {
  std::erase_if(problems, [&](const std::string& problem) { return options.whole_folders.contains(problem); });
  return problems;
}

void find_problems(std::vector<CandidateFile>& all, const IntakeOptions& options) {
  ProblemNames of_course{those_that_take_a_program(options.problems, options)};
  ProblemNames of_chosen{those_that_take_a_program(options.chosen, options)};
  const bool one_is_chosen = options.chosen.size() == 1 && options.whole_folders.empty();
  const auto is_graded = [&](const std::string& id) { return options.chosen.empty() || contains(options.chosen, id); };

  for (CandidateFile& candidate : all) {
    if (!candidate.file().is_code() || candidate.received->share == ReceivedFile::Share::AsHelper) continue;
    const Strings& parts = candidate.placement().parts;
    const std::optional<std::string>& mapped_to = candidate.received->mapped_to;
    candidate.problems = mapped_to ? Strings{*mapped_to} : of_course.named_by(parts, candidate.may_be_renamed());
    candidate.named = !candidate.problems.empty();
    if (!candidate.named) {
      if (one_is_chosen)
        candidate.problems = options.chosen;
      else
        candidate.reason = ask_which_problem("its name is that of no problem");
    } else if (std::ranges::any_of(candidate.problems, is_graded)) {
      std::erase_if(candidate.problems, std::not_fn(is_graded));
      if (candidate.problems.size() > 1)
        candidate.reason = ask_which_problem("it could be for " + join(candidate.problems, " or "));
    } else {
      candidate.fallback = one_is_chosen ? options.chosen : of_chosen.named_by(parts, candidate.may_be_renamed());
      candidate.settle("it is for " + join(candidate.problems, " or ") + ", which is not being graded");
      candidate.problems.clear();
    }
  }
}

/// Among uploads of one name, one counts.
void drop_other_uploads(FileGroup& group, Attempt wanted) {
  std::map<std::string, std::string> counting;
  for (const CandidateFile* candidate : group) {
    const std::string& upload = candidate->placement().upload;
    std::string& best = counting.try_emplace(candidate->upload_name(), upload).first->second;
    const bool is_better = wanted == Attempt::First ? natural_less(upload, best) : natural_less(best, upload);
    if (is_better) best = upload;
  }
  const auto is_outdated = [&](const CandidateFile* candidate) {
    return counting.at(candidate->upload_name()) != candidate->placement().upload;
  };
  for (CandidateFile* candidate : group)
    if (is_outdated(candidate))
      candidate->settle(wanted == Attempt::First ? "an earlier upload counts" : "a later upload replaces it");
  std::erase_if(group, is_outdated);
}

/// The files of one attempt.
struct AttemptFiles {
  FileGroup all;
  std::optional<Project> project;

  /// Those that are for the problem.
  [[nodiscard]] Project::Positions own_files(const std::string& problem) const {
    Project::Positions own;
    for (size_t i = 0; i < all.size(); ++i)
      if (all[i]->problems == Strings{problem}) own.push_back(i);
    // `bob.py` may be Bob's work for this problem, although the course once had one called `bob`.
    const auto is_work = [&](size_t i) { return all[i]->is_program() || (all[i]->named && all[i]->is_source()); };
    if (std::ranges::none_of(own, is_work))
      for (size_t i = 0; i < all.size(); ++i)
        if (all[i]->fallback == Strings{problem}) own.push_back(i);
    return own;
  }

  /// With all that they use, whatever it is named after: first the headers, and then the rest.
  [[nodiscard]] FileGroup with_helpers(const Project::Positions& own) const {
    std::vector<bool> is_helper = project->reach(own);
    FileGroup group;
    group.reserve(own.size());
    for (const size_t i : own) {
      group.push_back(all[i]);
      is_helper[i] = false;
    }
    FileGroup others;
    for (size_t i = 0; i < all.size(); ++i) {
      if (!is_helper[i]) continue;
      if (all[i]->file().is_header)
        group.push_back(all[i]);
      else
        others.push_back(all[i]);
    }
    append(group, others);
    return group;
  }
};

/// The files of which any could be the program.
FileGroup rivals_in(const FileGroup& group, const Choice& choice) {
  FileGroup rivals;
  for (size_t i = 0; i < group.size(); ++i) {
    const bool competes = choice.starts.empty() ? group[i]->file().language != nullptr : contains(choice.starts, i);
    if (competes) rivals.push_back(group[i]);
  }
  return rivals;
}

UnclearFiles unclear_program(const FileGroup& rivals, const Choice& choice, const std::string& problem) {
  UnclearFiles files{.kind = UnclearFiles::Kind::Program, .problems = {problem}};
  files.paths.reserve(rivals.size());
  for (const CandidateFile* rival : rivals) files.paths.push_back(rival->received->path);
  const auto is_mapped = [](const CandidateFile* rival) { return rival->file().pinned; };
  // Without a start, it is the languages that compete, and a mapping prefers none of those.
  files.exclusive = choice.starts.empty() || std::ranges::any_of(rivals, is_mapped);
  return files;
}

Message why_unclear(const FileGroup& rivals, const std::string& problem) {
  constexpr size_t kMostListed = 8;
  constexpr size_t kLongestPath = 200;
  Strings names;
  for (const CandidateFile* rival : rivals) {
    if (names.size() == kMostListed) {
      names.emplace_back("...");
      break;
    }
    names.push_back(shorten(rival->file().path, kLongestPath));
  }
  if (names.empty()) return "it is a header without a source";
  return {"any of " + join(names, ", ") + " could be the program; say which one is for " + problem, Remedy::MapFiles};
}

void add_entry(const FileGroup& group, const std::string& problem, Work& work) {
  const Project project = project_of(group);
  const Choice choice = choose_program(project, {.problem = problem});
  if (!choice.is_clear()) {
    const FileGroup rivals = rivals_in(group, choice);
    const Message reason = why_unclear(rivals, problem);
    if (!rivals.empty()) work.unclear_files.push_back(unclear_program(rivals, choice, problem));
    for (size_t i = 0; i < group.size(); ++i)
      if (group[i]->file().is_code()) group[i]->settle(choice.needs[i] == Need::Test ? choice.reasons[i] : reason);
    work.unclear = true;
    return;
  }
  std::vector<const HandedFile*> handed;
  handed.reserve(group.size());
  for (size_t i = 0; i < group.size(); ++i) {
    handed.push_back(&group[i]->handed);
    const bool is_wanted = choice.needs[i] <= Need::Spare;
    group[i]->settle(is_wanted ? "a submission has no room for it beside the code" : choice.reasons[i]);
  }
  Packed packed = pack_program(handed, project, choice, Need::Spare);
  Entry& entry = work.entries.emplace_back(Entry{.problem = problem, .files = std::move(packed.files)});
  for (const size_t i : packed.kept) {
    CandidateFile& candidate = *group[i];
    // Only the mapping may tell it from another secondary language among the data.
    if (candidate.file().pinned && choice.language->secondary) entry.language = choice.language->id;
    candidate.used = true;
    entry.paths.push_back(candidate.received->path);
    if (candidate.placement().late) entry.late = true;
    if (!entry.submitted_at) entry.submitted_at = candidate.placement().submitted_at;
  }
}

/// Tests that are named after the problem are no program, if one that is named after nothing lies beside them.
bool are_tests_of_other_program(const FileGroup& group, const AttemptFiles& attempt) {
  const auto is_test_or_data = [](const CandidateFile* candidate) {
    return !candidate->file().is_code() || looks_like_a_test(candidate->file());
  };
  const auto is_program_without_problem = [](const CandidateFile* candidate) {
    return candidate->problems.size() != 1 && !candidate->settled && candidate->is_program();
  };
  return std::ranges::all_of(group, is_test_or_data) && std::ranges::any_of(attempt.all, is_program_without_problem);
}

void add_entries_for(const std::string& problem, const std::map<std::string, AttemptFiles>& attempts, Attempt wanted,
                     Work& work) {
  std::map<std::string, FileGroup> groups;
  for (const auto& [attempt, files] : attempts) {
    FileGroup group = files.with_helpers(files.own_files(problem));
    if (!group.empty() && !are_tests_of_other_program(group, files)) groups[attempt] = std::move(group);
  }
  if (groups.empty()) return;
  const std::string counting = wanted == Attempt::First ? groups.begin()->first : groups.rbegin()->first;
  for (const auto& [attempt, group] : groups) {
    if (attempt == counting || wanted == Attempt::Best)
      add_entry(group, problem, work);
    else
      for (CandidateFile* candidate : group) candidate->settle("the attempt of " + counting + " counts");
  }
}

/// Sorts one student's files into programs and skipped files.
class WorkSorter {
 public:
  WorkSorter(const IntakeOptions& options, Work found) : options_{options}, work_{std::move(found)} {}

  Work sort(const std::vector<ReceivedFile>& files) && {
    for (const ReceivedFile* received : worth_examining(files)) examine(*received);
    undo_renaming(all_, options_.problems);
    find_problems(all_, options_);
    add_secondary_sources();

    std::map<std::string, AttemptFiles> attempts;
    std::set<std::string> problems;
    for (CandidateFile& candidate : all_) {
      attempts[candidate.placement().attempt].all.push_back(&candidate);
      if (candidate.problems.size() == 1) problems.insert(candidate.problems.front());
      if (candidate.fallback.size() == 1) problems.insert(candidate.fallback.front());
    }
    for (auto& [attempt, own] : attempts) {
      drop_other_uploads(own.all, options_.attempt);
      own.project.emplace(project_of(own.all));
    }
    for (const std::string& problem : problems) add_entries_for(problem, attempts, options_.attempt, work_);
    skip_unused();
    return std::move(work_);
  }

 private:
  void skip(const ReceivedFile& received, Message reason) {
    if (received.share != ReceivedFile::Share::None) return;
    work_.skipped.push_back({.path = received.path, .reason = std::move(reason)});
  }
  [[nodiscard]] bool is_code(const ReceivedFile& received) const {
    return options_.languages.is_code(received.path) || is_notebook(received.path);
  }

  /// The code, and then the data. Skips the rest.
  std::vector<const ReceivedFile*> worth_examining(const std::vector<ReceivedFile>& files) {
    const std::vector<bool> is_tool_file = tool_files_among(files);
    std::vector<const ReceivedFile*> code;
    std::vector<const ReceivedFile*> data;
    for (size_t i = 0; i < files.size(); ++i) {
      const ReceivedFile& received = files[i];
      if (is_tool_file[i]) {
        skip(received, kClutterReason);
        if (is_code(received)) has_code_among_tool_files_ = true;
      } else if (is_code(received)) {
        code.push_back(&received);
      } else if (received.bytes && data.size() < kMostFilesExamined) {
        data.push_back(&received);
      } else {
        skip(received, kNotCodeReason);
      }
    }
    if (code.size() > kMostFilesExamined) {
      for (const ReceivedFile* received : code)
        skip(*received, {"the student has more than 1000 files of code; leave some out", Remedy::SkipFiles});
      code.clear();
      work_.unclear = true;
    }
    append(code, data);
    return code;
  }

  [[nodiscard]] Message why_not_code(const ReceivedFile& received) const {
    const Language* language = options_.languages.secondary_of_file(received.placement->parts.back());
    if (!language) return kNotCodeReason;
    return {"it is taken for a script in " + language->name + " beside the work; if it is the solution, say for what",
            Remedy::MapFiles};
  }

  void examine(const ReceivedFile& received) {
    if (!received.bytes) {
      skip(received, {"it was not read, as the student has too much code; leave some out", Remedy::SkipFiles});
      work_.unclear = true;
      return;
    }
    try {
      File file{.name = join(received.placement->parts, "/"), .bytes = *received.bytes};
      HandedFile handed = examine_file(std::move(file), options_.languages, options_.encoding);
      CandidateFile& candidate = all_.emplace_back(CandidateFile{.received = &received, .handed = std::move(handed)});
      candidate.handed.file.pinned = received.mapped_to.has_value();
      if (!candidate.file().is_code()) candidate.settle(why_not_code(received));
      if (received.share != ReceivedFile::Share::None) candidate.settled = true;
    } catch (const InputError& error) {
      skip(received, error.what());
      has_bad_notebook_ = true;
    }
  }

  /// They were examined as data. Those that turn out to be programs now become code.
  void add_secondary_sources() {
    std::vector<CandidateFile> sources;
    std::vector<size_t> positions;  // Of each of those in `all_`.
    for (size_t i = 0; i < all_.size(); ++i) {
      const ReceivedFile& received = *all_[i].received;
      const Language* language = options_.languages.secondary_of_file(all_[i].file().path);
      if (!language || received.share != ReceivedFile::Share::None) continue;
      const File file{.name = join(received.placement->parts, "/"), .bytes = *received.bytes};
      CandidateFile& source = sources.emplace_back(
          CandidateFile{.received = &received,
                        .handed = examine_file(file, options_.languages.with({language->id}), options_.encoding)});
      source.handed.file.pinned = received.mapped_to.has_value();
      positions.push_back(i);
    }
    if (sources.empty()) return;
    undo_renaming(sources, options_.problems);
    find_problems(sources, options_);

    std::map<std::string, FileGroup> others_by_attempt;
    std::map<std::string, FileGroup> sources_by_attempt;
    for (CandidateFile& other : all_) others_by_attempt[other.placement().attempt].push_back(&other);
    for (CandidateFile& source : sources) sources_by_attempt[source.placement().attempt].push_back(&source);
    for (const auto& [attempt, own] : sources_by_attempt) {
      for (CandidateFile* source : find_secondary_programs(others_by_attempt[attempt], own, options_)) {
        all_[positions[static_cast<size_t>(source - sources.data())]] = std::move(*source);
        work_.secondary_attempts.insert(attempt);
      }
    }
    // The others were read only in case they were programs.
    std::erase_if(all_, [&](const CandidateFile& candidate) {
      const std::string& path = candidate.file().path;
      const bool is_spare =
          !candidate.file().is_code() && options_.languages.secondary_of_file(path) && !may_be_data(path);
      if (is_spare) skip(*candidate.received, why_not_code(*candidate.received));
      return is_spare;
    });
  }

  void skip_unused() {
    std::set<std::string> graded;
    for (const Entry& entry : work_.entries) graded.insert(entry.problem);
    const bool is_complete = !graded.empty() && graded.size() >= options_.chosen.size();
    const bool has_all_chosen = is_complete && !options_.chosen.empty();
    if (has_bad_notebook_ && !is_complete) work_.unclear = true;
    if (has_code_among_tool_files_ && graded.empty()) work_.unclear = true;
    for (const CandidateFile& candidate : all_) {
      if (candidate.used) continue;
      const bool is_test_or_empty = looks_like_a_test(candidate.file()) || trim(candidate.file().text).empty();
      if (!candidate.settled && is_test_or_empty && !graded.empty()) {
        skip(*candidate.received, "it is a test or an empty file beside the program");
        continue;
      }
      skip(*candidate.received,
           candidate.reason.empty() ? "it is a test, and there is no program for it" : candidate.reason);
      const bool may_be_work = candidate.is_program() || !has_all_chosen;
      if (!candidate.settled && may_be_work) work_.unclear = true;
    }
  }

  const IntakeOptions& options_;
  std::vector<CandidateFile> all_;
  Work work_;
  bool has_bad_notebook_ = false, has_code_among_tool_files_ = false;  ///< These matter only if a program is missing.
};

}  // namespace

std::vector<bool> tool_files_among(const std::vector<ReceivedFile>& files) {
  Strings paths;
  paths.reserve(files.size());
  for (const ReceivedFile& received : files) paths.push_back(join(received.placement->parts, "/"));
  std::vector<bool> is_tool_file = find_tool_files(paths);
  for (size_t i = 0; i < files.size(); ++i)
    if (files[i].mapped_to && !is_tool_file[i]) return is_tool_file;
  for (size_t i = 0; i < files.size(); ++i)
    if (files[i].mapped_to) is_tool_file[i] = false;
  return is_tool_file;
}

Message ask_which_problem(const std::string& doubt) {
  return {doubt + "; choose a single problem, or say which one the file is for", Remedy::ChooseProblem};
}

Work find_programs(const std::vector<ReceivedFile>& files, const IntakeOptions& options, Work found) {
  return WorkSorter{options, std::move(found)}.sort(files);
}

}  // namespace judge
