#pragma once

// Values that several pages of the site share.

#include "judge/classroom/sheets/sheet.hpp"
#include "judge/web/page_call.hpp"

namespace judge::web {

std::string submission_link(SubmissionId id);
std::string student_link(const std::string& user);
/// Its title, or else its name.
std::string heading_of(const Assignment& assignment);
/// Of those that the visitor knows.
Strings assignment_names(const PageCall& call);
/// Each as `text`.
List texts(const Strings& lines);
List texts(const Messages& messages);
/// The language of statements: as the address or the browser asks.
std::string language_of(const PageCall& call);
/// For a `<select>`.
List choices(const Strings& values, const std::string& chosen = "");
/// The same for sections, whose letter case does not matter. One that is chosen is among them, even if nobody is in it.
List section_choices(Strings sections, const std::string& chosen);
/// Empty for a problem that the visitor may not see now.
std::map<std::string, std::string> problem_titles(const PageCall& call);
bool may_attempt(const PageCall& call, const std::string& problem);

/// A form's own page again, with the error's status, and its text as `error`.
Response page_with_error(const PageCall& call, const std::string& name, const std::string& title, Object view,
                         const InputError& error);

/// For site-list.html.
List submission_rows(const Page& page, const std::string& zone);
/// For site-card.html.
Object assignment_view(const PageCall& call, const ShownAssignment& assignment,
                       const std::map<std::string, std::string>& titles);
/// For site-fields.html. Spans such as `2d` are pinned, so that a rejudge is applied to what its preview showed.
List filter_fields(Filter filter);
/// For site-decisions.html.
List decision_rows(const std::vector<Decision>& decisions, const std::string& zone);
/// For site-unmarked.html; false if no total waits for a mark. `filter` finds the sheet's submissions.
Value unmarked_view(const Sheet& sheet, Fields filter);
/// For grid.html. It has only the section that the address asks for, if any.
Object grid_page(const PageCall& call, const Sheet& sheet);
/// The same for class.html. The sheet's submissions must have their files.
Object class_page(const PageCall& call, const Sheet& sheet, const SubmissionSpool& spool);

}  // namespace judge::web
