#include "judge/classroom/assignment_file.hpp"

#include <set>

#include "judge/model/errors.hpp"

namespace judge {
namespace {

constexpr double kMostPoints = 1e6;

std::optional<Time> time_at(const Yaml& file, const std::string& key) {
  const Yaml* value = file.find(key);
  if (!value) return {};
  if (const auto time = key == "opens" ? parse_time(value->text()) : parse_deadline(value->text())) return time;
  value->fail("`" + key + "` must be a real date and time, like 2027-01-15 23:59 +01:00, not `" + value->text() + "`");
}

void read_penalty(const Yaml& value, Assignment& assignment) {
  const Strings sides = split(value.text(), '%');
  const auto percent = parse_number(trim(sides.front()));
  const std::string rest{trim(sides.back())};
  if (rest.starts_with("per ")) {
    assignment.late_period = parse_duration(rest.substr(4));
    if (!assignment.late_period) assignment.late_period = parse_duration("1" + rest.substr(3));
  }
  if (sides.size() != 2 || !percent || (!rest.empty() && !assignment.late_period))
    value.fail("`late_penalty` must be like `10% per day`, `5% per 6 hours` or `50%`, not `" + value.text() + "`");
  assignment.late_percent = *percent;
}

}  // namespace

Assignment read_assignment(const Yaml& file) {
  file.allow_keys(
      {"name", "title", "problems", "opens", "due", "closes", "late_penalty", "count", "exam", "scoreboard"});
  Assignment assignment{.name = file.at("name", "hw1").text(),
                        .opens = time_at(file, "opens"),
                        .due = time_at(file, "due"),
                        .closes = time_at(file, "closes")};
  const Yaml& problems = file.at("problems", "{false-coin: 60, tic-tac-toe: 40}");
  for (const Yaml& item : problems.is_map() ? problems.entries() : problems.items())
    assignment.parts.push_back(problems.is_map() ? Assignment::Part{item.key(), item.number(0, kMostPoints)}
                                                 : Assignment::Part{item.text(), 100});
  if (const Yaml* value = file.find("title")) assignment.title = value->text();
  if (const Yaml* value = file.find("late_penalty")) read_penalty(*value, assignment);
  if (const Yaml* value = file.find("exam")) assignment.exam = value->flag();
  if (const Yaml* value = file.find("scoreboard")) assignment.scoreboard = value->flag();
  if (const Yaml* value = file.find("count")) assignment.count = parse_name<Pick>(value->text()).value_or(Pick::All);
  try {
    check_assignment(assignment);
  } catch (const InputError& error) {
    // Each complaint starts with its key.
    const Yaml* culprit = file.find(split(error.what(), '`').at(1));
    (culprit ? *culprit : file).fail(error.what());
  }
  return assignment;
}

void check_assignment(const Assignment& a) {
  constexpr size_t kMostProblems = 100;
  const auto insist = [](bool holds, const char* otherwise) {
    if (!holds) throw InputError{otherwise};
  };
  const auto in_order = [](std::optional<Time> first, std::optional<Time> second) {
    return !first || !second || first <= second;
  };
  insist(a.name != "." && a.name != "..", "`name` must be a word, like hw1");
  insist(!a.parts.empty() && a.parts.size() <= kMostProblems, "`problems` must name 1 to 100 problems");
  std::set<std::string> seen;
  for (const Assignment::Part& part : a.parts) {
    insist(seen.insert(part.problem).second, "`problems` has one problem twice; name each once");
    insist(part.points >= 0 && part.points <= kMostPoints, "`problems` must have 0 to 1000000 points each");
  }
  insist(in_order(a.opens, a.due), "`due` is before `opens`; check the dates");
  insist(in_order(a.opens, a.closes), "`closes` is before `opens`; check the dates");
  insist(in_order(a.due, a.closes), "`closes` is before `due`; check the dates");
  insist(a.late_percent >= 0 && a.late_percent <= 100, "`late_penalty` must be from 0% to 100%");
  insist(a.late_period.value_or(Millis{1}) > Millis{0}, "`late_penalty` needs a period that is longer than nothing");
  insist(a.count != Pick::All, "`count` must be best or latest");
  insist(!a.exam || (a.opens && a.closes), "`exam` needs both `opens` and `closes`; add them");
}

}  // namespace judge
