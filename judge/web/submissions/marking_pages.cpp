// Marks and comments, from student to student. The page itself is the submission's.

#include "judge/service/submissions/comments.hpp"
#include "judge/service/submissions/marking_list.hpp"
#include "judge/service/submissions/marks.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/web/site_views.hpp"
#include "judge/web/submissions/marking_view.hpp"

namespace judge::web {
namespace {

/// Leads to the submission that was chosen, or else to the first that waits for marks, or else to the first.
Response get_marking(PageCall& call) {
  MarkingScope scope{.section = call.asked("section")};
  if (!call.asked("assignment").empty()) scope.assignment = call.asked("assignment");
  if (!call.asked("batch").empty()) scope.batch = call.asked("batch");
  const std::vector<MarkingList::Item> items = read_marking_list(call.course, call.viewer, scope).items;
  if (items.empty())
    throw InputError{
        "nobody " + (scope.section.empty() ? "" : "in " + scope.section + " ") + "has work that counts there yet",
        Refusal::NotFound};
  auto chosen = std::ranges::find(items, parse_integer(call.asked("id")), &MarkingList::Item::submission);
  if (chosen == items.end()) chosen = std::ranges::find_if(items, &MarkingList::Item::unmarked);
  if (chosen == items.end()) chosen = items.begin();
  return redirect(marking_link(chosen->submission, scope.section));
}

/// The form also sends what it showed. A part that was left as it was stays out, since a colleague may have marked it
/// in the meantime.
std::vector<MarkChange> mark_changes_in(const PageCall& call) {
  const http::Form& form = call.form;
  std::vector<MarkChange> changes;
  for (size_t number = 0; form.fields.contains("name_" + std::to_string(number)); ++number) {
    const std::string suffix = "_" + std::to_string(number);
    const auto was_edited = [&](const std::string& field) {
      const std::string name = field + suffix;
      return form.field(name) != form.field("shown_" + name);
    };
    if (!was_edited("score") && !was_edited("comment")) continue;

    MarkChange change{.name = form.field("name" + suffix)};
    if (was_edited("comment")) change.comment = form.field("comment" + suffix);
    if (const auto points = call.filled("score" + suffix))
      change.score = parse_mark(*points);
    else if (change.comment && call.filled("comment" + suffix))
      throw InputError{"the comment on " + change.name + " needs its points"};
    changes.push_back(std::move(change));
  }
  return changes;
}

std::optional<LineComment> comment_in_form(const PageCall& call) {
  if (!call.filled("line_comment")) return {};
  const auto line = parse_integer(call.filled("line").value_or(""));
  if (!line) throw InputError{"the comment has no line; give its number, or click on one"};
  return LineComment{.submission = call.number(),
                     .file = call.form.field("file"),
                     .line = *line,
                     .text = call.form.field("line_comment")};
}

void save_marks(PageCall& call, const std::vector<MarkChange>& changes) {
  const Submission marked = mark_submission(call.course, call.viewer, call.number(), changes);
  // Its page has the warnings that last.
  const Messages lasting =
      show_submission(call.course, call.viewer, marked.id, {.tests = false, .worth = true}).warnings;
  Messages news = marked.warnings;
  std::erase_if(news, [&](const Message& warning) { return contains(lasting, warning); });
  call.notices.leave(call.session, news);
}

/// Marks and a new comment share a form, so that saving one does not lose the other. If the marks are refused, sending
/// it again does not add the comment twice.
Response post_marks_form(PageCall& call) {
  const std::vector<MarkChange> changes = mark_changes_in(call);
  if (const auto comment = comment_in_form(call)) add_comment(call.course, call.viewer, *comment);
  if (!changes.empty()) save_marks(call, changes);
  return redirect_within_site(call.filled("then").value_or(submission_link(call.number())));
}

Response post_comment_form(PageCall& call) {
  edit_comment(call.course, call.viewer, call.number(), call.form.field("text"));
  return redirect_within_site(call.form.field("back"));
}

Response post_comment_removal(PageCall& call) {
  remove_comment(call.course, call.viewer, call.number());
  return redirect_within_site(call.form.field("back"));
}

}  // namespace

PageRoutes marking_pages() {
  return {{"GET", "/marking", Action::Mark, get_marking},
          {"POST", "/submissions/{id}/marks", Action::Mark, post_marks_form},
          {"POST", "/comments/{id}", Action::Mark, post_comment_form},
          {"POST", "/comments/{id}/remove", Action::Mark, post_comment_removal}};
}

}  // namespace judge::web
