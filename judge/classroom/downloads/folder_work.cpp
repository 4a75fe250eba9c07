#include "judge/classroom/downloads/folder_work.hpp"

#include "judge/classroom/downloads/folder_routes.hpp"
#include "judge/classroom/downloads/problem_names.hpp"
#include "judge/classroom/downloads/upload_names.hpp"
#include "judge/classroom/downloads/whole_folder.hpp"
#include "judge/language/gather.hpp"

namespace judge {
namespace {

/// The files of one attempt that go to one problem.
struct FolderAttempt {
  std::vector<const RoutedFile*> files;
  std::vector<const RoutedFile*> replaced;  ///< By another upload of the same name.
  PackedFolder packed;
};

std::string upload_name_of(const RoutedFile& file) { return file.path.substr(0, file.path.find('/')); }

/// Among uploads of one name, one counts.
FolderAttempt with_counting_uploads(const std::vector<const RoutedFile*>& files, Attempt wanted) {
  std::map<std::string, std::string> counting;
  for (const RoutedFile* file : files) {
    const std::string& upload = file->received->placement->upload;
    std::string& best = counting.try_emplace(upload_name_of(*file), upload).first->second;
    const bool is_better = wanted == Attempt::First ? natural_less(upload, best) : natural_less(best, upload);
    if (is_better) best = upload;
  }
  FolderAttempt attempt;
  for (const RoutedFile* file : files) {
    if (counting.at(upload_name_of(*file)) == file->received->placement->upload)
      attempt.files.push_back(file);
    else
      attempt.replaced.push_back(file);
  }
  return attempt;
}

class FolderSorter {
 public:
  FolderSorter(const std::vector<ReceivedFile>& files, const IntakeOptions& options)
      : files_{files}, options_{options}, is_tool_file_{tool_files_among(files)}, fates_(files.size()) {}

  FolderWork sort() && {
    const Strings paths = paths_as_uploaded(files_, options_);
    for (size_t i = 0; i < files_.size(); ++i) {
      const bool is_remark = files_[i].placement->typed && !options_.languages.is_code(paths[i]);
      if (!is_remark) by_attempt_[files_[i].placement->attempt].push_back({.received = &files_[i], .path = paths[i]});
    }
    for (const auto& [attempt, files] : by_attempt_) route(attempt, files);
    for (auto& [problem, attempts] : by_problem_) add_entries_for(problem, attempts);
    find_programs_among_the_rest();
    skip_what_no_entry_has();
    return std::move(found_);
  }

 private:
  struct Fate {
    bool taken = false, reserved = false;
    bool missed = false;     ///< The teacher is told that it was left out, even if another entry has it.
    bool is_doubt = false;   ///< If a chosen problem has no entry, it may be the work for that.
    bool is_unsure = false;  ///< Several problems want it.
    Message reason;          ///< Why it is skipped, unless an entry has it.
  };

  [[nodiscard]] size_t position_of(const RoutedFile& file) const {
    return static_cast<size_t>(file.received - files_.data());
  }
  Fate& fate_of(const RoutedFile& file) { return fates_[position_of(file)]; }

  void take(const RoutedFile& file, const Message& reason) {
    Fate& fate = fate_of(file);
    fate.taken = true;
    if (!fate.missed) fate.reason = reason;
  }

  void route(const std::string& attempt, const std::vector<RoutedFile>& files) {
    const FolderRoutes routes = route_to_folders(files, options_);
    for (const size_t i : routes.reserved) fate_of(files[i]).reserved = true;
    for (const size_t i : routes.strays) fate_of(files[i]).is_doubt = true;
    for (const auto& [i, problems] : routes.in_doubt) {
      if (std::ranges::none_of(problems, [&](const std::string& id) { return options_.whole_folders.contains(id); }))
        continue;
      fate_of(files[i]).is_unsure = true;
      fate_of(files[i]).reason = ask_which_problem("it could be for " + join(problems, " or "));
    }
    for (const auto& [problem, positions] : routes.files) {
      std::vector<const RoutedFile*> own;
      own.reserve(positions.size());
      for (const size_t i : positions) own.push_back(&files[i]);
      pack(problem, attempt, with_counting_uploads(own, options_.attempt));
    }
  }

  void pack(const std::string& problem, const std::string& name, FolderAttempt attempt) {
    std::vector<FolderFile> files;
    bool is_mapped = false;
    for (const RoutedFile* file : attempt.files) {
      const ReceivedFile& received = *file->received;
      const bool pinned = received.mapped_to && !is_tool_file_[position_of(*file)] && !received.only_for_folders;
      files.push_back({.path = file->path, .bytes = received.bytes, .pinned = pinned});
      if (pinned && !is_document(file->path)) is_mapped = true;
    }
    attempt.packed = pack_folder(files, options_.whole_folders.at(problem), options_.languages, options_.encoding);
    // With a mapping, the teacher can say that a file of any kind is work.
    if (attempt.packed.has_work || (is_mapped && !attempt.packed.files.empty())) {
      found_.attempts.insert(name);
      by_problem_[problem][name] = std::move(attempt);
      return;
    }
    for (size_t i = 0; i < attempt.files.size(); ++i) {
      const bool is_left_out = attempt.packed.left_out.contains(i) && !is_document(files[i].path);
      take(*attempt.files[i], is_left_out ? attempt.packed.left_out.at(i) : kNotCodeReason);
    }
    attempts_without_work_ = true;
  }

  void add_entries_for(const std::string& problem, std::map<std::string, FolderAttempt>& attempts) {
    const Attempt wanted = options_.attempt;
    const std::string counting = wanted == Attempt::First ? attempts.begin()->first : attempts.rbegin()->first;
    for (auto& [name, attempt] : attempts) {
      for (const RoutedFile* file : attempt.replaced)
        take(*file, wanted == Attempt::First ? "an earlier upload counts" : "a later upload replaces it");
      if (name == counting || wanted == Attempt::Best)
        add_entry(problem, attempt);
      else
        for (const RoutedFile* file : attempt.files) take(*file, "the attempt of " + counting + " counts");
    }
  }

  void add_entry(const std::string& problem, FolderAttempt& attempt) {
    PackedFolder& packed = attempt.packed;
    for (const auto& [i, reason] : packed.left_out) take(*attempt.files[i], reason);
    for (const size_t i : packed.missed) fate_of(*attempt.files[i]).missed = true;
    if (!packed.refusal.empty()) {
      found_.work.unclear = true;
      return;
    }
    Entry entry{.problem = problem, .files = std::move(packed.files)};
    for (const size_t i : packed.kept) {
      const ReceivedFile& received = *attempt.files[i]->received;
      fate_of(*attempt.files[i]).taken = true;
      entry.paths.push_back(received.path);
      if (received.placement->late) entry.late = true;
      if (!entry.submitted_at) entry.submitted_at = received.placement->submitted_at;
    }
    found_.work.entries.push_back(std::move(entry));
  }

  /// Whether it is in a secondary language, and mapped to or named after a problem that takes only a program.
  [[nodiscard]] bool may_be_program(size_t file) const {
    const ReceivedFile& received = files_[file];
    if (!options_.languages.secondary_of_file(received.placement->parts.back())) return false;
    const Strings problems = received.mapped_to ? Strings{*received.mapped_to}
                                                : ProblemNames{options_.chosen}.named_by(
                                                      received.placement->parts, !received.placement->upload.empty());
    return problems.size() == 1 && !options_.whole_folders.contains(problems.front());
  }

  /// `find_programs` does not know that a script is work.
  [[nodiscard]] bool is_lost_script(size_t file) const {
    const std::string& name = files_[file].placement->parts.back();
    const bool is_script = is_any_code(name, options_.languages) && !options_.languages.is_code(name);
    return is_script && options_.chosen.size() > 1 && !is_tool_file_[file] && !may_be_program(file);
  }

  void find_programs_among_the_rest() {
    std::vector<ReceivedFile> rest;
    for (size_t i = 0; i < files_.size(); ++i) {
      ReceivedFile file = files_[i];
      Fate& fate = fates_[i];
      if (file.only_for_folders) continue;
      if (!fate.taken && fate.is_unsure) {
        fate.reserved = true;
        fate.taken = true;
        found_.work.unclear = true;
      } else if (!fate.taken && is_lost_script(i)) {
        fate = {.taken = true, .is_doubt = true, .reason = ask_which_problem("its name is that of no problem")};
      }
      if (fate.taken && options_.all_take_whole_folders()) continue;
      if (fate.taken) file.share = fate.reserved ? ReceivedFile::Share::AsHelper : ReceivedFile::Share::ByName;
      if (worth_reading(file.placement->parts.back(), options_.languages) == 0 && !file.placement->typed)
        file.bytes = nullptr;
      rest.push_back(std::move(file));
    }
    found_.work = find_programs(rest, options_, std::move(found_.work));
  }

  void skip_what_no_entry_has() {
    Work& work = found_.work;
    std::set<std::string> graded;
    std::set<std::string> problems;
    for (const Entry& entry : work.entries) {
      graded.insert(entry.paths.begin(), entry.paths.end());
      problems.insert(entry.problem);
    }
    const bool lacks_a_problem = problems.size() < options_.chosen.size();
    if (attempts_without_work_ && work.entries.empty()) work.unclear = true;
    for (size_t i = 0; i < files_.size(); ++i) {
      const Fate& fate = fates_[i];
      const std::string& path = files_[i].path;
      if (!fate.taken) continue;
      found_.taken.insert(path);
      if (fate.is_doubt && lacks_a_problem) work.unclear = true;
      if (fate.missed || !graded.contains(path)) work.skipped.push_back({.path = path, .reason = fate.reason});
    }
  }

  const std::vector<ReceivedFile>& files_;
  const IntakeOptions& options_;
  std::vector<bool> is_tool_file_;
  std::vector<Fate> fates_;
  std::map<std::string, std::vector<RoutedFile>> by_attempt_;
  std::map<std::string, std::map<std::string, FolderAttempt>> by_problem_;  ///< And then by attempt.
  bool attempts_without_work_ = false;
  FolderWork found_;
};

}  // namespace

FolderWork find_folders_and_programs(const std::vector<ReceivedFile>& files, const IntakeOptions& options) {
  if (options.whole_folders.empty()) return {.work = find_programs(files, options)};
  return FolderSorter{files, options}.sort();
}

}  // namespace judge
