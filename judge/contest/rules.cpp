#include "judge/contest/rules.hpp"

#include <fmt/format.h>

#include <boost/regex.hpp>
#include <set>

#include "judge/model/dates.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge::contest {
namespace {

constexpr size_t kLongestIdentifier = 36;
constexpr std::chrono::days kLongestContest{366};
constexpr int64_t kHighestPenalty = 1440;

bool is_identifier_character(char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '.' || c == '-'; }

Millis length_from(const std::string& what, const std::string& text) {
  if (const auto length = parse_length(text)) return *length;
  throw InputError{fmt::format("the {} cannot be `{}`; write it like 5:00:00 or 90min", what, printable(text))};
}

/// Those that stay keep their colour, and their label if all stay in their places.
std::vector<Contest::Problem> problems_from(const Strings& ids, const std::vector<Contest::Problem>& before) {
  const bool only_adds = std::ranges::mismatch(before, ids, {}, &Contest::Problem::id).in1 == before.end();
  std::vector<Contest::Problem> problems;
  for (const std::string& id : ids) {
    const auto known = std::ranges::find(before, id, &Contest::Problem::id);
    Contest::Problem problem = known == before.end() ? Contest::Problem{.id = id} : *known;
    if (!only_adds) problem.label.clear();
    for (size_t i = problems.size(); problem.label.empty(); ++i)
      if (std::ranges::find(problems, label_at(i), &Contest::Problem::label) == problems.end())
        problem.label = label_at(i);
    problems.push_back(std::move(problem));
  }
  return problems;
}

void set_after_end(std::optional<Time>& mark, bool wanted, const std::string& deed, const Contest& contest,
                   Time moment) {
  if (!wanted) {
    mark.reset();
    return;
  }
  if (contest.phase_at(moment) != ContestPhase::Ended)
    throw InputError{contest.name + " has not ended, so it cannot be " + deed + " yet", Refusal::Conflict};
  if (!mark) mark = moment;
}

/// Returns them.
template <class Item>
std::set<std::string> checked_ids(const std::vector<Item>& items, const std::string& noun) {
  std::set<std::string> ids;
  for (const Item& item : items) {
    require_identifier("the id of each " + noun, item.id);
    if (!ids.insert(item.id).second) throw InputError{fmt::format("the {} `{}` is there twice", noun, item.id)};
  }
  return ids;
}

void check_problems(const std::vector<Contest::Problem>& problems) {
  constexpr size_t kLongestLabel = 16;
  static const boost::regex kColour{"|#([0-9a-fA-F]{3}){1,2}"};
  if (problems.size() > kMostContestProblems)
    throw InputError{"a contest may have up to " + counted(kMostContestProblems, "problem"), Refusal::TooLarge};
  checked_ids(problems, "problem");
  std::set<std::string> labels;
  for (const Contest::Problem& problem : problems) {
    if (problem.label.empty() || problem.label.size() > kLongestLabel || !labels.insert(lower(problem.label)).second)
      throw InputError{fmt::format("{} needs a label of its own, of up to {} letters", problem.id, kLongestLabel)};
    if (!boost::regex_match(problem.rgb, kColour))
      throw InputError{fmt::format("the `rgb` of {} must be like '#a953c2', in quotes", problem.id)};
  }
}

void check_teams(const ContestSetup& setup) {
  if (setup.teams.size() > kMostTeams)
    throw InputError{"a contest may have up to " + counted(kMostTeams, "team"), Refusal::TooLarge};
  checked_ids(setup.teams, "team");
  const std::set<std::string> groups = checked_ids(setup.groups, "group");
  const std::set<std::string> organizations = checked_ids(setup.organizations, "organization");
  std::map<std::string, std::string> team_of;
  for (const Team& team : setup.teams) {
    if (!team.organization.empty() && !organizations.contains(team.organization))
      throw InputError{fmt::format("team {} is of an unknown organization, `{}`", team.id, team.organization)};
    for (const std::string& group : team.groups)
      if (!groups.contains(group))
        throw InputError{fmt::format("team {} is in an unknown group, `{}`", team.id, printable(group))};
    for (const std::string& member : team.members)
      if (const auto [other, is_new] = team_of.try_emplace(member, team.name); !is_new)
        throw InputError{fmt::format("{} cannot be in both {} and {}", member, other->second, team.name),
                         Refusal::Conflict};
  }
}

}  // namespace

bool is_identifier(std::string_view text) { return !text.empty() && identifier_like(text) == text; }

void require_identifier(const std::string& what, const std::string& text) {
  if (is_identifier(text)) return;
  throw InputError{fmt::format("{} must be 1 to {} letters, digits, `_`, `.` or `-`, and not `{}`", what,
                               kLongestIdentifier, printable(shorten(text, 2 * kLongestIdentifier)))};
}

std::string identifier_like(std::string_view text) {
  std::string id;
  for (const char c : text) {
    if (is_identifier_character(c))
      id += c;
    else if (!id.ends_with('-'))
      id += '-';
  }
  id.erase(0, id.find_first_not_of(".-"));
  id.resize(std::min(id.size(), kLongestIdentifier));
  id.erase(id.find_last_not_of('.') + 1);
  return id;
}

std::optional<Millis> parse_length(std::string_view text) {
  static const boost::regex kClock{R"((\d{1,5}):([0-5]\d)(?::([0-5]\d(?:\.\d{1,9})?))?)"};
  const std::string written{trim(text)};
  if (written == "0") return Millis{};
  boost::smatch parts;
  if (!boost::regex_match(written, parts, kClock)) return parse_duration(written);
  const std::chrono::duration<double> seconds{parse_number(parts.str(3)).value_or(0)};
  return std::chrono::hours{std::stoi(parts.str(1))} + std::chrono::minutes{std::stoi(parts.str(2))} +
         std::chrono::round<Millis>(seconds);
}

std::string format_length(Millis length) {
  const std::chrono::hh_mm_ss clock{length};
  std::string text = fmt::format("{}{}:{:02}:{:02}", clock.is_negative() ? "-" : "", clock.hours().count(),
                                 clock.minutes().count(), clock.seconds().count());
  if (clock.subseconds().count() != 0) text += fmt::format(".{:03}", clock.subseconds().count());
  return text;
}

bool answer_from(const std::string& what, const std::string& text) {
  if (contains(Strings{"yes", "true", "on"}, lower(text))) return true;
  if (contains(Strings{"no", "false", "off"}, lower(text))) return false;
  throw InputError{fmt::format("`{}` takes yes or no, not `{}`", what, printable(text))};
}

Strings list_from(const std::string& text) {
  Strings items;
  for (const std::string& item : split(text, ','))
    if (!trim(item).empty()) items.emplace_back(trim(item));
  return items;
}

Time parse_start(const std::string& text, const std::string& zone, Time moment) {
  return lower(trim(text)) == "now" ? std::chrono::floor<std::chrono::seconds>(moment) : read_exact_time(text, zone);
}

ContestChange parse_change(const std::map<std::string, std::string>& fields, const std::string& zone, Time moment) {
  ContestChange change;
  for (const auto& [key, text] : fields) {
    if (key == "title") change.title = trim(text);
    if (key == "problems") change.problems = list_from(text);
    if (key == "languages") change.languages = list_from(text);
    if (key == "start") change.start = parse_start(text, zone, moment);
    if (key == "duration") change.duration = length_from("duration", text);
    if (key == "freeze") change.freeze = trim(text).empty() ? Millis{} : length_from("freeze", text);
    if (key == "compile-penalty") change.compile_penalty = answer_from(key, text);
    if (key == "public") change.is_public = answer_from(key, text);
    if (key == "practice") change.practice = answer_from(key, text);
  }
  if (const auto style = fields.find("style"); style != fields.end()) {
    change.style = parse_name<ContestStyle>(style->second);
    if (!change.style) throw InputError{"the style is icpc or ioi, not `" + printable(style->second) + "`"};
  }
  if (const auto penalty = fields.find("penalty"); penalty != fields.end()) {
    change.penalty = parse_integer(trim(penalty->second));
    if (!change.penalty) throw InputError{"the penalty is a whole number of minutes, such as 20"};
  }
  return change;
}

void reopen_if_extended(Contest& contest) {
  if (contest.thawed_at && *contest.thawed_at < contest.end()) contest.thawed_at.reset();
  if (contest.finalized_at && *contest.finalized_at < contest.end()) contest.finalized_at.reset();
}

Contest changed(const Contest& before, const ContestChange& change, Time moment) {
  Contest contest = before;
  contest.title = change.title.value_or(contest.title);
  contest.style = change.style.value_or(contest.style);
  contest.languages = change.languages.value_or(contest.languages);
  contest.start = change.start.value_or(contest.start);
  contest.duration = change.duration.value_or(contest.duration);
  contest.freeze = change.freeze.value_or(contest.freeze);
  contest.penalty = change.penalty.value_or(contest.penalty);
  contest.compile_penalty = change.compile_penalty.value_or(contest.compile_penalty);
  contest.is_public = change.is_public.value_or(contest.is_public);
  contest.practice = change.practice.value_or(contest.practice);
  if (change.problems) {
    if (change.problems->size() > kMostContestProblems)
      throw InputError{"a contest may have up to " + counted(kMostContestProblems, "problem"), Refusal::TooLarge};
    contest.problems = problems_from(*change.problems, contest.problems);
  }
  check({.contest = contest});
  // More time must not move the freeze past results that it hides.
  if (!change.freeze && before.is_frozen_at(moment) && before.freeze_start() >= contest.start)
    contest.freeze = std::max(contest.freeze, contest.end() - before.freeze_start());
  reopen_if_extended(contest);
  if (change.thawed) set_after_end(contest.thawed_at, *change.thawed, "thawed", contest, moment);
  if (change.finalized) set_after_end(contest.finalized_at, *change.finalized, "finalized", contest, moment);
  return contest;
}

std::string problem_meant(const Contest& contest, const std::string& text) {
  if (contest.has_problem(text)) return text;
  Strings ids;
  for (const Contest::Problem& problem : contest.problems) {
    if (lower(problem.label) == lower(text)) return problem.id;
    ids.push_back(problem.id);
  }
  throw InputError{fmt::format("{} has no problem `{}`; {}", contest.name, printable(text),
                               ids.empty() ? "it shows its problems once it starts" : suggest(text, ids))};
}

std::string label_at(size_t index) {
  constexpr size_t kLetters = 26;
  const std::string last(1, static_cast<char>('A' + (index % kLetters)));
  return index < kLetters ? last : label_at((index / kLetters) - 1) + last;
}

void check(const ContestSetup& setup) {
  const Contest& contest = setup.contest;
  require_identifier("a contest's name", contest.name);
  if (contest.start == Time{})
    throw InputError{contest.name + " has no start time; say when it starts", Remedy::StateStart};
  if (contest.duration < std::chrono::seconds{1} || contest.duration > kLongestContest)
    throw InputError{contest.name + " needs a duration, from a second to a year"};
  if (contest.freeze < Millis{} || contest.freeze > contest.duration)
    throw InputError{fmt::format("a freeze of {} does not fit a contest of {}; shorten it",
                                 format_length(contest.freeze), format_length(contest.duration))};
  if (contest.penalty < 0 || contest.penalty > kHighestPenalty)
    throw InputError{fmt::format("the penalty must be from 0 to {} minutes", kHighestPenalty)};
  check_problems(contest.problems);
  check_teams(setup);
}

}  // namespace judge::contest
