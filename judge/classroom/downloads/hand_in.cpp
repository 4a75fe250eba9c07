#include "judge/classroom/downloads/hand_in.hpp"

#include "judge/classroom/downloads/folder_work.hpp"
#include "judge/classroom/downloads/typed_code.hpp"
#include "judge/language/arrange.hpp"
#include "judge/language/gather.hpp"
#include "judge/language/tool_files.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {

Mapper::Mapper(const std::vector<Mapping>& mappings) : mappings_{mappings} {
  for (const Mapping& mapping : mappings) {
    if (mapping.is_whole_path())
      by_whole_path_.emplace(mapping.pattern, &mapping);
    else
      with_patterns_.push_back(&mapping);
  }
}

const Mapping* Mapper::mapping_for(const Item& item, const Placement& placement) {
  std::vector<const Mapping*> fitting;
  for (const Mapping* mapping : with_patterns_) {
    const auto fits = [&](const std::string& text) {
      return matches(mapping->pattern, text) || matches("*/" + mapping->pattern, text);
    };
    if (fits(item.path()) || fits(join(placement.parts, "/"))) fitting.push_back(mapping);
  }
  if (!by_whole_path_.empty()) {
    const auto [first, end] = by_whole_path_.equal_range(normalised("/" + item.path()));
    for (auto own = first; own != end; ++own) fitting.push_back(own->second);
  }
  used_.insert(fitting.begin(), fitting.end());
  return fitting.empty() ? nullptr : std::ranges::max(fitting);
}

void Mapper::require_all_used() const {
  for (const Mapping& mapping : mappings_)
    if (!used_.contains(&mapping))
      throw InputError{"the mapping `" + mapping.pattern + "` matches no file; a preview without it lists their paths",
                       Remedy::Preview};
}

std::string reason_to_skip(const Item& item, const Placement& placement, const Mapping* mapping) {
  if (mapping && !mapping->problem) return "a mapping leaves it out";
  if (is_clutter(item.parts)) return kClutterReason;
  if (!item.fault.empty()) return item.fault;
  return placement.reason;
}

bool HandInReader::is_code(const Item& item) const { return options_.languages.is_code(item.parts.back()); }

void HandInReader::skip(const Item& item, const std::string& reason) {
  skipped_.push_back({.path = item.path(), .reason = reason});
}

void HandInReader::lose(const Item& item, const std::string& reason) {
  skip(item, reason);
  lost_.push_back(skipped_.back());
}

/// By a problem that takes a whole folder.
bool HandInReader::is_wanted(const Placement& placement) const {
  const std::string path = join(placement.parts, "/");
  return std::ranges::any_of(options_.whole_folders,
                             [&](const auto& problem) { return problem.second.may_include(path); });
}

/// To a test of an output-only problem.
bool HandInReader::is_answer(const Placement& placement) const {
  const std::string path = join(placement.parts, "/");
  return std::ranges::any_of(options_.whole_folders,
                             [&](const auto& problem) { return problem.second.is_answer(path); });
}

bool HandInReader::must_stay_in_folder(const Placement& placement) const {
  if (options_.whole_folders.empty() || placement.parts.empty()) return false;
  const std::string& name = placement.parts.back();
  return is_any_code(name, options_.languages) || is_part_of_build(name) || is_wanted(placement);
}

/// Whether an archive has nothing in it but data, which a project may want as it is.
bool HandInReader::is_data_archive(const Items& inside) const {
  return std::ranges::none_of(inside, [&](const Item& file) {
    const std::string& name = file.parts.back();
    const bool may_be_script = extension_of(name).empty();
    return !is_clutter(file.parts) && (may_be_script || is_archive(name) || must_stay_in_folder({.parts = file.parts}));
  });
}

void HandInReader::hold(HeldFile file, const Mapping* mapping) {
  if (mapping) file.mapped_to = mapping->problem;
  file.placement.students.clear();
  files_.push_back(std::move(file));
}

void HandInReader::add(const Item& item, const Placement& placement, const ReadBytes& read) {
  ListingBudget& budget = left_.hand_in;
  if (budget.files == 0 || budget.names < memory_for_item(item)) {
    if (!too_many_files_) lose(item, "the hand-in has too many files, so this and the rest were not read");
    too_many_files_ = true;
    return;
  }
  --budget.files;
  budget.names -= memory_for_item(item);
  add_file(item, placement, read, /*nesting=*/0);
}

void HandInReader::add_file(const Item& item, const Placement& placement, const ReadBytes& read, size_t nesting) {
  const Mapping* mapping = mapper_.mapping_for(item, placement);
  const bool is_packed = is_archive(item.parts.back());
  const bool is_mapped_to_skip = mapping && !mapping->problem;
  const bool matters = !is_clutter(item.parts) && !is_mapped_to_skip;
  if (is_mapped_to_skip) has_skipped_by_mapping_ = true;
  if (matters) attempts_.insert(placement.attempt);
  if (matters && is_code(item)) attempts_with_code_.insert(placement.attempt);

  const std::string reason = reason_to_skip(item, placement, mapping);
  if (!reason.empty()) {
    // A link without an extension, such as a virtual environment's `python`, is no lost work.
    const bool is_needed = !options_.chosen.empty() && must_stay_in_folder(placement);
    const bool may_be_work = is_packed || is_code(item) || item.regular || is_needed;
    if (matters && may_be_work && !item.fault.empty())
      lose(item, reason);
    else
      skip(item, reason);
    if (reason == kClutterReason) add_hidden_file(item, placement, read);
    return;
  }
  try {
    if (is_packed)
      add_archive(item, placement, read, nesting);
    else if (placement.parts.empty())
      skip(item, "it is not inside a student's folder");
    else
      hold({.item = item, .placement = placement, .bytes = read_within_limits(item, placement, read)}, mapping);
  } catch (const InputError& error) {
    lose(item, error.what());
    // Code that is too large may lie in a tool's folder. If it does not, a whole folder is refused for it.
    if (error.refusal == Refusal::TooLarge && !is_packed && !options_.whole_folders.empty())
      hold({.item = item, .placement = placement, .only_for_folders = true}, mapping);
  }
}

/// A problem can want a file such as `.gitignore`.
void HandInReader::add_hidden_file(const Item& item, const Placement& placement, const ReadBytes& read) {
  if (!item.fault.empty() || placement.parts.empty() || !(placement.pinned || is_wanted(placement))) return;
  try {
    hold({.item = item,
          .placement = placement,
          .bytes = read_within_limits(item, placement, read),
          .only_for_folders = true},
         mapper_.mapping_for(item, placement));
  } catch (const InputError& error) {
    lost_.push_back({.path = item.path(), .reason = error.what()});
  }
}

void HandInReader::add_archive(const Item& item, const Placement& placement, const ReadBytes& read, size_t nesting) {
  if (nesting >= left_.nesting) throw InputError{"it is inside more than " + counted(left_.nesting, "archive")};
  // One inside another gets less, since those around it are in memory too.
  const Bytes limit = nesting == 0 ? kMaxInnerArchive : kMaxInnerArchive / 4;
  const std::optional<std::string> bytes = read(limit);
  if (!bytes) throw InputError{"it is over the limit of " + format_size(limit)};
  Archive for_names{*bytes};
  const Items inside = list_archive(for_names, left_.hand_in, {.name_encoding = options_.name_encoding}).items;
  if (inside.empty()) throw InputError{"it is empty"};
  const Mapping* outer = mapper_.mapping_for(item, placement);
  if (options_.all_take_whole_folders() && !placement.parts.empty()) {
    const bool is_data = !outer && is_data_archive(inside);
    if (is_data || is_wanted(placement)) add_closed_archive(item, placement, *bytes);
    if (is_data) return;
  }
  // Each of its files has the archive's own path in front.
  const Bytes memory = memory_for_item(item) * inside.size();
  if (memory > left_.hand_in.names) throw InputError{"it has too many files, or their names are too long"};
  left_.hand_in.names -= memory;

  const size_t first_new = files_.size();
  std::vector<const Item*> wanted;
  wanted.reserve(inside.size());
  for (const Item& file : inside) wanted.push_back(&file);
  Archive for_bytes{*bytes};
  read_items(for_bytes, std::move(wanted), [&](const Item& file, const ReadBytes& read_file) {
    Item whole = file;
    whole.parts.insert(whole.parts.begin(), item.parts.begin(), item.parts.end());
    Placement within = placement;
    append(within.parts, file.parts);
    within.pinned = false;
    add_file(whole, within, read_file, nesting + 1);
  });
  if (!outer) return;
  // A mapping of the archive holds for each file in it that has none of its own.
  for (size_t i = first_new; i < files_.size(); ++i)
    if (!files_[i].mapped_to) files_[i].mapped_to = outer->problem;
}

void HandInReader::add_closed_archive(const Item& item, const Placement& placement, const std::string& bytes) {
  const auto read = [&](Bytes limit) { return bytes.size() > limit ? std::nullopt : std::optional{bytes}; };
  hold({.item = item, .placement = placement, .bytes = read_within_limits(item, placement, read)},
       mapper_.mapping_for(item, placement));
}

/// What only a whole folder has must not use up the room for a program's data.
Bytes& HandInReader::budget_for(const Item& item, const Placement& placement) {
  if (is_code(item) || must_stay_in_folder(placement)) return left_.hand_in_code;
  return placement.typed || may_be_data(item.parts.back()) ? left_.hand_in_data : left_.hand_in_rest;
}

/// Empty for a file that is not code and that is too large. Throws an InputError for code that is.
std::optional<std::string> HandInReader::read_within_limits(const Item& item, const Placement& placement,
                                                            const ReadBytes& read) {
  const std::string& name = item.parts.back();
  const bool may_be_in_folder = !options_.whole_folders.empty() && !is_by_product(name, "") && !is_compiled(name, "");
  Bytes file_limit = worth_reading(name, options_.languages);
  if (placement.typed || (file_limit == 0 && (may_be_in_folder || is_wanted(placement))))
    file_limit = kMaxSubmissionSize;
  if (is_answer(placement)) file_limit = kMaxAnswersSize;
  Bytes& bytes_left = budget_for(item, placement);
  const Bytes limit = std::min(file_limit, bytes_left);
  std::optional<std::string> bytes = limit > 0 ? read(limit) : std::nullopt;
  // What was read in vain counts too, since an archive can lie about its sizes.
  if (item.size <= limit) bytes_left -= bytes ? bytes->size() : limit;
  if (bytes) size_ += bytes->size();
  if (bytes || !is_code(item)) return bytes;
  if (limit < file_limit)
    throw InputError{"the hand-in has more than " + format_size(options_.limits.hand_in_code) + " of source code",
                     Refusal::TooLarge};
  throw InputError{"it is over the limit of " + format_size(file_limit), Refusal::TooLarge};
}

/// Returns whether it made a program of a typed text. Beside files of code, such a text is only a remark.
bool HandInReader::add_typed_program() {
  if (!lost_.empty() || std::ranges::any_of(files_, [&](const HeldFile& file) { return is_code(file.item); }))
    return false;
  for (HeldFile& file : files_) {
    if (!file.placement.typed || !file.bytes) continue;
    std::optional<File> program = typed_program(*file.bytes);
    if (!program) continue;
    HeldFile typed = file;
    typed.item.parts.push_back(program->name);
    typed.placement.parts = {program->name};
    typed.bytes = std::move(program->bytes);
    if (const Mapping* mapping = mapper_.mapping_for(typed.item, typed.placement)) {
      if (!mapping->problem) continue;
      typed.mapped_to = mapping->problem;
    }
    file = std::move(typed);
    attempts_with_code_.insert(file.placement.attempt);
    return true;
  }
  return false;
}

bool HandInReader::latest_attempt_has_no_code() const {
  if (options_.attempt == Attempt::First || attempts_.empty()) return false;
  const std::string& latest = *attempts_.rbegin();
  return !attempts_with_code_.contains(latest);
}

bool HandInReader::may_have_lost_work(const Work& work) const {
  if (!lost_.empty() || attempts_.empty() || latest_attempt_has_no_code()) return true;
  return work.entries.empty() && attempts_with_code_.empty();
}

void HandInReader::note_unclear_files(Work& work) const {
  std::set<std::string> without_problem;
  for (const Skipped& file : work.skipped)
    if (file.reason.remedy == Remedy::ChooseProblem) without_problem.insert(file.path);
  const Strings& problems = options_.chosen.empty() ? options_.problems : options_.chosen;
  for (const HeldFile& file : files_)
    if (without_problem.contains(file.item.path()))
      work.unclear_files.push_back({.kind = UnclearFiles::Kind::Problem,
                                    .name = join(file.placement.parts, "/"),
                                    .paths = {file.item.path()},
                                    .problems = problems});
  if (too_many_files_) return;  // Leaving one out would make no room for the rest.
  for (const Skipped& file : lost_)
    work.unclear_files.push_back(
        {.kind = UnclearFiles::Kind::Unreadable, .paths = {file.path}, .reason = file.reason.text});
}

std::vector<ReceivedFile> HandInReader::received() {
  std::ranges::stable_sort(files_, path_sorts_before, &HeldFile::item);
  std::vector<ReceivedFile> all;
  all.reserve(files_.size());
  for (const HeldFile& file : files_)
    all.push_back({.path = file.item.path(),
                   .placement = &file.placement,
                   .bytes = file.bytes ? &*file.bytes : nullptr,
                   .mapped_to = file.mapped_to,
                   .only_for_folders = file.only_for_folders});
  return all;
}

void HandInReader::forget_skipping(const std::set<std::string>& paths) {
  const auto is_taken = [&](const Skipped& file) { return paths.contains(file.path); };
  std::erase_if(skipped_, is_taken);
  std::erase_if(lost_, is_taken);
}

HandInReader::Result HandInReader::finish() && {
  std::ranges::stable_sort(files_, path_sorts_before, &HeldFile::item);
  const bool typed = add_typed_program();
  FolderWork found = find_folders_and_programs(received(), options_);
  forget_skipping(found.taken);
  attempts_with_code_.merge(found.attempts);
  Work work = std::move(found.work);
  attempts_with_code_.insert(work.secondary_attempts.begin(), work.secondary_attempts.end());
  work.left_out = has_skipped_by_mapping_ && work.entries.empty() && attempts_with_code_.empty() && lost_.empty();
  if (attempts_.size() > 1 && options_.attempt != Attempt::Best)
    for (Skipped& file : work.skipped) file.other_attempt = true;
  append(work.skipped, skipped_);
  if (may_have_lost_work(work)) work.unclear = true;
  if (work.unclear) note_unclear_files(work);
  return {.work = std::move(work), .typed = typed};
}

}  // namespace judge
