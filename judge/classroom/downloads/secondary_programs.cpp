#include "judge/classroom/downloads/secondary_programs.hpp"

#include "judge/language/secondary.hpp"

namespace judge {
namespace {

TargetProblem target_problem(const std::string& problem, const IntakeOptions& options) {
  const auto listed = options.languages_by_problem.find(problem);
  return {.id = problem, .languages = listed == options.languages_by_problem.end() ? Strings{} : listed->second};
}

class SecondaryFinder {
 public:
  SecondaryFinder(FileGroup others, FileGroup sources, const IntakeOptions& options)
      : others_{std::move(others)}, sources_{std::move(sources)}, options_{options} {}

  FileGroup find() && {
    std::set<std::string> problems;
    for (const CandidateFile* source : sources_) problems.insert(source->problems.begin(), source->problems.end());
    for (const std::string& problem : problems) find_for(target_problem(problem, options_));
    add_those_without_problem();
    return std::move(found_);
  }

 private:
  [[nodiscard]] FileGroup other_work_for(const TargetProblem& target) const {
    FileGroup work;
    std::ranges::copy_if(others_, std::back_inserter(work), [&](const CandidateFile* other) {
      const Language* language = other->file().language;
      if (!language || !target.takes(*language, options_.languages)) return false;
      const bool may_be_for_any = other->problems.empty() && !other->settled && other->is_program();
      return may_be_for_any || contains(other->problems, target.id) || contains(other->fallback, target.id);
    });
    return work;
  }

  [[nodiscard]] bool goes_before(const CandidateFile& source, const FileGroup& work,
                                 const TargetProblem& target) const {
    if (work.empty()) return is_meant_as_solution(source.file(), target);
    if (std::ranges::any_of(work, [](const CandidateFile* other) { return other->file().pinned; })) return false;
    if (source.file().pinned) return true;
    return target.takes(*source.file().language, options_.languages) && outranks_idle_code(source.file(), target) &&
           std::ranges::none_of(work, [](const CandidateFile* other) { return may_be_rival(other->file()); });
  }

  /// By a program that has nothing to do with this problem, as `b.sql` is by an `a.py` that opens it.
  [[nodiscard]] bool is_opened_by_other(const CandidateFile& source, const TargetProblem& target) const {
    const std::string name = name_of_file(source.file().path);
    return std::ranges::any_of(others_, [&](const CandidateFile* other) {
      if (other->problems.empty() || contains(other->problems, target.id)) return false;
      return std::ranges::any_of(other->file().outline.texts,
                                 [&](const Mention& text) { return name_of_file(text.name) == name; });
    });
  }

  void find_for(const TargetProblem& target) {
    const FileGroup other_work = other_work_for(target);
    const auto is_for_it = [&](const CandidateFile* file) { return contains(file->problems, target.id); };
    const bool has_refused_code = std::ranges::any_of(others_, is_for_it) && !target.languages.empty();
    std::vector<const ProjectFile*> meant;
    for (const CandidateFile* source : sources_) {
      if (!is_for_it(source) || !goes_before(*source, other_work, target)) continue;
      if (has_refused_code && !target.takes(*source->file().language, options_.languages)) continue;
      if (!is_opened_by_other(*source, target)) meant.push_back(&source->file());
    }
    const Strings languages = likeliest_languages(meant, target);
    if (languages.empty()) return;
    append(languages_, languages);
    for (CandidateFile* source : sources_)
      if (is_for_it(source) && contains(languages, source->file().language->id)) add(source);
    for (CandidateFile* other : others_) {
      if (other->problems != Strings{target.id}) continue;
      other->problems.clear();
      other->settle("the program is in " + options_.languages.at(languages.front()).name);
    }
  }

  /// They may be parts of a program that was found. Of a solution, the teacher is asked what it is for.
  void add_those_without_problem() {
    const bool has_code = !found_.empty() || std::ranges::any_of(others_, &CandidateFile::is_source);
    for (CandidateFile* source : sources_) {
      if (!source->problems.empty()) continue;
      const bool is_in_question =
          has_code ? outranks_idle_code(source->file(), {}) : is_meant_as_solution(source->file(), {});
      if (is_in_question || contains(languages_, source->file().language->id)) add(source);
    }
  }

  void add(CandidateFile* source) {
    if (!contains(found_, source)) found_.push_back(source);
  }

  FileGroup others_, sources_, found_;
  const IntakeOptions& options_;
  Strings languages_;  ///< Of the programs that were found.
};

}  // namespace

FileGroup find_secondary_programs(FileGroup others, FileGroup sources, const IntakeOptions& options) {
  return SecondaryFinder{std::move(others), std::move(sources), options}.find();
}

}  // namespace judge
