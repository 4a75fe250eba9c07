#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

/// For a languages.yaml. The first test has tried these.
std::string without_slow_languages() {
  std::string yaml;
  for (const char* id : {"java", "pypy", "rust", "go", "javascript", "pascal"})
    yaml.append(id).append(": {internal: true}\n");
  for (const Language* language : shared_judgehost().languages().all())
    if (language->secondary) yaml.append(language->id).append(": {internal: true}\n");
  return yaml;
}

TEST(Doctor, TriesEachLanguageAndNamesTheRemedyForAMissingOne) {
  const Site site;
  write_file(site.data() / "languages.yaml", kLostLanguage);
  const Outcome outcome = site.run({"doctor"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  const Strings lines = squeezed_lines(outcome.out);
  Strings installed{"C17", "C++20", "Python 3", "Java"};
  for (const Language* language : shared_judgehost().languages().all())
    if ((!language->variant || language->id == "pypy") && is_installed(*language)) installed.push_back(language->name);
  for (const std::string& language : installed)
    EXPECT_THAT(lines, Contains(StartsWith(language + " AC ok, TLE ok, MLE ok")));
  EXPECT_THAT(lines, IsSupersetOf({"seccomp in force", "Lost not available", "Ready to judge."}));
  EXPECT_THAT(lines, Contains(StartsWith("cgroup ceiling ")));
  EXPECT_THAT(outcome.out, HasSubstr("install lost-compiler"));
}

TEST(Doctor, ExitsWith3IfALanguageIsMisjudged) {
  const Site site;
  write_file(site.data() / "languages.yaml",
             without_slow_languages() + "odd: {like: c, extensions: [.odd], probes: {AC: 'not C'}}\n");
  const Outcome outcome = site.run({"doctor", "--json"});
  EXPECT_EQ(outcome.status, 3) << outcome;
  EXPECT_EQ(outcome.json().at("ok"), false);
  EXPECT_THAT(outcome.out, HasSubstr("a known AC got CE"));
}

TEST(Doctor, WarnsOfADataFolderOnANetworkFileSystem) {
  const Site site;
  write_file(site.data() / "languages.yaml", without_slow_languages());
  // The kernel's own table, with one more line.
  const Launch on_nfs{.wrapper = {"/usr/bin/unshare", "-Urm", "sh", "-c", R"(
    { cat /proc/self/mounts; echo "files:/course $JUDGE_DATA nfs4 rw 0 0"; } > table &&
    mount --bind table /proc/$$/mounts && JUDGE_SANDBOX=landlock exec "$@")",
                                  "sh"}};
  if (site.run({"--version"}, on_nfs).status != 0) GTEST_SKIP() << "a mount needs unprivileged user namespaces";
  const Json report = site.json({"doctor"}, on_nfs);
  EXPECT_EQ(report.at("ok"), report.at("landlock_abi") != 0);
  EXPECT_THAT(text_of(report.at("warnings")), AllOf(HasSubstr("network file system (nfs4)"), HasSubstr("local disk")));
}

TEST(Doctor, ReportsOnlyTheWallThatIsChosen) {
  const sandbox::Barriers offered = shared_judgehost().sandbox().barriers();
  const auto barriers_with = [](const char* choice) {
    const Site site;
    write_file(site.data() / "languages.yaml", without_slow_languages());
    return row_of(site.json({"doctor"}, {.environment = {{"JUDGE_SANDBOX", choice}}}), {"namespaces", "landlock_abi"});
  };
  EXPECT_EQ(barriers_with("namespaces"), offered.namespaces ? "true 0" : "false 0");
  EXPECT_EQ(barriers_with("landlock"), "false " + std::to_string(offered.landlock));
}

}  // namespace
}  // namespace judge::test
