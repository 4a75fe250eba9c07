#include "judge/classroom/hand_in.hpp"

#include "judge/classroom/typed_code.hpp"
#include "judge/model/errors.hpp"

namespace judge {

const Mapping* Mapper::mapping_for(const Item& item, const Placement& placement) {
  const Mapping* found = nullptr;
  for (const Mapping& mapping : mappings_) {
    const auto fits = [&](const std::string& text) {
      return matches(mapping.pattern, text) || matches("*/" + mapping.pattern, text);
    };
    if (fits(item.path()) || fits(join(placement.parts, "/"))) used_.insert(found = &mapping);
  }
  return found;
}

void Mapper::require_all_used() const {
  for (const Mapping& mapping : mappings_)
    if (!used_.contains(&mapping))
      throw InputError{"the mapping `" + mapping.pattern + "` matches no file; a preview without it lists their paths",
                       Remedy::Preview};
}

std::string reason_to_skip(const Item& item, const Placement& placement, const Mapping* mapping) {
  if (mapping && !mapping->problem) return "a mapping leaves it out";
  if (is_clutter(item.parts)) return "it is a system's or a tool's file";
  if (!item.fault.empty()) return item.fault;
  return placement.reason;
}

bool HandInReader::is_code(const Item& item) const { return options_.languages.is_code(item.parts.back()); }

void HandInReader::add(const Item& item, const Placement& placement, const ReadBytes& read) {
  ListingRoom& room = left_.hand_in;
  if (room.files > 0 && room.names >= weight_of(item)) {
    --room.files;
    room.names -= weight_of(item);
    take(item, placement, read, 0);
  } else if (!std::exchange(overflowed_, true)) {
    skipped_.push_back({item.path(), "the hand-in has too many files, so this and the rest were not read"});
  }
}

void HandInReader::take(const Item& item, const Placement& placement, const ReadBytes& read, size_t nesting) {
  const Mapping* mapping = mapper_.mapping_for(item, placement);
  const bool is_packed = is_archive(item.parts.back());
  const bool matters = !is_clutter(item.parts) && (!mapping || mapping->problem);
  if (matters) attempts_[placement.attempt] |= is_code(item);
  if (const std::string reason = reason_to_skip(item, placement, mapping); !reason.empty()) {
    skipped_.push_back({item.path(), reason});
    // A link without an extension, such as a virtual environment's `python`, is no lost work.
    lost_work_ |= matters && !item.fault.empty() && (is_packed || is_code(item) || item.regular);
    return;
  }
  try {
    if (is_packed) {
      open(item, placement, read, nesting);
    } else if (placement.parts.empty()) {
      skipped_.push_back({item.path(), "it is not inside a student's folder"});
    } else {
      files_.push_back({item, placement, bytes_of(item, placement, read), mapping ? mapping->problem : std::nullopt});
      files_.back().placement.students.clear();
    }
  } catch (const InputError& error) {
    skipped_.push_back({item.path(), error.what()});
    lost_work_ = true;
  }
}

void HandInReader::open(const Item& item, const Placement& placement, const ReadBytes& read, size_t nesting) {
  if (nesting >= left_.nesting) throw InputError{"it is inside more than " + counted(left_.nesting, "archive")};
  // Those around it are in memory too.
  const Bytes limit = nesting == 0 ? kMaxInnerArchive : kMaxInnerArchive / 4;
  const std::optional<std::string> bytes = read(limit);
  if (!bytes) throw InputError{"it is over the limit of " + format_size(limit)};
  Archive for_names{*bytes};
  const Items inside = list_archive(for_names, left_.hand_in, {.name_encoding = options_.name_encoding}).items;
  if (inside.empty()) throw InputError{"it is empty"};
  // Each of its files has the archive's own path in front.
  const Bytes weight = weight_of(item) * inside.size();
  if (weight > left_.hand_in.names) throw InputError{"it has too many files, or their names are too long"};
  left_.hand_in.names -= weight;

  const Mapping* outer = mapper_.mapping_for(item, placement);
  const size_t before = files_.size();
  std::vector<const Item*> wanted;
  wanted.reserve(inside.size());
  for (const Item& file : inside) wanted.push_back(&file);
  Archive for_bytes{*bytes};
  read_items(for_bytes, std::move(wanted), [&](const Item& file, const ReadBytes& read_file) {
    Item whole = file;
    whole.parts.insert(whole.parts.begin(), item.parts.begin(), item.parts.end());
    Placement within = placement;
    append(within.parts, file.parts);
    take(whole, within, read_file, nesting + 1);
  });
  for (size_t i = before; outer && i < files_.size(); ++i)
    if (!files_[i].mapped_to) files_[i].mapped_to = outer->problem;
}

std::optional<std::string> HandInReader::bytes_of(const Item& item, const Placement& placement, const ReadBytes& read) {
  const Bytes appetite = placement.typed ? kMaxSubmissionSize : work_appetite(item.parts.back(), options_.languages);
  Bytes& room = is_code(item) ? left_.hand_in_code : left_.hand_in_data;
  const Bytes limit = std::min(appetite, room);
  std::optional<std::string> bytes = limit > 0 ? read(limit) : std::nullopt;
  // What was read in vain counts too, since an archive can lie about its sizes.
  if (item.size <= limit) room -= bytes ? bytes->size() : limit;
  if (bytes) size_ += bytes->size();
  if (bytes || !is_code(item)) return bytes;
  throw InputError{limit < appetite
                       ? "the hand-in has more than " + format_size(options_.limits.hand_in_code) + " of source code"
                       : "it is over the limit of " + format_size(appetite)};
}

/// Beside files of code, a typed text is a remark.
bool HandInReader::add_typed_program() {
  if (lost_work_ || std::ranges::any_of(files_, [&](const Held& file) { return is_code(file.item); })) return false;
  for (Held& file : files_) {
    auto program = file.placement.typed && file.bytes ? typed_program(*file.bytes) : std::nullopt;
    if (!program) continue;
    file.item.parts.push_back(program->name);
    file.placement.parts = {program->name};
    file.bytes = std::move(program->bytes);
    attempts_[file.placement.attempt] = true;
    if (const Mapping* mapping = mapper_.mapping_for(file.item, file.placement)) file.mapped_to = mapping->problem;
    return true;
  }
  return false;
}

bool HandInReader::latest_attempt_has_no_code() const {
  return options_.attempt != Attempt::First && !attempts_.empty() && !attempts_.rbegin()->second;
}

HandInReader::Result HandInReader::finish() && {
  std::ranges::stable_sort(files_, [](const Held& a, const Held& b) {
    return std::ranges::lexicographical_compare(a.item.parts, b.item.parts, natural_less);
  });
  Result result{.typed = add_typed_program()};
  std::vector<Piece> pieces;
  pieces.reserve(files_.size());
  for (const Held& file : files_)
    pieces.push_back({file.item.path(), &file.placement, file.bytes ? &*file.bytes : nullptr, file.mapped_to});
  Work& work = result.work = sort_out(pieces, options_);
  if (attempts_.size() > 1 && options_.attempt != Attempt::Best)
    for (Skipped& file : work.skipped) file.other_attempt = true;
  append(work.skipped, skipped_);
  work.unclear |= lost_work_ || overflowed_ || attempts_.empty() || latest_attempt_has_no_code();
  work.unclear |=
      work.entries.empty() && std::ranges::none_of(attempts_, [](const auto& attempt) { return attempt.second; });
  return result;
}

}  // namespace judge
