// A teacher's setup script is never run: it needs root and the network. This finds what it would have installed.

#include <boost/regex.hpp>

#include "judge/language/tokens.hpp"
#include "judge/problem/coursework/formats.hpp"
#include "judge/problem/formats.hpp"

namespace judge {
namespace {

void add_once(const std::string& name, Strings& names) {
  if (!name.empty() && !contains(names, name)) names.push_back(name);
}

void add_python_requirement(const std::string& requirement, Prerequisites& prerequisites) {
  static const boost::regex kName{R"(\A['"]?([A-Za-z][\w.-]*)\s*(?:[<>=!~;\[#'"]|\z))"};
  boost::smatch name;
  if (!boost::regex_search(requirement, name, kName)) return;
  const std::string package = replace_all(lower(name[1].str()), "_", "-");
  // The judge brings its own gradescope-utils, and the others only install.
  if (!is_among(package, "gradescope-utils pip setuptools wheel")) add_once(package, prerequisites.python_packages);
}

void add_python_requirements(const Strings& arguments, const Path& folder, Problem& problem) {
  Prerequisites& prerequisites = problem.rules.task.prerequisites;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const bool is_list = i > 0 && is_among(arguments[i - 1], "-r --requirement");
    const Path list = folder / Path{arguments[i]}.filename();
    if (!is_list)
      add_python_requirement(arguments[i], prerequisites);
    else if (fs::is_regular_file(list))
      for (const std::string& line : lines_of(read_own_text(list, kMiB, problem)))
        add_python_requirement(std::string{trim(line)}, prerequisites);
  }
}

void add_system_package(const std::string& name, Prerequisites& prerequisites) {
  static const boost::regex kPackage{R"([a-z0-9][a-z0-9.+-]+)"};
  static const boost::regex kOnlyForInstalling{
      R"(python[\d.]*-(pip|dev|venv|setuptools|distutils)|curl|wget|git|gnupg2?|ca-certificates.*|software-properties.*|apt-.*|dos2unix|sudo|ssh|openssh.*)"};
  static const boost::regex kVersioned{R"((python|gcc|g\+\+)-?[\d.]*)"};
  if (!boost::regex_match(name, kPackage) || boost::regex_match(name, kOnlyForInstalling)) return;
  if (boost::smatch tool; boost::regex_match(name, tool, kVersioned))
    add_once(tool[1] == "python" ? "python3" : tool[1].str(), prerequisites.commands);
  else if (has(name, "jdk") || has(name, "jre"))
    add_once("javac", prerequisites.commands);
  else if (name == "build-essential")
    add_once("make", prerequisites.commands);
  else
    add_once(name, prerequisites.system_packages);
}

}  // namespace

Strings modules_run_by(const std::string& line) {
  static const boost::regex kModule{R"(\bpython[\d.]* +-m +(\w+))"};
  Strings modules;
  for (boost::sregex_iterator found{line.begin(), line.end(), kModule}, end; found != end; ++found)
    modules.push_back((*found)[1].str());
  return modules;
}

void add_command_of(const std::string& line, Prerequisites& prerequisites) {
  static const boost::regex kFirstWord{R"((?:\A|&&|;|\|)\s*(?:!\s+)?([a-z][\w.+-]*)(?=\s|\z))"};
  constexpr std::string_view kShellsOwn =
      "cd export set source exec exit if then else elif fi for while until do done case esac eval ulimit umask trap "
      "time command local unset shopt read wait type";
  // Quoted text is no command, whatever it has in it.
  const std::string unquoted = boost::regex_replace(line, boost::regex{R"('[^']*'|"[^"]*")"}, "''");
  for (boost::sregex_iterator found{unquoted.begin(), unquoted.end(), kFirstWord}, end; found != end; ++found)
    if (const std::string word = (*found)[1].str(); !is_among(word, kShellsOwn)) add_once(word, prerequisites.commands);
  for (const std::string& module : modules_run_by(unquoted))
    if (is_among(module, "pytest flake8 pylint mypy pycodestyle pydocstyle black coverage ruff"))
      add_once(module, prerequisites.python_packages);
}

bool is_installation(const std::string& command) {
  static const boost::regex kInstaller{
      R"(\b(apt(-get)?|pip[\d.]*)\s+(-\S+\s+)*(install|update|upgrade)\b|\badd-apt-repository\b)"};
  return boost::regex_search(command, kInstaller);
}

void add_packages_installed_by(const std::string& script, const Path& folder, Problem& problem) {
  static const boost::regex kComment{R"((^|\s)#[^\n]*)"};
  static const boost::regex kInstall{R"(\b(apt(?:-get)?|pip[\d.]*)[ \t]+(?:-\S+[ \t]+)*install\b([^\n;&|]*))"};
  const std::string commands = replace_all(boost::regex_replace(script, kComment, "$1"), "\\\n", " ");
  for (boost::sregex_iterator found{commands.begin(), commands.end(), kInstall}, end; found != end; ++found) {
    const Strings arguments = words_of((*found)[2].str());
    if ((*found)[1].str().starts_with("pip")) {
      add_python_requirements(arguments, folder, problem);
      continue;
    }
    for (const std::string& name : arguments) add_system_package(name, problem.rules.task.prerequisites);
  }
}

}  // namespace judge
