#include "judge/service/submissions/regrades.hpp"

#include <fmt/core.h>

#include "judge/model/errors.hpp"
#include "judge/model/marks.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/service/visibility.hpp"
#include "judge/store/regrades.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

using store::Connection;

void require_room_for_regrade(Connection& db, const Submission& submission, const std::vector<Regrade>& earlier) {
  if (std::ranges::any_of(earlier, &Regrade::is_open))
    throw InputError{fmt::format("submission {} has an open request already; wait for its answer", submission.id),
                     Refusal::Conflict};
  if (earlier.size() >= kMostRegrades)
    throw InputError{fmt::format("a submission may have {} requests; talk to the staff instead", kMostRegrades),
                     Refusal::Conflict};
  if (store::regrades_of(db, submission.user, /*only_open=*/true).size() >= kMostOpenRegrades)
    throw InputError{fmt::format("a student may have {} open requests; wait for an answer", kMostOpenRegrades),
                     Refusal::Conflict};
}

}  // namespace

Regrade ask_for_regrade(Course& course, const Viewer& viewer, SubmissionId id, const std::string& reason) {
  const Submission submission = show_submission(course, viewer, id, {.tests = false});
  require(viewer, Action::Submit, submission.user);
  const Regrade wanted{.submission = id, .reason = checked_remark("a reason", reason), .asked_at = course.clock()};
  if (wanted.reason.empty()) throw InputError{"the request has no reason; say what the staff should look at"};
  if (submission.status != Status::Done)
    throw InputError{fmt::format("submission {} has no verdict yet; ask when it has one", id), Refusal::Conflict};

  return course.database.write([&](Connection& db) {
    const std::vector<Regrade> earlier = store::regrades_for(db, id);
    for (const Regrade& other : earlier)
      if (other.is_open() && other.reason == wanted.reason) return other;
    require_room_for_regrade(db, submission, earlier);
    return store::find_regrade(db, store::add_regrade(db, wanted)).value();
  });
}

Regrade answer_regrade(Course& course, const Viewer& viewer, int64_t id, const std::string& answer) {
  require(viewer, Action::Mark);
  const std::string checked = checked_remark("an answer", answer);
  if (checked.empty()) throw InputError{"the answer is empty; tell the student what you found"};
  return course.database.write([&](Connection& db) {
    std::optional<Regrade> regrade = store::find_regrade(db, id);
    if (!regrade) throw InputError{fmt::format("there is no regrade request {}", id), Refusal::NotFound};
    if (regrade->answer == checked) return *regrade;
    if (!regrade->is_open())
      throw InputError{fmt::format("{} has answered that request already: {}", regrade->answered_by, regrade->answer),
                       Refusal::Conflict};
    regrade->answer = checked;
    regrade->answered_by = viewer.user;
    regrade->answered_at = course.clock();
    store::answer_regrade(db, *regrade);
    const std::string what =
        fmt::format("answered a request to regrade submission {}: {}", regrade->submission, checked);
    put_on_record(db, course, viewer, entry_about(store::listed_submission(db, regrade->submission), what));
    return *regrade;
  });
}

RegradeList list_regrades(Course& course, const Viewer& viewer, bool only_open) {
  const std::optional<std::string> whose = confined_to(viewer, Filter{}).user;
  return course.database.read([&](Connection& db) {
    std::vector<Regrade> regrades = store::regrades_of(db, whose, only_open);
    std::erase_if(regrades,
                  [&](const Regrade& own) { return !shown_to(viewer, store::listed_submission(db, own.submission)); });
    return RegradeList{std::move(regrades)};
  });
}

}  // namespace judge
