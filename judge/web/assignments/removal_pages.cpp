// Removing an assignment or a batch, after saying what goes and what stays.

#include "judge/service/assignments/assignments.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/web/assignments/move_views.hpp"
#include "judge/web/page_call.hpp"

namespace judge::web {
namespace {

Response removal_page(const PageCall& call, const Removal& removal, bool is_batch) {
  return call.frame.page("remove", "Remove " + removal.name + "?",
                         {{"is_batch", is_batch},
                          {"link", target_of({call.request.path.front(), removal.name})},
                          {"submissions", counted(removal.submissions, "submission")},
                          {"has_moves", !removal.moves.empty()},
                          {"moves", move_rows(removal.moves)}});
}

Response after_removal(PageCall& call, const Removal& removal) {
  call.notices.leave(call.session, {removal.name + " is removed, and the course keeps its " +
                                    counted(removal.submissions, "submission")});
  return redirect("/");
}

Response get_assignment_removal(PageCall& call) {
  return removal_page(call, remove_assignment(call.course, call.viewer, call.captured.at(0), /*dry_run=*/true),
                      /*is_batch=*/false);
}

Response post_assignment_removal(PageCall& call) {
  return after_removal(call, remove_assignment(call.course, call.viewer, call.captured.at(0), /*dry_run=*/false));
}

Response get_batch_removal(PageCall& call) {
  return removal_page(call, remove_batch(call.course, call.viewer, call.captured.at(0), /*dry_run=*/true),
                      /*is_batch=*/true);
}

Response post_batch_removal(PageCall& call) {
  return after_removal(call, remove_batch(call.course, call.viewer, call.captured.at(0), /*dry_run=*/false));
}

}  // namespace

PageRoutes removal_pages() {
  return {{"GET", "/assignments/{name}/remove", Action::SetWork, get_assignment_removal},
          {"POST", "/assignments/{name}/remove", Action::SetWork, post_assignment_removal},
          {"GET", "/batches/{name}/remove", Action::GradeBatches, get_batch_removal},
          {"POST", "/batches/{name}/remove", Action::GradeBatches, post_batch_removal}};
}

}  // namespace judge::web
