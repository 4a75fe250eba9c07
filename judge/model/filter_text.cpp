#include "judge/model/filter_text.hpp"

#include "judge/model/dates.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

Time time_from(const std::string& name, const std::string& text, Time moment, const std::string& zone) {
  constexpr std::string_view kAgo = " ago";
  std::string_view span = text;
  if (span.ends_with(kAgo)) span.remove_suffix(kAgo.size());
  if (const auto ago = parse_duration(span)) return moment - *ago;
  const DayAlone day_alone = name == "until" ? DayAlone::NextStart : DayAlone::Start;
  try {
    return read_time(text, {.day_alone = day_alone, .zone = zone, .today = moment});
  } catch (const InputError& error) {
    throw InputError{prefixed("`" + name + "` takes a time, or a span like 2d (ago), not ", message_of(error))};
  }
}

Verdict verdict_from(const std::string& text) {
  if (const auto verdict = parse_name<Verdict>(text)) return *verdict;
  throw InputError{"there is no verdict `" + text + "`; choose from " + join(all_names<Verdict>(), ", ")};
}

int64_t count_from(const std::string& name, const std::string& text) {
  const auto count = parse_integer(text);
  if (count && *count >= 1 && *count < INT64_MAX) return *count;
  throw InputError{"`" + name + "` takes a whole number from 1 up, not `" + text + "`"};
}

bool is_switched_on(const std::string& text) { return text != "false" && text != "0"; }

void set_pick(Filter& filter, Pick pick) {
  if (filter.pick != Pick::All) throw InputError{"ask for the best or the latest, not both"};
  filter.pick = pick;
}

}  // namespace

Filter parse_filter(const FilterText& text, Time moment, const std::string& zone) {
  const Strings names{"id",   "user",   "problem", "verdict", "batch",      "since",    "until",
                      "best", "latest", "limit",   "cursor",  "assignment", "unmarked", "section"};
  Filter filter;
  for (const auto& [name, value] : text) {
    if (!contains(names, name)) throw InputError{"there is no filter `" + name + "`; " + suggest(name, names)};
    if (name == "id") filter.id = count_from(name, value);
    if (name == "user") filter.user = normalised(value);
    if (name == "problem") filter.problem = normalised(value);
    if (name == "batch") filter.batch = normalised(value);
    if (name == "assignment") filter.assignment = normalised(value);
    if (name == "section") filter.section = normalised(value);
    if (name == "verdict") filter.verdict = verdict_from(value);
    if (name == "since") filter.since = time_from(name, value, moment, zone);
    if (name == "until") filter.until = time_from(name, value, moment, zone);
    if (name == "limit") filter.limit = count_from(name, value);
    if (name == "cursor") filter.cursor = value;
    if (name == "unmarked") filter.unmarked = is_switched_on(value);
    const auto pick = parse_name<Pick>(name);  // For `best` and `latest`.
    if (pick && is_switched_on(value)) set_pick(filter, *pick);
  }
  return filter;
}

FilterText text_of(const Filter& filter) {
  FilterText text;
  if (filter.id) text["id"] = std::to_string(*filter.id);
  if (filter.user) text["user"] = *filter.user;
  if (filter.problem) text["problem"] = *filter.problem;
  if (filter.batch) text["batch"] = *filter.batch;
  if (filter.assignment) text["assignment"] = *filter.assignment;
  if (filter.section) text["section"] = *filter.section;
  if (filter.verdict) text["verdict"] = name_of(*filter.verdict);
  if (filter.since) text["since"] = format_time(*filter.since);
  if (filter.until) text["until"] = format_time(*filter.until);
  if (filter.limit) text["limit"] = std::to_string(*filter.limit);
  if (filter.cursor) text["cursor"] = *filter.cursor;
  if (filter.pick != Pick::All) text[name_of(filter.pick)] = "true";
  if (filter.unmarked) text["unmarked"] = "true";
  return text;
}

}  // namespace judge
