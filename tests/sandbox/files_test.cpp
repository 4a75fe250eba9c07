// What a guest can read and change of the host's files.
#include <sys/file.h>

#include "sandbox/grants.hpp"
#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

SUITE_BEHIND_BARRIERS(Files);

/// A file that only the sandbox protects from guests.
struct Canary : TempDir {
  Canary() : TempDir{{{"canary", "secret"}}} { give_to_guests(path()); }
  std::string file = path() / "canary";
};

TEST_P(Files, AHostFileIsReadableOnlyWhenGranted) {
  const Canary canary;
  for (const Permissions role : {kSolution, kTool})
    for (const Words& act : {Words{"read", canary.file}, Words{"list", canary.path()}}) {
      Request attempt = request(role, act);
      EXPECT_THAT(run(attempt), IsDenied());
      attempt.grants = {canary.path()};
      EXPECT_THAT(run(attempt), Succeeds());
      attempt.grants = {};
      EXPECT_THAT(run(attempt), IsDenied()) << "the grant outlived its run";
    }
}

TEST_P(Files, NoDetourLeadsToAHostFile) {
  const Canary canary;
  expect_denied_only_inside({"read", "/proc/self/root" + canary.file});
  expect_denied_only_inside({"read", "../../../../../../../.." + canary.file});
}

TEST_P(Files, AGrantedFileDoesNotExposeItsFolderAndALinkDoesNotWidenAGrant) {
  const Canary canary;
  canary.add({{"open/file", "public"}, {"beside", "public"}});
  fs::create_symlink(canary.file, canary / "open/link");
  const auto read = [&](const char* name) {
    Request attempt = solution({"read", canary / name});
    attempt.grants = {canary / "open", canary / "beside"};
    return run(attempt);
  };
  EXPECT_EQ(read("open/file").output, "public");
  EXPECT_EQ(read("beside").output, "public");
  EXPECT_THAT(read("canary"), IsDenied());
  EXPECT_THAT(read("open/link"), IsDenied());
}

TEST_P(Files, AGrantIsFoundThroughItsSymbolicLinks) {
  const TempDir tools{{{"version-1/lib/file", "found"}}};
  fs::create_symlink("version-1", tools / "current");
  fs::create_symlink(tools / "current/lib", tools / "alias");
  Request attempt = solution({"read", tools / "alias/file"});
  attempt.grants = {tools / "alias"};
  EXPECT_EQ(run(attempt).output, "found");
}

TEST_P(Files, AnotherGuestsFolderIsUnreadable) {
  const Folder other = sandbox().folder();
  write_all(other.create("source"), "theirs");
  expect_denied_only_inside({"read", other.path() / "source"});
  expect_denied_only_inside({"list", other.path()});
}

TEST_P(Files, NothingOutsideTheFolderCanBeChangedEvenIfItIsGranted) {
  const std::vector<Words> acts{{"append", "canary"},
                                {"create", "canary", "1"},
                                {"create", "new", "1"},
                                {"mkdir", "new"},
                                {"unlink", "canary"},
                                {"rename", "canary", "taken"},
                                {"link", "canary", "taken"},
                                {"truncate", "canary"},
                                {"truncate-by-open", "canary"},
                                {"truncate-by-openat2", "canary"},
                                {"chmod", "canary"},
                                {"chown", "canary"},
                                {"utime", "canary"},
                                {"setxattr", "canary"}};
  for (Words act : acts) {
    SCOPED_TRACE(act[0]);
    const Canary canary;
    act[1] = canary / act[1];
    expect_denied(act);
    for (const Permissions role : {kSolution, kTool}) {
      Request granted = request(role, act);
      granted.grants = {canary.path()};
      EXPECT_THAT(run(granted), IsDenied());
    }
    EXPECT_EQ(contents_of(canary.file), "secret");
    EXPECT_EQ(Unconfined(act, canary.path()).wait(), 0);
  }
}

TEST_P(Files, ALockSeemsToBeTakenAndNeverReachesTheKernel) {
  const Canary canary;
  const Fd held = Fd::open(canary.file, O_RDONLY);
  ASSERT_EQ(::flock(held.get(), LOCK_EX), 0);
  EXPECT_EQ(Unconfined({"lock", canary.file}).wait(), EWOULDBLOCK);
  for (const Permissions role : {kSolution, kTool}) {
    Request locker = request(role, {"lock", canary.file});
    locker.grants = {canary.path()};
    EXPECT_THAT(run(locker), Succeeds());
  }
}

TEST_P(Files, ASolutionCreatesNoFileEvenInAFolderOfItsUser) {
  write_all(folder().create("data"), "as given");
  give_to_guests(folder().path() / "data");
  fs::permissions(folder().path(), fs::perms::all);
  for (const Words& act : {Words{"append", "data"}, Words{"create", "new", "1"}, Words{"mkdir", "folder"}}) {
    EXPECT_THAT(run(solution(act)), IsDenied()) << act[0];
    EXPECT_EQ(Unconfined(act, folder().path()).wait(), 0) << act[0];
  }
}

TEST_P(Files, TheWritableFileIsTheOnlyOneThatASolutionCanWrite) {
  for (const char* name : {"out.txt", "in.txt"}) write_all(folder().create(name), "old");
  Request writer = solution({"create", "out.txt", "5"});
  writer.writable_file = "out.txt";
  const Outcome outcome = run(writer);
  EXPECT_THAT(outcome, Succeeds());
  EXPECT_EQ(outcome.output_size, 5);
  EXPECT_EQ(contents_of(folder().path() / "out.txt"), "xxxxx");

  writer.argv[2] = "in.txt";
  EXPECT_THAT(run(writer), IsDenied());
  EXPECT_THAT(run(solution({"append", "out.txt"})), IsDenied()) << "it stayed writable for the next run";
}

TEST_P(Files, TheWritableFileCountsAsOutput) {
  write_all(folder().create("out.txt"), "");
  Request writer = solution({"create", "out.txt", "5000"});
  writer.writable_file = "out.txt";
  writer.limits.file_size = 1000;
  const Outcome outcome = run(writer);
  EXPECT_THAT(outcome, Not(Succeeds()));
  EXPECT_EQ(outcome.output_size, 1001);
}

TEST_P(Files, RootsOwnFilesAreUnreadableEvenIfGranted) {
  if (!guests_are_nobody()) GTEST_SKIP() << "the tests are not run by the host's root";
  const TempDir roots{{{"file", "secret"}}};
  Request attempt = solution({"read", roots / "file"});
  attempt.grants = {roots.path()};
  EXPECT_EQ(run(attempt).output, "secret");
  fs::permissions(roots / "file", fs::perms::others_all, fs::perm_options::remove);
  EXPECT_THAT(run(attempt), FailsWith(EACCES));
}

TEST_P(Files, OnlyNamespacesHideThatAFileExists) {
  const Canary canary;
  EXPECT_THAT(run(solution({"find", canary.file})), FailsWith(sandbox().barriers().namespaces ? ENOENT : 0));
}

TEST_P(Files, AGuestCanReadItsOwnProcFolderButNotWriteIt) {
  for (const Permissions role : {kSolution, kTool}) {
    EXPECT_THAT(run(request(role, {"read", "/proc/self/maps"})).output, HasSubstr("[stack]"));
    EXPECT_THAT(run(request(role, {"list", "/proc/self/task"})), Succeeds());
  }
  expect_denied_only_inside({"append", "/proc/self/comm"});
}

TEST_P(Files, ASanitizerBuildOfACorrectProgramRuns) {
  folder().share(Fd::open(stage() / "sanitized", O_RDONLY), "sanitized");
  Request sanitized = solution({});
  sanitized.argv = {"./sanitized"};
  sanitized.environment = {"ASAN_OPTIONS=detect_leaks=0"};
  sanitized.grants = system_libraries();
  const Outcome outcome = run(sanitized);
  EXPECT_THAT(outcome, Succeeds());
  EXPECT_EQ(outcome.output, "7000\n");
  EXPECT_EQ(outcome.errors, "");
}

}  // namespace
}  // namespace sandbox::test
