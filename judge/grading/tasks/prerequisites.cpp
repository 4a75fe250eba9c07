#include "judge/grading/tasks/prerequisites.hpp"

#include <fmt/core.h>

#include "judge/grading/tasks/unit/cpp_frameworks.hpp"
#include "judge/language/tokens.hpp"
#include "sandbox/grants.hpp"

namespace judge {
namespace {

constexpr std::string_view kJunit4Jars = "junit4 hamcrest";
constexpr std::string_view kJunit5Jars =
    "junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons junit-platform-engine "
    "junit-platform-launcher opentest4j apiguardian-api univocity-parsers";

bool any_exists(const Strings& patterns) { return !sandbox::expand_grants(patterns).empty(); }

bool has_command(const std::string& name) { return look_for(name).has_value(); }

bool has_python_package(const std::string& name) {
  const Strings records =
      sandbox::expand_grants({"/usr/lib/python3*/*-packages/*-info", "/usr/local/lib/python3*/*-packages/*-info"});
  const auto is_its_record = [&](const std::string& record) {
    const std::string stem = lower(Path{record}.stem().native());
    return replace_all(stem.substr(0, stem.find('-')), "_", "-") == replace_all(name, "_", "-");
  };
  return has_command(name) || std::ranges::any_of(records, is_its_record);
}

/// Where dpkg keeps no records, nothing can be said against it.
bool has_system_package(const std::string& name) {
  const std::string record = "/var/lib/dpkg/info/" + name;
  const std::string with_version = replace_all(record, "-dev", "[0-9]*-dev");  // As in libboost-test1.81-dev.
  return !fs::exists("/var/lib/dpkg/info") || has_command(name) ||
         any_exists({record + ".list", record + ":*.list", with_version + ".list", with_version + ":*.list"});
}

std::string package_with_command(const std::string& command) {
  static const std::map<std::string, std::string> kPackages{
      {"cc", "gcc"},     {"c++", "g++"},     {"java", "default-jdk-headless"}, {"javac", "default-jdk-headless"},
      {"mvn", "maven"},  {"node", "nodejs"}, {"pytest", "python3-pytest"},     {"python", "python-is-python3"},
      {"ctest", "cmake"}};
  return kPackages.contains(command) ? kPackages.at(command) : command;
}

Strings jars_named(std::string_view names) {
  Strings patterns;
  for (const std::string& name : words_of(names)) patterns.push_back("/usr/share/java/" + name + ".jar");
  return sandbox::expand_grants(patterns);
}

OptionalTool tool_for(Framework framework, bool is_jupiter) {
  const auto has_header = [](const std::string& name) { return any_exists({"/usr/include/" + name}); };
  switch (framework) {
    case Framework::Gtest: return {"GoogleTest", "libgmock-dev", has_header("gtest/gtest.h")};
    case Framework::Catch2: return {"Catch2", "catch2", has_header("catch2/catch*.hpp")};
    case Framework::Doctest: return {"doctest", "doctest-dev", has_header("doctest/doctest.h")};
    case Framework::Boost: return {"Boost.Test", "libboost-dev", has_header("boost/test/unit_test.hpp")};
    case Framework::Pytest: return {"pytest", "python3-pytest", has_python_package("pytest")};
    case Framework::Unittest: return {"unittest", "python3", true};
    case Framework::Junit: break;
  }
  if (is_jupiter) return {"JUnit 5", "junit5", !jars_named("junit-platform-launcher").empty()};
  return {"JUnit 4", "junit4", !jars_named("junit4").empty()};
}

bool brings_junit(const Revision& revision, bool is_jupiter) {
  return std::ranges::any_of(revision.files_for(FileRole::Libraries), [&](const StoredFile& file) {
    const std::string name = name_of_file(file.name);
    if (is_jupiter)
      return name.starts_with("junit-platform-console-standalone") || name.starts_with("junit-platform-launcher");
    return name.starts_with("junit-4") || name.starts_with("junit4") || name == "junit.jar";
  });
}

[[noreturn]] void refuse_as_not_installed(const std::string& what, const std::string& package,
                                          const std::string& other_way = "") {
  throw NotInstalled{fmt::format("the problem needs what is not installed: {}. Run `sudo apt-get install {}`{}", what,
                                 package, other_way)};
}

void require_framework(Judgehost& judgehost, const Revision& revision) {
  const Framework framework = revision.rules.task.framework;
  const bool is_jupiter = framework == Framework::Junit && junit_of(judgehost, revision).is_jupiter;
  Strings teachers;
  for (const StoredFile& file : revision.files_for(FileRole::UnitTests)) teachers.push_back(file.name);
  for (const auto& [language, files] : revision.supplied)
    for (const StoredFile& file : files) teachers.push_back(file.name);
  if (CppFramework::of(framework, teachers).is_bundled()) return;
  if (framework == Framework::Junit && brings_junit(revision, is_jupiter)) return;
  const OptionalTool tool = tool_for(framework, is_jupiter);
  if (!tool.installed) refuse_as_not_installed(tool.name, tool.package);
}

}  // namespace

void require_installed(Judgehost& judgehost, const Revision& revision) {
  const TaskRules& task = revision.rules.task;
  if (task.kind == TaskKind::UnitTests) require_framework(judgehost, revision);
  Strings missing;
  Strings packages;
  const auto add = [&](const std::string& what, const std::string& package) {
    missing.push_back(what);
    packages.push_back(package);
  };
  for (const std::string& command : task.prerequisites.commands)
    if (!has_command(command)) add("the command " + command, package_with_command(command));
  const size_t commands = missing.size();
  for (const std::string& package : task.prerequisites.system_packages)
    if (!has_system_package(package)) add(package, package);
  for (const std::string& package : task.prerequisites.python_packages)
    if (!has_python_package(package)) add("Python's " + package, "python3-" + (package == "pyyaml" ? "yaml" : package));
  if (missing.empty()) return;
  const std::string other_ways =
      "; pip will do too, if it installs for all users. What the problem does not use, take out of what it installs";
  refuse_as_not_installed(join(missing, ", "), join(packages, " "), missing.size() > commands ? other_ways : "");
}

Prerequisites installed_among(Prerequisites prerequisites) {
  std::erase_if(prerequisites.commands, std::not_fn(has_command));
  std::erase_if(prerequisites.system_packages, std::not_fn(has_system_package));
  std::erase_if(prerequisites.python_packages, std::not_fn(has_python_package));
  return prerequisites;
}

JunitJars junit_of(Judgehost& judgehost, const Revision& revision) {
  const bool is_jupiter = std::ranges::any_of(revision.files_for(FileRole::UnitTests), [&](const StoredFile& file) {
    return has(read_all(judgehost.open(file.content)), "org.junit.jupiter");
  });
  if (brings_junit(revision, is_jupiter)) return {.is_jupiter = is_jupiter};
  return {.is_jupiter = is_jupiter, .jars = jars_named(is_jupiter ? kJunit5Jars : kJunit4Jars)};
}

std::vector<OptionalTool> optional_tools() {
  using enum Framework;
  std::vector<OptionalTool> tools;
  for (const Framework framework : {Gtest, Catch2, Doctest, Boost, Pytest, Junit})
    tools.push_back(tool_for(framework, /*is_jupiter=*/false));
  tools.push_back(tool_for(Junit, /*is_jupiter=*/true));
  for (const char* command : {"make", "cmake", "valgrind"}) tools.push_back({command, command, has_command(command)});
  tools.push_back({"Poppler", "poppler-utils", has_command("pdftocairo")});
  return tools;
}

}  // namespace judge
