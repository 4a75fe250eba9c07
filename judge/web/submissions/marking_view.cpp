#include "judge/web/submissions/marking_view.hpp"

#include "judge/service/contests/reading.hpp"
#include "judge/service/people/users.hpp"
#include "judge/service/submissions/comments.hpp"
#include "judge/service/submissions/marking_list.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

using MarkingItems = std::vector<MarkingList::Item>;

/// An attempt that does not count stands where the student's counting one does. Empty if they have none.
std::optional<size_t> place_in_list(const MarkingItems& items, const Submission& submission) {
  auto found = std::ranges::find(items, submission.id, &MarkingList::Item::submission);
  if (found == items.end())
    found = std::ranges::find_if(items, [&](const MarkingList::Item& item) {
      return item.user == submission.user && item.problem == submission.problem;
    });
  if (found == items.end()) return {};
  return static_cast<size_t>(found - items.begin());
}

/// After the last, it goes on from the first.
std::optional<SubmissionId> next_unmarked(const MarkingItems& items, size_t place, SubmissionId own) {
  for (size_t step = 0; step < items.size(); ++step) {
    const MarkingList::Item& item = items[(place + step) % items.size()];
    if (item.unmarked && item.submission != own) return item.submission;
  }
  return {};
}

List jump_choices(const MarkingItems& items, std::optional<size_t> place) {
  const bool has_several_problems = !items.empty() && items.front().problem != items.back().problem;
  List options;
  for (const MarkingList::Item& item : items) {
    std::string label = name_and_id(item.user, item.name);
    if (has_several_problems) label += ", " + item.problem;
    if (item.unmarked) label += " (to mark)";
    options.push_back({{"value", item.submission}, {"label", label}, {"selected", options.size() == place}});
  }
  return options;
}

Object class_bar(const PageCall& call, const Submission& submission, const std::string& section) {
  const MarkingScope scope{.assignment = submission.assignment, .batch = submission.batch, .section = section};
  const MarkingItems items = read_marking_list(call.course, call.viewer, scope).items;
  const std::optional<size_t> place = place_in_list(items, submission);
  const auto unmarked = static_cast<size_t>(std::ranges::count_if(items, &MarkingList::Item::unmarked));
  const Strings sections = list_sections(call.course, call.viewer);
  Object bar{{"among", submission.assignment.value_or(submission.batch.value_or(""))},
             {"scope_key", submission.assignment ? "assignment" : "batch"},
             {"place", place ? std::to_string(*place + 1) : ""},
             {"places", items.size()},
             {"to_mark", unmarked > 0 ? std::to_string(unmarked) : ""},
             {"jumps", jump_choices(items, place)},
             {"has_sections", !sections.empty()},
             {"sections", choices(sections, section)}};
  if (const auto next = next_unmarked(items, place.value_or(0), submission.id))
    bar["next_unmarked"] = marking_link(*next, section);
  if (!place) return bar;
  if (*place > 0) bar["previous"] = marking_link(items[*place - 1].submission, section);
  if (*place + 1 < items.size()) bar["next"] = marking_link(items[*place + 1].submission, section);
  if (items[*place].submission != submission.id) bar["counting"] = marking_link(items[*place].submission, section);
  return bar;
}

}  // namespace

std::string marking_link(SubmissionId id, const std::string& section) {
  if (section.empty()) return submission_link(id);
  return target_of({"submissions", std::to_string(id)}, {{"section", section}});
}

Object marking_view(const PageCall& call, const Submission& submission) {
  const std::string section = call.asked("section");
  Strings files;
  for (const File& file : *submission.files) files.push_back(file.name);
  Object view{{"here", marking_link(submission.id, section)},
              {"can_mark", !submission.judgement.marks.empty() && submission.judgement.score},
              {"file_choices", choices(files)},
              {"has_several_files", files.size() > 1},
              {"comments_released", are_comments_released(call.course, call.viewer, submission)}};
  const bool is_in_a_class = (submission.assignment || submission.batch) && !is_in_contest(call.course, submission);
  return is_in_a_class ? with(std::move(view), class_bar(call, submission, section)) : view;
}

}  // namespace judge::web
