// A tool's scratch space.
#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

SUITE_BEHIND_BARRIERS(Scratch);

uint64_t bytes_added_to(const Folder& folder) {
  uint64_t bytes = 0;
  for (const auto& entry : fs::directory_iterator{folder.path()})
    if (entry.path().filename() != "guest") bytes += entry.file_size();
  return bytes;
}

TEST_P(Scratch, WhatAToolMakesIsInItsFolderAfterwards) {
  write_all(folder().create("sources/main"), "text");
  EXPECT_THAT(run(tool({"mkdir", "classes"})), Succeeds());
  EXPECT_THAT(run(tool({"copy", "sources/main", "classes/main"})), Succeeds());
  EXPECT_EQ(contents_of(folder().path() / "classes/main"), "text");
}

TEST_P(Scratch, AToolCanAlsoHaveAWritableFile) {
  write_all(folder().create("out.txt"), "old");
  Request writer = tool({"create", "out.txt", "5"});
  writer.writable_file = "out.txt";
  const Outcome outcome = run(writer);
  EXPECT_THAT(outcome, Succeeds());
  EXPECT_EQ(outcome.output_size, 5);
  EXPECT_EQ(contents_of(folder().path() / "out.txt"), "xxxxx");
}

TEST_P(Scratch, AToolWithoutItCreatesNothing) {
  Request maker = tool({"create", "new", "1"});
  EXPECT_THAT(run(maker), Succeeds());
  maker.limits.scratch = 0;
  EXPECT_THAT(run(maker), IsDenied());
}

TEST_P(Scratch, IncludesTheFoldersThatWereGiven) {
  write_all(folder().create("given/deep/file"), "text");
  EXPECT_THAT(run(tool({"create", "given/deep/new", "2"})), Succeeds());
  EXPECT_EQ(contents_of(folder().path() / "given/deep/new"), "xx");
}

TEST_P(Scratch, NoLinkCanBePlantedForTheOwnerToFollow) {
  const TempDir outside;
  give_to_guests(outside.path());
  EXPECT_THAT(run(tool({"symlink", "guest", "link"})), IsDenied());
  EXPECT_EQ(Unconfined({"symlink", "guest", "link"}, outside.path()).wait(), 0);
}

TEST_P(Scratch, NoFileIsPutOutsideAFolder) {
  const Folder other = sandbox().folder();
  const Path beside = ".." / other.path().filename() / "note";
  for (const Path& name : {beside, "inner/.." / beside, other.path() / "note"}) {
    EXPECT_THROW(std::ignore = folder().create(name), std::runtime_error) << name;
    EXPECT_THROW(folder().share(Fd::open(stage() / "guest", O_RDONLY), name), std::runtime_error) << name;
  }
  EXPECT_TRUE(std::filesystem::is_empty(other.path()));
}

TEST_P(Scratch, TheNextRunInAnotherFolderFindsNothingOfIt) {
  ASSERT_THAT(run(tool({"create", "note", "1"})), Succeeds());
  const Folder next = sandbox().folder();
  next.share(Fd::open(stage() / "guest", O_RDONLY), "guest");
  for (const Permissions role : {kSolution, kTool})
    for (const Path& note : {Path{"note"}, folder().path() / "note"}) {
      Request reader = request(role, {"read", note});
      EXPECT_THAT(run(reader), Succeeds());
      reader.folder = next.path();
      EXPECT_THAT(run(reader), IsDenied());
    }
}

TEST_P(Scratch, EachFileIsBounded) {
  EXPECT_THAT(run(tool({"create", "large", std::to_string(2 * kMiB)})), Not(Succeeds()));
  EXPECT_EQ(fs::file_size(folder().path() / "large"), kMiB + 1);
}

TEST_P(Scratch, AllOfItMayBeUsedBesideWhatWasGiven) {
  write_all(folder().create("given"), std::string(5 * kMiB, 'x'));
  EXPECT_THAT(run(tool({"make-files", "4", std::to_string(kMiB)})), Succeeds());
  EXPECT_EQ(bytes_added_to(folder()), 9 * kMiB);
}

TEST_P(Scratch, IsBoundedInBytes) {
  EXPECT_EQ(run(tool({"make-files", "5", std::to_string((4 * kMiB / 5) + 1)})).killed, Kill::Scratch);
}

TEST_P(Scratch, WithNamespacesTheKernelStandsBehindTheBound) {
  if (!sandbox().barriers().namespaces) GTEST_SKIP() << "Landlock alone has only the watch";
  const Background running{sandbox(), tool({"wait"})};
  const fs::space_info room = fs::space("/proc/" + std::to_string(await_guests(1).at(0)) + "/cwd");
  EXPECT_THAT(room.available, AllOf(Ge(4 * kMiB), Lt(5 * kMiB)));
}

TEST_P(Scratch, SparseFilesDoNotGetPastTheBound) {
  EXPECT_EQ(run(tool({"make-sparse-files", "16", std::to_string(kMiB)})).killed, Kill::Scratch);
  if (sandbox().barriers().namespaces) {
    EXPECT_EQ(bytes_added_to(folder()), 0) << "a copy would have filled them in";
  }
}

TEST_P(Scratch, ASmallFileTakesAPage) { EXPECT_EQ(run(tool({"make-files", "1025", "1"})).killed, Kill::Scratch); }

TEST_P(Scratch, IsBoundedInEntries) {
  const auto made = [&](const char* act, int count) {
    start(GetParam().allowed);
    Request maker = tool({act, std::to_string(count), "0"});
    maker.limits.wall = 10min;  // Waiting for a busy disk counts.
    return run(maker);
  };
  EXPECT_THAT(made("make-files", kMaxScratchEntries), Succeeds());
  EXPECT_EQ(made("make-files", kMaxScratchEntries + 1).killed, Kill::Scratch);
  EXPECT_EQ(made("make-folders", kMaxScratchEntries + 1).killed, Kill::Scratch);
}

TEST_P(Scratch, WhatAListingDoesNotShowCountsToo) {
  for (const char* act : {"hold-removed", "hold-removed-in-children", "hold-removed-after-main-thread", "hold-mapped",
                          "hold-in-locked-folder"})
    EXPECT_THAT(run(tool({act, "5", std::to_string(kMiB)})), IsKilledFor(Kill::Scratch)) << act;
}

TEST_P(Scratch, AFileThatNeverHadANameCountsToo) {
  if (run(tool({"make-nameless", "."})).exit_code == EOPNOTSUPP) GTEST_SKIP() << "this file system has no O_TMPFILE";
  EXPECT_THAT(run(tool({"hold-nameless", "5", std::to_string(kMiB)})), IsKilledFor(Kill::Scratch));
}

TEST_P(Scratch, AToolCannotHideItsDescriptors) {
  Request hider = tool({"hold-removed-unreadably", "3", std::to_string(16 * kMiB)});
  hider.limits.file_size = 16 * kMiB;
  hider.limits.scratch = 32 * kMiB;
  EXPECT_THAT(run(hider), IsKilledFor(Kill::Scratch));
}

TEST_P(Scratch, WhatWasFreedDoesNotCount) {
  EXPECT_THAT(run(tool({"use-and-free", "12", std::to_string(kMiB)})), Succeeds());
}

TEST_P(Scratch, ASolutionHasNoneNotEvenWithoutAName) {
  give_to_guests(folder().path());
  for (const Path& place : {Path{"."}, Path{"/tmp"}, Path{"/dev/shm"}})
    EXPECT_THAT(run(solution({"make-nameless", place})), IsDenied()) << place;
}

TEST_P(Scratch, ReplacingAGivenFileIsNoFailureOfTheSandbox) {
  write_all(folder().create("given"), "text");
  Request replacer = tool({"replace-with-folder", "given"});
  replacer.writable_file = "given";
  EXPECT_THAT(run(replacer), Succeeds());
}

TEST_P(Scratch, IsRemovedWhateverItsPermissions) {
  const Path path = folder().path();
  EXPECT_THAT(run(tool({"make-locked-folder"})), Succeeds());
  EXPECT_TRUE(fs::exists(path / "locked/file"));
  stop();
  EXPECT_THAT(workspaces(), IsEmpty());
}

TEST_P(Scratch, IsRemovedEvenIfItIsDeeperThanAPathCanBeLong) {
  const Outcome outcome = run(tool({"make-deep-folders", "30"}));
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_EQ(outcome.killed, Kill::Scratch);
  stop();
  EXPECT_THAT(workspaces(), IsEmpty());
}

}  // namespace
}  // namespace sandbox::test
