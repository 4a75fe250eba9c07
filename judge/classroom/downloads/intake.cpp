#include "judge/classroom/downloads/intake.hpp"

#include <fmt/core.h>

#include <map>

#include "judge/classroom/downloads/hand_in.hpp"
#include "judge/classroom/downloads/list_facts.hpp"
#include "judge/classroom/downloads/moodle.hpp"
#include "judge/classroom/downloads/source_spool.hpp"
#include "judge/classroom/people/user_index.hpp"
#include "judge/classroom/sequences.hpp"
#include "judge/files/hash.hpp"
#include "judge/language/arrange.hpp"
#include "judge/language/gather.hpp"
#include "judge/language/outline.hpp"
#include "judge/language/secondary.hpp"
#include "judge/language/tool_files.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

bool is_a_student(const std::string& name, const UserIndex& known) {
  const std::string label = without_archive_extension(name);
  const auto is_student = [](const User* user) { return user->is_student(); };
  return std::ranges::any_of(known.handles_like(label), is_student, &UserIndex::Handle::user) ||
         std::ranges::any_of(known.with_name(label), is_student);
}

bool looks_like_whole_program(const std::string& name, const std::string& bytes, const Languages& languages) {
  const Language* language = languages.of_file(name);
  if (!language) return false;
  if (language->secondary) return outline_of(clean_text(bytes), *language).has_main;
  if (syntax_of(*language) == Syntax::Other) return has(bytes, "main");
  if (syntax_of(*language) == Syntax::Python) return has(bytes, "input(") || has(bytes, "stdin");
  return outline_of(clean_text(bytes), *language).has_main;
}

bool is_wanted_source(const std::string& path, const IntakeOptions& options) {
  return std::ranges::any_of(options.whole_folders, [&](const auto& problem) {
    const WantedFiles& wanted = problem.second;
    if (wanted.answers) return wanted.is_answer(path);
    const auto could_be_it = [&](const std::string& name) { return could_be_called(name, path); };
    return wanted.is_work(path, options.languages) && std::ranges::any_of(wanted.solution_files, could_be_it);
  });
}

/// A script is a student's work for a whole folder. Unless such a problem is chosen, its name must point to one.
bool is_code_or_script(const std::string& name, const IntakeOptions& options) {
  if (options.languages.is_code(name)) return true;
  if (options.whole_folders.empty() || is_part_of_build(name)) return false;
  const bool is_expected = !options.chosen.empty() || options.whole_folders.contains(lower(stem_of(name)));
  return (is_expected && is_any_code(name, options.languages)) || is_wanted_source(name, options);
}

/// `languages` must outlive them.
Clues clues_from(const IntakeOptions& options, const Languages& languages, const UserIndex& known) {
  const auto names_problem = [&](const std::string& name) {
    return std::ranges::count(options.problems, folded(name), folded) > 0;
  };
  const auto is_program = [&](const std::string& name, const std::string& bytes) {
    return looks_like_whole_program(name, bytes, languages);
  };
  const auto is_code = [&](const std::string& name) {
    return is_code_or_script(name, options) || (languages.is_code(name) && !is_named_as_chore(name));
  };
  const auto is_lone_work = [&](const std::string& name) {
    const Language* language = languages.secondary_of_file(name);
    return language && !language->accessory && !is_named_as_chore(name);
  };
  return {.is_code = is_code,
          .names_problem = names_problem,
          .names_student = [&](const std::string& name) { return is_a_student(name, known); },
          .is_program = is_program,
          .zone = options.zone,
          .has_projects = !options.chosen.empty() && !options.whole_folders.empty(),
          .is_wanted_source = [&](const std::string& name) { return is_wanted_source(name, options); },
          .is_lone_work = is_lone_work};
}

/// Reads the hand-ins as the download has them stored, and lets go of each one's files when the last has come.
class ClassReader {
 public:
  ClassReader(const Path& source, const IntakeOptions& options, Batch& batch)
      : source_{source}, options_{options}, batch_{batch}, mapper_{options.mappings} {}

  void read(const Items& items, const std::vector<Placement>& placements) {
    std::vector<const Item*> owned;
    for (size_t i = 0; i < items.size(); ++i) {
      const Placement& placement = placements[i];
      if (placement.students.empty()) {
        const Mapping* mapping = mapper_.mapping_for(items[i], placement);
        batch_.skipped.push_back({.path = items[i].path(), .reason = reason_to_skip(items[i], placement, mapping)});
      } else {
        ++files_to_come_[owners_of(placement)];
        owned.push_back(&items[i]);
      }
    }
    batch_.entries.reserve(files_to_come_.size());
    read_items(owned,
               [&](const Item& item, const ReadBytes& bytes) { add(item, placements[index_in(items, &item)], bytes); });
    mapper_.require_all_used();
    batch_.students.reserve(students_.size());
    for (auto& [id, student] : students_) batch_.students.push_back(std::move(student));
    // Work without a time goes first.
    const auto user_and_time = [](const Entry& entry) {
      return std::pair<std::string_view, Time>{entry.user, entry.submitted_at.value_or(Time{})};
    };
    std::ranges::stable_sort(batch_.entries, {}, user_and_time);
    std::ranges::stable_sort(batch_.skipped, natural_less, &Skipped::path);
    std::ranges::stable_sort(batch_.unclear, natural_less, &UnclearFiles::student);
  }

 private:
  static Strings owners_of(const Placement& placement) {
    Strings ids;
    for (const Student& student : placement.students) ids.push_back(student.id);
    return ids;
  }

  void add(const Item& item, const Placement& placement, const ReadBytes& bytes) {
    const Strings owners = owners_of(placement);
    HandInReader& hand_in = unfinished_.try_emplace(owners, options_, mapper_).first->second;
    bytes_kept_ -= hand_in.size();
    hand_in.add(item, placement, bytes);
    --files_to_come_[owners];
    if (files_to_come_[owners] > 0) {
      bytes_kept_ += hand_in.size();
    } else {
      add_work(std::move(hand_in).finish(), placement.students);
      unfinished_.erase(owners);
      files_to_come_.erase(owners);
    }
    if (bytes_kept_ > options_.limits.kept)
      throw InputError{fmt::format("{}: it has more than {} of source code; grade it in parts, under one batch name",
                                   source_.native(), format_size(options_.limits.kept)),
                       Remedy::NameBatch, Refusal::TooLarge};
  }

  void add_work(const HandInReader::Result& result, const std::vector<Student>& owners) {
    constexpr size_t kLongestName = 190;
    for (const Student& owner : owners) {
      const bool is_first_hand_in = !students_.contains(owner.id);
      Student& student = students_.try_emplace(owner.id, owner).first->second;
      student.left_out = is_first_hand_in && result.work.left_out;
      student.id = printable(owner.id);
      student.name = shorten(printable(owner.name), kLongestName);
      if (result.work.unclear) student.state = HandIn::Unclear;
      if (result.typed)
        batch_.warnings.emplace_back(
            fmt::format("{} handed in no file, so the text that they typed is graded as their program",
                        display_name(student.id, student.name)));
      for (const Entry& entry : result.work.entries) {
        batch_.entries.push_back(entry);
        batch_.entries.back().user = student.id;
        sources_.take_files_of(batch_.entries.back());
        for (const File& file : entry.files) bytes_kept_ += file.bytes.size();
      }
    }
    append(batch_.skipped, result.work.skipped);
    Strings names;
    names.reserve(owners.size());
    for (const Student& owner : owners) names.push_back(shorten(name_and_id(owner.id, owner.name), kLongestName));
    for (const UnclearFiles& files : result.work.unclear_files)
      batch_.unclear.emplace_back(files).student = printable(join(names, ", "));
  }

  const Path& source_;
  const IntakeOptions& options_;
  Batch& batch_;
  Mapper mapper_;
  // These two are by the ids of a hand-in's owners.
  std::map<Strings, size_t> files_to_come_;
  std::map<Strings, HandInReader> unfinished_;

  std::map<std::string, Student> students_;
  SourceSpool sources_;
  Bytes bytes_kept_ = 0;
};

/// What a download's own fingerprint covers.
bool is_fingerprinted(const std::string& name, const Languages& languages) {
  return languages.is_code(name) || is_archive(name) || name.ends_with("text.html");
}

/// With the students' other files, so that two classes' scripts are never taken for the same download.
Hash fingerprint_of_whole_folders(const Download& download, const ClassLayout& layout, const Languages& languages) {
  std::vector<const Item*> others;
  for (size_t i = 0; i < download.items.size(); ++i) {
    const Item& item = download.items[i];
    const bool is_handed_in = !layout.placements[i].students.empty() && item.fault.empty() && !is_clutter(item.parts);
    if (is_handed_in && !is_fingerprinted(item.parts.back(), languages)) others.push_back(&item);
  }
  Strings hashes;
  read_items(others, [&](const Item& item, const ReadBytes& read) {
    try {
      const std::string bytes = read(kMaxSubmissionSize).value_or("");
      const bool is_built = is_by_product(item.path(), bytes) || is_compiled(item.path(), bytes);
      if (!is_built) hashes.push_back(hash_of(bytes));
    } catch (const InputError&) {
      return;  // It is among the skipped files.
    }
  });
  std::ranges::sort(hashes);
  hashes.push_back(download.fingerprint);
  return hash_of_parts(hashes);
}

bool has_whole_folders(const Batch& batch, const IntakeOptions& options) {
  if (!options.chosen.empty()) return !options.whole_folders.empty();
  return std::ranges::any_of(batch.entries,
                             [&](const Entry& entry) { return options.whole_folders.contains(entry.problem); });
}

/// Unless problems are chosen, the names of the students' files say what was set, and each adds to the maximum.
void warn_of_lone_problems(Batch& batch) {
  constexpr size_t kSmallestClass = 3;
  if (!batch.problems.empty() || batch.students.size() < kSmallestClass) return;
  std::map<std::string, std::set<std::string>> users_by_problem;
  for (const Entry& entry : batch.entries) users_by_problem[entry.problem].insert(entry.user);
  if (users_by_problem.size() < 2) return;
  for (const auto& [problem, users] : users_by_problem)
    if (users.size() == 1)
      batch.warnings.emplace_back(
          fmt::format(
              "only {} handed in {}, and it adds to everyone's maximum; if it was not set, name the problems that were",
              *users.begin(), problem),
          Remedy::ChooseProblem);
}

void warn_of_times(const ClassLayout& layout, const IntakeOptions& options, Batch& batch) {
  if (!options.due) return;
  if (layout.local_times)
    batch.warnings.emplace_back(fmt::format(
        "{}'s times name no zone, so they were read in {}; if they are in another, give the assignment that `zone`",
        layout.name, options.zone.empty() ? "this machine's" : options.zone));
  const auto is_dated = [](const Student& student) { return student.submitted_at || student.late; };
  if (layout.name == "Moodle" && std::ranges::none_of(batch.students, is_dated))
    batch.warnings.emplace_back(
        "Moodle's download does not say when work came, so none of it counts as late unless that was known before or "
        "you give a time; add its grading worksheet, in English, as the roster");
}

/// The gradebook, and then the roster.
void apply_class_lists(const IntakeOptions& options, Batch& batch) {
  std::vector<const ClassList*> lists;
  if (options.gradebook) lists.push_back(options.gradebook);
  if (options.roster) lists.push_back(options.roster);
  for (const ClassList* list : lists)
    if (list->encoding.guessed) batch.warnings.push_back(guess_warning(list->file, list->encoding));
  add_facts_from(lists, options.due, options.zone, batch);
}

void drop_repeated_warnings(Batch& batch) {
  std::set<std::string> seen;
  Messages distinct;
  for (const Message& warning : batch.warnings) {
    const bool is_new = seen.insert(warning.text).second;
    if (is_new) distinct.push_back(warning);
  }
  batch.warnings = std::move(distinct);
}

/// Of each solution in a secondary language that the layout gives to nobody.
Strings languages_of_lost_work(const Download& download, const ClassLayout& layout, const Languages& languages) {
  constexpr size_t kMostExamined = 1000;
  std::vector<const Item*> outside;
  for (size_t i = 0; i < download.items.size() && outside.size() < kMostExamined; ++i) {
    const Item& item = download.items[i];
    const bool is_lost = layout.placements[i].students.empty() && item.fault.empty() && !is_clutter(item.parts);
    if (is_lost && languages.secondary_of_file(item.parts.back())) outside.push_back(&item);
  }
  const Languages all = languages.with_all();
  Strings ids;
  read_items(outside, [&](const Item& item, const ReadBytes& read) {
    try {
      const File file{.name = item.parts.back(), .bytes = read(kMaxSubmissionSize).value_or("")};
      const ProjectFile source = examine_file(file, all, "").file;
      if (is_meant_as_solution(source, {})) ids.push_back(source.language->id);
    } catch (const InputError&) {
      return;  // It is among the skipped files.
    }
  });
  return ids;
}

size_t students_in(const ClassLayout& layout) {
  std::set<std::string> ids;
  for (const Placement& placement : layout.placements)
    for (const Student& student : placement.students) ids.insert(student.id);
  return ids.size();
}

ClassLayout layout_of(Download& download, const std::string& name, const std::vector<User>& roster,
                      const IntakeOptions& options) {
  std::vector<User> users = options.users;
  append(users, roster);
  const UserIndex known{users};
  Languages languages = options.languages;
  for (const auto& [problem, words] : options.languages_by_problem)
    if (contains(options.chosen, problem)) languages = languages.with(words);
  const auto layout_with = [&](const Languages& counted) {
    return find_layout(download, name, clues_from(options, counted, known), options.name_encoding, options.limits);
  };
  ClassLayout layout = layout_with(languages);
  // A teacher's own script must not look like a student. So secondary languages count only for want of other work, or
  // if several students would be lost without them.
  const Clues clues = clues_from(options, languages, known);
  if (std::ranges::none_of(download.items, [&](const Item& item) { return clues.may_be_work(item); }))
    return layout_with(languages.with_all());
  const Strings lost = languages_of_lost_work(download, layout, languages);
  if (lost.size() < 2) return layout;
  const size_t found = students_in(layout);
  layout = layout_with(languages.with(lost));
  if (students_in(layout) > found) return layout;
  return layout_with(languages);
}

/// By the files' names alone, so that no option turns a download into another.
bool is_mostly_secondary(const Download& download, const Languages& languages) {
  size_t secondary = 0;
  size_t others = 0;
  for (const Item& item : download.items) {
    const std::string& name = item.parts.back();
    if (is_clutter(item.parts)) continue;
    if (languages.secondary_of_file(name) && !is_named_as_chore(name)) ++secondary;
    if (languages.is_code(name)) ++others;
  }
  return secondary > others;
}

/// Adds to the batch what the download itself tells. Returns its layout without the placements, which take much memory.
ClassLayout read_hand_ins(const Path& source, const IntakeOptions& options, Batch& batch) {
  constexpr size_t kLongestBatchName = 150;
  const auto is_work = [&](const std::string& name) { return is_fingerprinted(name, options.languages); };
  Download download = open_download(source, is_work, options.name_encoding, options.limits);
  const std::string name = clean_name(fs::canonical(source).filename().native());
  const ClassLayout layout = layout_of(download, name, batch.roster, options);
  batch.suggested_name = shorten(printable(without_archive_extension(name)), kLongestBatchName);
  batch.layout = layout.name;
  batch.download = download.fingerprint;
  batch.place = hash_of(fs::canonical(source).native());
  ClassReader{source, options, batch}.read(download.items, layout.placements);
  if (has_whole_folders(batch, options) || is_mostly_secondary(download, options.languages))
    batch.download = fingerprint_of_whole_folders(download, layout, options.languages);

  if (!download.guessed_names.empty())
    batch.warnings.emplace_back(fmt::format("the names in {} are not UTF-8, so they were read as {}; if that is wrong, "
                                            "name their encoding, such as cp866",
                                            name, download.guessed_names),
                                Remedy::StateEncoding);
  return {.name = layout.name, .local_times = layout.local_times};
}

}  // namespace

void add_encoding(const std::string& name, IntakeOptions& options) {
  static const Strings kDosPages = words_of("437 720 737 775 850 852 855 857 858 860 861 862 863 864 865 866 869");
  std::string number = checked_encoding(name);
  std::erase_if(number, [](char c) { return !is_digit(c); });
  const bool is_dos = contains(kDosPages, number);
  if (!is_dos) options.encoding = name;
  if (is_dos || options.name_encoding.empty()) options.name_encoding = name;
}

Mapping parse_mapping(const std::string& text, const IntakeOptions& options) {
  const size_t equals = text.rfind('=');
  if (equals == std::string::npos)
    throw InputError{"a mapping is PATTERN=PROBLEM or PATTERN=skip, not `" + text + "`", Remedy::MapFiles};
  const std::string pattern = normalised(text.substr(0, equals));
  const std::string target = text.substr(equals + 1);
  if (target == "skip") return {.pattern = pattern};
  const Strings& problems = options.chosen.empty() ? options.problems : options.chosen;
  if (!contains(problems, target))
    throw InputError{"the mapping names no problem `" + target + "`; " + suggest(target, problems)};
  return {.pattern = pattern, .problem = target};
}

Batch read_class(const Path& source, const IntakeOptions& options) {
  Batch batch{.problems = options.chosen, .attempt = options.attempt};
  if (options.roster) batch.roster = roster_of(*options.roster);
  const ClassLayout layout = read_hand_ins(source, options, batch);
  if (layout.name == "Moodle") find_moodle_teams(batch);
  apply_class_lists(options, batch);
  warn_of_times(layout, options, batch);
  warn_of_lone_problems(batch);
  drop_repeated_warnings(batch);  // The same file can be both lists.
  return batch;
}

}  // namespace judge
