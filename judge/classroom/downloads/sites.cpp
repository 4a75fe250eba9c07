#include "judge/classroom/downloads/sites.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>
#include <map>
#include <set>

#include "judge/classroom/sequences.hpp"
#include "judge/files/encoding.hpp"
#include "judge/files/yaml.hpp"
#include "judge/model/dates.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

// In each, the student's own name for the file comes last, and all before it is matched as early as it can be.
struct SitePatterns {
  static boost::regex of(const char* text) { return boost::regex{text, boost::regex::icase}; }

  boost::regex gradescope = of(R"((?<who>submission_\d+))");
  boost::regex moodle =
      of(R"((?<who>(?<name>.*?)(?:_(?<number>\d+))?)_assignsubmission_(?<plugin>[a-z]+)(?:_(?<file>.*))?)");
  boost::regex blackboard =
      of(R"((?<who>.+?)_attempt_(?<day>\d{4}-\d\d-\d\d)-(?<time>\d\d-\d\d-\d\d)(?:_(?<file>.+)|\.txt))");
  boost::regex brightspace = of(R"((?!20\d\d-(?:20)?\d\d )(?<who>\d+)-\d+ - (?<fields>.+ - .+))");
  boost::regex autolab = of(R"((?<who>[^@ ]+@[^_ ]+\.[a-z]+)_(?:[^ ]*?_)??(?<version>\d{1,6})_(?<file>.+))");
  boost::regex canvas_quiz =
      of(R"((?<name>[^ .]*?)(?<!\d)(?<who>\d++)_(?<question>question_\d+)_(?<upload>\d{1,18})_(?<file>.+))");
  boost::regex canvas = of(R"((?:(?<late>LATE_)?(?<who>anon_[a-z0-9]+)|(?<name>[^ .]*?)_(?<late>LATE_)?(?<who>\d+))_)"
                           R"((?:(?<upload>\d{1,18})_(?<file>.+)|(?<page>(?:text|link)\.html)))");
};

const SitePatterns& site_patterns() {
  static const SitePatterns kPatterns;
  return kPatterns;
}

/// Puts `first` before the rest of a path, unless it is empty.
Strings with_first(const std::string& first, Strings rest) {
  if (!first.empty()) rest.insert(rest.begin(), first);
  return rest;
}

boost::smatch match_of(const NamedItem& named, const boost::regex& pattern) {
  boost::smatch match;
  boost::regex_match(named.name(), match, pattern);
  return match;
}

ClassLayout place_each(const std::vector<NamedItem>& all, const boost::regex& pattern,
                       const std::function<Placement(const boost::smatch&, const NamedItem&)>& interpret) {
  ClassLayout found;
  for (const NamedItem& named : all) found.placements.push_back(interpret(match_of(named, pattern), named));
  return found;
}

Student canvas_student(const std::string& id, const std::string& name) {
  if (!is_digit(id.front())) return {.id = id};  // Anonymous.
  return {.id = id, .name = name, .aliases = {"canvas:" + id}};
}

ClassLayout place_canvas(const std::vector<NamedItem>& all, const Items&, const std::string&) {
  return place_each(all, site_patterns().canvas, [](const boost::smatch& match, const NamedItem& named) {
    return Placement{.students = {canvas_student(match["who"], match["name"])},
                     .parts = with_first(match["file"].matched ? match["file"] : match["page"], named.rest()),
                     .upload = match["upload"],
                     .late = match["late"].matched,
                     .typed = match["page"] == "text.html"};
  });
}

ClassLayout place_canvas_quiz(const std::vector<NamedItem>& all, const Items&, const std::string&) {
  return place_each(all, site_patterns().canvas_quiz, [](const boost::smatch& match, const NamedItem& named) {
    return Placement{.students = {canvas_student(match["who"], match["name"])},
                     .parts = with_first(match["question"], with_first(match["file"], named.rest()))};
  });
}

ClassLayout place_moodle(const std::vector<NamedItem>& all, const Items&, const std::string&) {
  return place_each(all, site_patterns().moodle, [](const boost::smatch& match, const NamedItem& named) {
    Student student{.id = match["name"], .name = match["name"], .named_only = true};
    if (match["number"].matched) {
      student.id += " (" + match["number"] + ")";
      student.aliases = {"moodle:" + match["number"]};
    }
    const Strings parts = with_first(match["file"], named.rest());
    const bool is_typed = match["plugin"] == "onlinetext" && parts.size() == 1 && parts[0].ends_with(".html");
    return Placement{
        .students = {std::move(student)}, .parts = parts.empty() ? Strings{match["plugin"]} : parts, .typed = is_typed};
  });
}

ClassLayout place_autolab(const std::vector<NamedItem>& all, const Items&, const std::string&) {
  return place_each(all, site_patterns().autolab, [](const boost::smatch& match, const NamedItem& named) {
    const Identity email{.issuer = issuer::kEmail, .subject = lower(match["who"].str())};
    return Placement{.students = {{.id = match["who"], .identities = {email}}},
                     .parts = with_first(match["file"], named.rest()),
                     .attempt = fmt::format("version {:0>6}", match["version"].str())};
  });
}

/// `Jan 15, 2027 1159 PM`, since a file's name can have no colon.
std::optional<Time> brightspace_time(const std::string& field, const std::string& zone) {
  static const boost::regex kMoment{
      R"((?<day>.*\d{4}.*?),? (?<hour>\d{1,2})[:_. h]?(?<minute>\d\d)(?:(?: |\xE2\x80\xAF)?(?<half>[AP]M))?)",
      boost::regex::icase};
  boost::smatch match;
  if (!boost::regex_match(field, match, kMoment)) return {};
  const std::string text = match["day"] + " " + match["hour"] + ":" + match["minute"] + " " + match["half"];
  return parse_time(std::string{trim(text)}, {.zone = zone});
}

/// After the numbers come any ids that the school adds, the name, the time and the file's own name.
Placement brightspace_placement(const boost::smatch& match, const NamedItem& named, const std::string& zone) {
  constexpr long kMostBeforeTime = 3;
  const Strings fields = split(replace_all(match["fields"], " - ", "\n"), '\n');
  const auto search_end = fields.begin() + std::min(std::ssize(fields), kMostBeforeTime + 1);
  const auto is_time = [&](const std::string& field) { return brightspace_time(field, zone).has_value(); };
  const auto time = std::find_if(fields.begin() + 1, search_end, is_time);
  const bool has_time = time != search_end;
  const auto name = has_time ? time - 1 : fields.begin();
  const auto file = has_time ? time + 1 : name + 1;

  const Student student{.id = match["who"],
                        .name = *name,
                        .aliases = {fields.begin(), name},
                        .identities = {{.issuer = issuer::kBrightspace, .subject = match["who"]}}};
  Placement placement{.students = {student}, .parts = with_first(join({file, fields.end()}, " - "), named.rest())};
  if (has_time) {
    placement.submitted_at = brightspace_time(*time, zone);
    placement.attempt = format_local_time(*placement.submitted_at, zone);
  }
  return placement;
}

ClassLayout place_brightspace(const std::vector<NamedItem>& all, const Items&, const std::string& zone) {
  ClassLayout found = place_each(
      all, site_patterns().brightspace,
      [&](const boost::smatch& match, const NamedItem& named) { return brightspace_placement(match, named, zone); });
  found.local_times = true;
  return found;
}

/// The text file that Blackboard adds to each attempt.
struct Receipt {
  std::string name, login;
  std::optional<Time> submitted_at;
};

/// Only Blackboard's own first lines count. The student's comments follow them.
Receipt read_receipt(const std::string& bytes, const std::string& zone) {
  static const boost::regex kName{R"(Name:\s*(?<name>.*?)\s*\((?<login>[^()]+)\)\s*)"};
  constexpr std::string_view kDate = "Date Submitted:";
  constexpr size_t kNameLine = 0;
  constexpr size_t kDateLine = 2;
  Strings lines = lines_of(clean_text(bytes.substr(0, kKiB)));
  lines.resize(kDateLine + 1);
  Receipt receipt;
  boost::smatch match;
  if (boost::regex_match(lines[kNameLine], match, kName)) receipt = {.name = match["name"], .login = match["login"]};
  if (lines[kDateLine].starts_with(kDate)) {
    const std::string date = replace_all(lines[kDateLine].substr(kDate.size()), " o'clock", "");
    receipt.submitted_at = parse_time(date, {.zone = zone});
  }
  return receipt;
}

std::string read_or_nothing(const ReadBytes& read, Bytes limit) {
  if (!read) return "";
  try {
    return read(limit).value_or("");
  } catch (const InputError&) {
    return "";
  }
}

/// By their names without `.txt`, which is how the names of the same attempt's files start.
std::map<std::string, Receipt> read_receipts(const std::vector<NamedItem>& all, const std::string& zone) {
  constexpr Bytes kLargestReceipt = 16 * kMiB;
  std::vector<const Item*> wanted;
  for (const NamedItem& named : all)
    if (named.rest().empty() && !match_of(named, site_patterns().blackboard)["file"].matched)
      wanted.push_back(named.item);
  std::map<std::string, Receipt> receipts;
  read_items(wanted, [&](const Item& item, const ReadBytes& read) {
    receipts[Path{item.parts.back()}.stem()] = read_receipt(read_or_nothing(read, kLargestReceipt), zone);
  });
  return receipts;
}

/// ASSIGNMENT_USERNAME, where both may have underscores. The assignment is what all of them start with.
std::string assignment_among(const std::vector<NamedItem>& all) {
  Strings starts;
  starts.reserve(all.size());
  for (const NamedItem& named : all) starts.push_back(match_of(named, site_patterns().blackboard)["who"]);
  return shared_prefix(starts, '_');
}

ClassLayout place_blackboard(const std::vector<NamedItem>& all, const Items&, const std::string& zone) {
  std::map<std::string, Receipt> receipts = read_receipts(all, zone);
  const std::string assignment = assignment_among(all);
  std::map<std::string, Student> students;
  for (const auto& [stem, receipt] : receipts) {
    const std::string start = stem.substr(0, stem.rfind("_attempt_"));
    if (!receipt.login.empty() && start.ends_with("_" + receipt.login))
      students[start] = {.id = receipt.login, .name = receipt.name};
  }

  bool local_times = false;
  ClassLayout found =
      place_each(all, site_patterns().blackboard, [&](const boost::smatch& match, const NamedItem& named) {
        const std::string start = match["who"];
        const std::string moment = match["day"] + " " + replace_all(match["time"], "-", ":");
        const std::optional<Time> time_on_receipt =
            receipts[start + "_attempt_" + match["day"] + "-" + match["time"]].submitted_at;
        if (!time_on_receipt) local_times = true;
        students.try_emplace(start, Student{.id = start.substr(assignment.size())});
        return Placement{.students = {students.at(start)},
                         .parts = with_first(match["file"], named.rest()),
                         .attempt = moment,
                         .submitted_at = time_on_receipt ? time_on_receipt : parse_time(moment, {.zone = zone}),
                         .reason = match["file"].matched ? "" : "Blackboard's receipt"};
      });
  found.local_times = local_times;
  return found;
}

std::vector<Student> gradescope_submitters(const Yaml& record) {
  std::vector<Student> students;
  const Yaml* submitters = record.find(":submitters");
  if (!submitters) return students;
  for (const Yaml& person : submitters->items()) {
    const auto field = [&](const char* key) {
      const Yaml* value = person.find(key);
      return value ? std::string{trim(value->text())} : "";
    };
    Student student{.id = field(":sid"), .name = field(":name")};
    const std::string email = field(":email");
    if (!student.id.empty()) student.identities.push_back({.issuer = issuer::kNumber, .subject = lower(student.id)});
    if (!email.empty()) student.identities.push_back({.issuer = issuer::kEmail, .subject = lower(email)});
    if (student.id.empty()) student.id = email.empty() ? student.name : email;
    if (!email.empty() && email != student.id) student.aliases = {email};
    if (!student.id.empty()) students.push_back(std::move(student));
  }
  return students;
}

constexpr const char* kGradescopeIndex = "submission_metadata.yml";

Placement gradescope_placement(const Yaml& record) {
  Placement placement{.students = gradescope_submitters(record)};
  if (const Yaml* created = record.find(":created_at")) placement.submitted_at = parse_time(created->text());
  if (placement.submitted_at) placement.attempt = format_time(*placement.submitted_at);
  return placement;
}

/// Students type their own numbers there, so several may have one, or `N/A`. Those go by their addresses.
void drop_shared_numbers(std::map<Strings, Placement>& by_folder) {
  using NameAndAliases = std::pair<std::string, Strings>;
  std::map<std::string, std::set<NameAndAliases>> holders;
  for (const auto& [folder, placement] : by_folder)
    for (const Student& student : placement.students) holders[student.id].insert({student.name, student.aliases});
  for (auto& [folder, placement] : by_folder)
    for (Student& student : placement.students) {
      if (holders[student.id].size() == 1) continue;
      std::erase(student.identities, Identity{.issuer = issuer::kNumber, .subject = lower(student.id)});
      student.id =
          student.aliases.empty() ? fmt::format("{} ({})", student.name, folder.back()) : student.aliases.front();
      student.aliases.clear();
    }
}

/// By the path of each hand-in's folder. Only a list that stands beside those folders is Gradescope's.
std::map<Strings, Placement> read_gradescope_lists(const std::vector<NamedItem>& named, const Items& all) {
  constexpr Bytes kLargestList = 64 * kMiB;
  constexpr size_t kMostValues = 4'000'000;
  std::vector<bool> is_in_hand_in(all.size());
  for (const NamedItem& own : named) is_in_hand_in[index_in(all, own.item)] = true;
  std::vector<const Item*> lists;
  for (size_t i = 0; i < all.size(); ++i)
    if (!is_in_hand_in[i] && all[i].parts.back() == kGradescopeIndex && !is_clutter(all[i].parts))
      lists.push_back(&all[i]);

  std::map<Strings, Placement> by_folder;
  read_items(lists, [&](const Item& list, const ReadBytes& read) {
    const auto bytes = read ? read(kLargestList) : std::nullopt;
    if (!bytes)
      throw InputError{list.path() + " must be a file of at most " + format_size(kLargestList) +
                       "; export fewer submissions at once"};
    const Yaml records = Yaml::parse(clean_text(*bytes), list.path(), kMostValues);
    for (const Yaml& record : records.entries()) {
      Strings folder = list.parts;
      folder.back() = record.key();
      by_folder[folder] = gradescope_placement(record);
    }
  });
  drop_shared_numbers(by_folder);
  return by_folder;
}

ClassLayout place_gradescope(const std::vector<NamedItem>& all, const Items& items, const std::string&) {
  std::map<Strings, Placement> by_folder = read_gradescope_lists(all, items);
  return place_each(all, site_patterns().gradescope, [&](const boost::smatch&, const NamedItem& named) {
    Placement placement = by_folder[named.path_to_name()];
    if (placement.students.empty()) placement.students = {{.id = named.name()}};
    placement.parts = named.rest();
    return placement;
  });
}

}  // namespace

const std::vector<Site>& all_sites() {
  const SitePatterns& patterns = site_patterns();
  static const std::vector<Site> kSites{
      {.name = "Gradescope",
       .pattern = &patterns.gradescope,
       .index = kGradescopeIndex,
       .has_folders = true,
       .place = place_gradescope},
      {.name = "Moodle", .pattern = &patterns.moodle, .has_folders = true, .place = place_moodle},
      {.name = "Blackboard", .pattern = &patterns.blackboard, .place = place_blackboard},
      {.name = "Brightspace", .pattern = &patterns.brightspace, .has_folders = true, .place = place_brightspace},
      {.name = "Autolab", .pattern = &patterns.autolab, .place = place_autolab},
      {.name = "Canvas quiz", .pattern = &patterns.canvas_quiz, .place = place_canvas_quiz},
      {.name = kSiteThatMarksLate, .pattern = &patterns.canvas, .place = place_canvas}};
  return kSites;
}

}  // namespace judge
