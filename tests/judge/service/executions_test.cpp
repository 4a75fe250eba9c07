#include "judge/service/judge0/desk.hpp"
#include "judge/service/judge0/expiry.hpp"
#include "judge/service/people/accounts.hpp"
#include "tests/support/course.hpp"

namespace judge::test {
namespace {

class StoredExecutions : public InCourse {
 protected:
  Viewer client(const std::string& name) {
    return {.user = add_account(course(), Viewer::local(), {.id = name}).id, .role = Role::Student};
  }
  std::string add(const Viewer& viewer) {
    return desk.add(viewer, {Execution{.method = {.language = "python"}}}).front().token;
  }
  std::string add_finished(const Viewer& viewer, Bytes output) {
    std::string token = add(viewer);
    const ExecutionResult result{.status = ExecutionStatus::Accepted, .output = {std::string(output, 'x')}};
    course().dispatcher.finish(next_job(), result);
    return token;
  }
  Job next_job() { return course().dispatcher.take({}).value(); }
  std::optional<StoredExecution> find(const Viewer& viewer, const std::string& token) {
    return desk.find(viewer, {token}, /*whole=*/false).front();
  }

  judge0::Desk desk{course(), {}};
};

TEST_F(StoredExecutions, WithoutRoomTheOldestResultsOfWhoeverHasTheMostGo) {
  const Viewer modest = client("modest");
  const Viewer greedy = client("greedy");
  const std::string oldest = add_finished(modest, 30 * kKiB);
  const std::string first = add_finished(greedy, 300 * kKiB);
  const std::string second = add_finished(greedy, 300 * kKiB);
  const std::string waiting = add(greedy);
  while (judge0::remove_some_executions(course(), 600 * kKiB)) continue;
  EXPECT_FALSE(find(greedy, first));
  EXPECT_TRUE(find(greedy, second) && find(modest, oldest));
  while (judge0::remove_some_executions(course(), 0)) continue;
  EXPECT_FALSE(find(greedy, second) || find(modest, oldest));
  EXPECT_TRUE(find(greedy, waiting));
}

TEST_F(StoredExecutions, OneThatKeepsFailingEndsAsAnInternalErrorThatTellsNothingOfTheHost) {
  const Viewer viewer = client("ada");
  const std::string token = add(viewer);
  for (int failure = 0; failure < StoredJobs::kMaxFailures; ++failure) {
    EXPECT_EQ(find(viewer, token).value().result.status, ExecutionStatus::Queued);
    course().dispatcher.fail(next_job(), std::runtime_error{"cannot open /secret"});
  }
  const ExecutionResult result = find(viewer, token).value().result;
  EXPECT_EQ(result.status, ExecutionStatus::InternalError);
  EXPECT_FALSE(has(result.message, "secret"));
}

TEST_F(StoredExecutions, ASlotThatCannotRunThemGetsNone) {
  add(client("ada"));
  const Strings python{"python"};
  EXPECT_FALSE(course().dispatcher.poll(python, Strings{}));
  EXPECT_TRUE(course().dispatcher.poll(python, python));
}

}  // namespace
}  // namespace judge::test
