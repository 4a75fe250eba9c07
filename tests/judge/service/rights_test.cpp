#include "judge/service/classes/batch.hpp"
#include "judge/service/classes/results.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/people/accounts.hpp"
#include "judge/service/people/users.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/problems/verify.hpp"
#include "judge/service/submissions/comments.hpp"
#include "judge/service/submissions/marking_list.hpp"
#include "judge/service/submissions/regrades.hpp"
#include "tests/support/course.hpp"

namespace judge::test {

using Rights = InCourse;

TEST_F(Rights, UseCasesRefuseByThemselvesWithNoRouteInFront) {
  const std::vector<std::function<void(const Viewer&)>> for_staff{
      [&](const Viewer& v) { add_account(course(), v, {.id = "eve", .role = Role::Staff}); },
      [&](const Viewer& v) { import_accounts(course(), v, {}, true); },
      [&](const Viewer& v) { reset_keys(course(), v, {"ada"}); },
      [&](const Viewer& v) { preview_roster(course(), v, {}, true); },
      [&](const Viewer& v) { change_user(course(), v, "eve", {.role = Role::Staff}); },
      [&](const Viewer& v) { read_record(course(), v, {}); },
      [&](const Viewer& v) { add_comment(course(), v, {}); },
      [&](const Viewer& v) { edit_comment(course(), v, 1, "x"); },
      [&](const Viewer& v) { remove_comment(course(), v, 1); },
      [&](const Viewer& v) { answer_regrade(course(), v, 1, "x"); },
      [&](const Viewer& v) { read_marking_list(course(), v, {.batch = "b"}); },
      [&](const Viewer& v) { remove_account(course(), v, "ada"); },
      [&](const Viewer& v) { merge_users(course(), v, "ada", "eve", false); },
      [&](const Viewer& v) { confirm_users(course(), v, {"ada"}); },
      [&](const Viewer& v) { list_users(course(), v); },
      [&](const Viewer& v) { list_doubts(course(), v); },
      [&](const Viewer& v) { queue_batch(course(), v, {}); },
      [&](const Viewer& v) { preview_batch(course(), v, {}); },
      [&](const Viewer& v) { read_results(course(), v, {.batch = "b"}); },
      [&](const Viewer& v) { list_batches(course(), v); },
      [&](const Viewer& v) { solve(course(), v, "sum", "1 2"); },
      [&](const Viewer& v) { verify(course(), v, "sum", {}); },
      [&](const Viewer& v) { list_submissions(course(), v, {.user = "ada"}); },
      [&](const Viewer& v) { submit(course(), v, {.user = "ada", .problem = "sum"}); }};
  for (const auto& use_case : for_staff) {
    EXPECT_THAT(refusal_of([&] { use_case({.user = "eve", .role = Role::Student}); }),
                testing::HasSubstr("only staff"));
    EXPECT_THAT(refusal_of([&] { use_case({}); }), testing::HasSubstr("needs a key"));
  }
}

}  // namespace judge::test
