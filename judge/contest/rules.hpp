// What a contest's settings may be, and how people write them.
#pragma once

#include <map>

#include "judge/model/contest.hpp"

namespace judge::contest {

/// As the Contest API wants its ids: up to 36 of the letters, digits, `_`, `.` and `-` of ASCII, with no `.` or `-` at
/// the start and no `.` at the end.
bool is_identifier(std::string_view text);
/// Throws an InputError unless it is one. `what` is such as "a team's id".
void require_identifier(const std::string& what, const std::string& text);
/// One that is like the text; empty if nothing of that can be kept.
std::string identifier_like(std::string_view text);

/// `5:00:00`, `5:00`, `0`, or with units, as in `4h 30min`.
std::optional<Millis> parse_length(std::string_view text);
/// `5:00:00`, with milliseconds if there are any.
std::string format_length(Millis length);

/// From texts under the keys title, style, problems, languages, start, duration, freeze, penalty, compile-penalty,
/// public and practice. Lists are divided by commas. Throws an InputError.
ContestChange parse_change(const std::map<std::string, std::string>& fields, const std::string& zone, Time moment);
/// Yes or no. Throws an InputError that names `what`.
bool answer_from(const std::string& what, const std::string& text);
/// What stands between commas.
Strings list_from(const std::string& text);
/// A time, or `now`. Throws an InputError.
Time parse_start(const std::string& text, const std::string& zone, Time moment);

/// A freeze that has begun grows with the contest, unless its length is given. Throws an InputError.
Contest changed(const Contest& before, const ContestChange& change, Time moment);
/// Takes back a thaw and a finalization that its end has been moved past.
void reopen_if_extended(Contest& contest);
/// The id of the problem with that id or label. Throws an InputError.
std::string problem_meant(const Contest& contest, const std::string& text);
/// A, B, ..., Z, AA, and so on.
std::string label_at(size_t index);

/// Throws an InputError that names what is wrong.
void check(const ContestSetup& setup);

}  // namespace judge::contest
