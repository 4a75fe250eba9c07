// The downloads of course sites.
#include <boost/regex.hpp>
#include <map>

#include "judge/classroom/exports.hpp"
#include "judge/files/encoding.hpp"
#include "judge/files/yaml.hpp"

namespace judge {
namespace {

/// Makes a placement from the first part of a path that matches a site's pattern. `rest` is what follows that part.
using Interpret = std::function<Placement(const boost::smatch& match, Strings rest)>;

/// A site's layout is the one if it explains most of the names at the depth where it starts.
std::optional<Export> place_by(const std::vector<Item>& items, const std::string& site, const char* pattern,
                               const Interpret& interpret) {
  const boost::regex expression{pattern, boost::regex::icase};
  Export found{site};
  std::map<std::string, bool> explained;
  size_t depth = SIZE_MAX;
  for (const Item& item : items) {
    Placement& placement =
        found.placements.emplace_back(Placement{.reason = "its name is not one that " + site + " gives"});
    boost::smatch match;
    const auto part = std::ranges::find_if(
        item.parts, [&](const std::string& name) { return boost::regex_match(name, match, expression); });
    if (part == item.parts.end() || is_clutter({item.parts.begin(), part + 1})) continue;
    placement = interpret(match, {part + 1, item.parts.end()});
    depth = std::min(depth, static_cast<size_t>(part - item.parts.begin()));
  }
  // A student's own file may look like a site's; then it stands inside their folder, beside no others.
  size_t at_depth = 0;
  for (size_t i = 0; i < items.size() && depth != SIZE_MAX; ++i) {
    const Strings& parts = items[i].parts;
    if (is_clutter(parts) || (!items[i].bytes && found.placements[i].students.empty())) continue;
    const size_t own = std::min(depth + 1, parts.size());
    explained[join({parts.begin(), parts.begin() + static_cast<long>(own)}, "/")] |=
        boost::regex_match(parts[own - 1], expression);
  }
  for (const auto& [name, matched] : explained) at_depth += matched;
  if (at_depth * 2 <= explained.size()) return {};
  return found;
}

Strings with_first(const std::string& first, Strings rest) {
  if (!first.empty()) rest.insert(rest.begin(), first);
  return rest;
}

/// Receipts name their student as `Name: Full Name (username)`.
std::map<std::string, std::string> names_in_receipts(const std::vector<Item>& items) {
  const boost::regex line{R"(^Name:\s*([^\n]*?)\s*\(([^()\n]+)\)\s*$)"};
  std::map<std::string, std::string> names;
  for (const Item& item : items) {
    if (!item.bytes || !export_appetite(item.parts.back())) continue;
    const std::string text = clean_text(item.bytes->substr(0, 1024));
    if (boost::smatch match; boost::regex_search(text, match, line)) names[match[2]] = match[1];
  }
  return names;
}

/// ASSIGNMENT_USERNAME, where both may have underscores. The assignment is what all of them start with.
std::string assignment_among(const std::vector<Item>& items) {
  std::optional<std::string> common;
  for (const Item& item : items)
    for (const std::string& part : item.parts) {
      const size_t end = part.find("_attempt_");
      if (end == std::string::npos || is_clutter(item.parts)) continue;
      if (!common) common = part.substr(0, end);
      common->erase(std::ranges::mismatch(*common, part.substr(0, end)).in1, common->end());
      break;
    }
  return common ? common->substr(0, common->rfind('_') + 1) : "";
}

std::vector<Student> gradescope_submitters(const Yaml& record) {
  std::vector<Student> students;
  const Yaml* submitters = record.find(":submitters");
  for (const Yaml& person : submitters ? submitters->items() : std::vector<Yaml>{}) {
    const auto field = [&](const char* key) {
      return person.find(key) ? std::string{trim(person.find(key)->text())} : "";
    };
    Student student{.id = field(":sid"), .name = field(":name")};
    const std::string email = field(":email");
    if (student.id.empty()) student.id = email.empty() ? student.name : email;
    if (!email.empty() && email != student.id) student.aliases = {email};
    if (!student.id.empty()) students.push_back(std::move(student));
  }
  return students;
}

}  // namespace

std::optional<Export> place_canvas(const std::vector<Item>& items) {
  constexpr const char* kPattern =
      R"((?:(LATE_)?anon_([a-z0-9]+)|([^ .]*?)_(LATE_)?(\d+))_(?:(\d{1,18})_(.+)|((?:text|link)\.html)))";
  return place_by(items, "Canvas", kPattern, [](const boost::smatch& m, Strings rest) {
    Student student =
        m[2].matched ? Student{.id = "anon_" + m[2]} : Student{.id = m[5], .name = m[3], .aliases = {"canvas:" + m[5]}};
    return Placement{.students = {std::move(student)},
                     .parts = with_first(m[7].matched ? m[7] : m[8], std::move(rest)),
                     .upload = m[6],
                     .late = m[1].matched || m[4].matched};
  });
}

std::optional<Export> place_moodle(const std::vector<Item>& items) {
  return place_by(items, "Moodle", R"((.*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?)",
                  [](const boost::smatch& m, Strings rest) {
                    Student student{.id = m[1], .name = m[1], .named_only = true};
                    if (m[2].matched) {
                      student.id += " (" + m[2] + ")";
                      student.aliases = {"moodle:" + m[2]};
                    }
                    Strings parts = with_first(m[4], std::move(rest));
                    return Placement{.students = {std::move(student)},
                                     .parts = parts.empty() ? Strings{m[3]} : std::move(parts)};
                  });
}

std::optional<Export> place_blackboard(const std::vector<Item>& items) {
  const auto names = names_in_receipts(items);
  const std::string assignment = assignment_among(items);
  constexpr const char* kPattern = R"((.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)(?:_(.+)|\.txt))";
  return place_by(items, "Blackboard", kPattern, [&](const boost::smatch& m, Strings rest) {
    const std::string prefix = m[1];
    Student student{.id = prefix.substr(prefix.starts_with(assignment) ? assignment.size() : 0)};
    for (size_t at = prefix.size(); at > 0 && (at = prefix.rfind('_', at - 1)) != std::string::npos;)
      if (const auto named = names.find(prefix.substr(at + 1)); named != names.end())
        student = {named->first, named->second};
    const std::string moment = m[2] + " " + m[3] + ":" + m[4] + ":" + m[5];
    return Placement{.students = {std::move(student)},
                     .parts = with_first(m[6], std::move(rest)),
                     .attempt = moment,
                     .submitted_at = parse_time(moment),
                     .reason = m[6].matched ? "" : "Blackboard's receipt"};
  });
}

std::optional<Export> place_gradescope(const std::vector<Item>& items) {
  const auto metadata = std::ranges::find_if(items, [](const Item& item) {
    return item.bytes && item.parts.back() == "submission_metadata.yml" && !is_clutter(item.parts);
  });
  if (metadata == items.end()) return {};
  const Yaml records = Yaml::parse(clean_text(*metadata->bytes), metadata->path(), 4'000'000);
  std::map<std::string, const Yaml*> by_folder;
  for (const Yaml& record : records.entries()) by_folder[record.key()] = &record;

  auto found = place_by(items, "Gradescope", R"(submission_\d+)", [&](const boost::smatch& m, Strings rest) {
    Placement placement{.parts = std::move(rest)};
    if (const auto record = by_folder.find(m[0]); record != by_folder.end()) {
      placement.students = gradescope_submitters(*record->second);
      if (const Yaml* created = record->second->find(":created_at"))
        placement.submitted_at = parse_time(created->text());
    }
    if (placement.students.empty()) placement.students = {{.id = m[0]}};
    if (placement.submitted_at) placement.attempt = format_time(*placement.submitted_at);
    return placement;
  });
  if (found)
    found->placements[static_cast<size_t>(metadata - items.begin())].reason = "Gradescope's list of submitters";
  return found;
}

}  // namespace judge
