// What a script may do beyond a tool, and what it still may not.
#include <csignal>

#include "sandbox/grants.hpp"
#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

SUITE_BEHIND_BARRIERS(Scripts);

Request as_script(Request request, const std::string& line) {
  request.permissions = kScript;
  request.argv = {"/bin/bash", "-c", line};
  request.environment = {"PATH=/usr/bin:/bin"};
  request.grants = system_libraries();
  request.grants.insert(request.grants.end(), {"/bin", "/usr/bin"});
  request.leavings = Leavings::AllChanges;
  return request;
}

bool may_signal(Barriers barriers) { return barriers.namespaces || barriers.landlock >= 6; }

TEST_P(Scripts, EndTheirOwnProcessesWhereNoOtherIsInReach) {
  const Outcome outcome = run(as_script(tool({}), "sleep 100 & kill -KILL $! && wait $!; echo $?"));
  EXPECT_EQ(outcome.output, may_signal(sandbox().barriers()) ? "137\n" : "1\n");
}

TEST_P(Scripts, CannotSignalTheLauncherOrAGroupOrAStranger) {
  const Background neighbour{sandbox(), solution({"wait"})};
  const std::string stranger = std::to_string(await_guests(1).at(0));
  for (const std::string& target : Words{"$PPID", "1", "0", "-1", stranger})
    EXPECT_THAT(run(as_script(tool({}), "kill -0 -- " + target)), FailsWith(1)) << target;
}

TEST_P(Scripts, ThatKillThemselvesAreNotTakenForTheHostsVictims) {
  if (!may_signal(sandbox().barriers())) GTEST_SKIP() << "they cannot, behind these barriers";
  EXPECT_THAT(run(as_script(tool({}), "kill -KILL $$")), IsKilledFor(Kill::OwnProcess));
}

TEST_P(Scripts, RunMakeWhichResetsItsIdsForEachCommand) {
  const std::string line = R"(printf 'all:\n\t@id -u\n' > Makefile && make)";
  EXPECT_EQ(run(as_script(tool({}), line)).output, run(as_script(tool({}), "id -u")).output);
}

TEST_P(Scripts, OnlySeemToChangeModesAndTimes) {
  const TempDir outside{{{"canary", "text"}}};
  give_to_guests(outside.path());
  const Path canary = outside / "canary";
  const auto mode = fs::status(canary).permissions();
  const auto time = fs::last_write_time(canary);
  Request request = as_script(tool({}), "chmod 000 $0 && touch -c -d 2001-01-01 $0 && cp -a $0 copy && touch new");
  request.argv.push_back(canary);
  request.grants.push_back(canary);
  EXPECT_THAT(run(request), Succeeds());
  EXPECT_EQ(fs::status(canary).permissions(), mode);
  EXPECT_EQ(fs::last_write_time(canary), time);
  EXPECT_EQ(contents_of(folder().path() / "copy"), "text");
}

TEST_P(Scripts, LeaveAllTheirChangesIfThoseAreWanted) {
  for (const char* name : {"a/changed", "a/removed", "kept"}) write_all(folder().create_writable(name), "old\n");
  const auto time = fs::last_write_time(folder().path() / "kept");
  EXPECT_THAT(run(as_script(tool({}), "echo more >> a/changed && rm a/removed && echo new > a/new")), Succeeds());
  EXPECT_EQ(contents_of(folder().path() / "a/changed"), "old\nmore\n");
  EXPECT_EQ(contents_of(folder().path() / "a/new"), "new\n");
  EXPECT_FALSE(fs::exists(folder().path() / "a/removed"));
  EXPECT_EQ(fs::last_write_time(folder().path() / "kept"), time);
}

TEST_P(Scripts, ThePermissionForFilesGivesNoProcesses) {
  EXPECT_THAT(run(request({.files = true}, {"create", "new", "1"})), Succeeds());
  for (const char* act : {"fork", "exec"}) EXPECT_THAT(run(request({.files = true}, {act})), FailsWith(EPERM)) << act;
}

}  // namespace
}  // namespace sandbox::test
