#include "tests/reference/plugin_folder.hpp"

#include <sys/wait.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include "sandbox/subprocess.hpp"

namespace reference_test {
namespace {

std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string{"'\\''"} : std::string{c};
  return word + "'";
}

std::vector<std::string> own_environment() {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable; ++variable) variables.emplace_back(*variable);
  return variables;
}

}  // namespace

std::string contents_of(const std::filesystem::path& file) {
  const std::ifstream in{file, std::ios::binary};
  if (!in) throw std::runtime_error{"cannot read " + file.string()};
  std::ostringstream text;
  text << in.rdbuf();
  return text.str();
}

std::string bundled_library(const std::string& name) { return JUDGE_BUILD_DIR "/lib/judge/plugins/" + name + ".so"; }

PluginFolder::PluginFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "judge-plugin-XXXXXX";
  if (!mkdtemp(pattern.data())) throw std::system_error{errno, std::generic_category(), "mkdtemp " + pattern};
  folder_ = pattern;
}

PluginFolder::~PluginFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void PluginFolder::build_c(const std::string& source) const { build("cc -std=c99 -x c", source); }

void PluginFolder::build_cpp(const std::string& source) const { build("c++ -std=c++20 -x c++", source); }

Outcome PluginFolder::host(const std::string& library, const std::string& arguments, const std::string& input) const {
  return shell(shell_word(JUDGE_BUILD_DIR "/libexec/judge/plugin-host") + " " + shell_word(library) + " " + arguments,
               input);
}

void PluginFolder::build(const std::string& compiler, const std::string& source) const {
  const Outcome built = shell(compiler + " -Wall -Wextra -Wpedantic -Werror -shared -fPIC -fvisibility=hidden -I " +
                                  shell_word(JUDGE_BUILD_DIR "/include") + " -o plugin.so -",
                              source);
  if (built.status != 0) throw std::runtime_error{built.err};
}

Outcome PluginFolder::shell(const std::string& command, const std::string& input) const {
  std::ofstream{folder_ / "in", std::ios::binary} << input;
  using sandbox::Fd;
  const Fd in = Fd::open(folder_ / "in", O_RDONLY);
  const Fd out = Fd::open(folder_ / "out", O_WRONLY | O_CREAT | O_TRUNC, 0600);
  const Fd err = Fd::open(folder_ / "err", O_WRONLY | O_CREAT | O_TRUNC, 0600);
  const pid_t child = sandbox::start_subprocess({.program = "/bin/sh",
                                                 .arguments = {"-c", command},
                                                 .environment = own_environment(),
                                                 .folder = folder_,
                                                 .input = in.get(),
                                                 .output = out.get(),
                                                 .errors = err.get()});
  int status = 0;
  sandbox::check(::waitpid(child, &status, 0), "cannot wait for", command);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents_of(folder_ / "out"), contents_of(folder_ / "err")};
}

}  // namespace reference_test
