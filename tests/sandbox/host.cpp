#include "tests/sandbox/host.hpp"

#include <grp.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <sstream>

#include "sandbox/argv.hpp"
#include "sandbox/scratch.hpp"
#include "tests/support/fixtures.hpp"

namespace sandbox::test {
namespace {

std::string status_field(pid_t pid, const std::string& label) {
  const std::string status = "\n" + proc_file(pid, "status");
  const size_t at = status.find("\n" + label + ":");
  std::string value;
  if (at != std::string::npos) std::istringstream{status.substr(at + label.size() + 2)} >> value;
  return value;
}

}  // namespace

Path stage() { return std::filesystem::temp_directory_path(); }

std::vector<Path> workspaces() {
  std::vector<Path> found;
  for (const auto& entry : std::filesystem::directory_iterator{stage()})
    if (entry.path().filename().string().starts_with("judge-scratch-")) found.push_back(entry.path());
  return found;
}

bool guests_are_nobody() {
  static const bool answer = [] {
    const judge::test::TempDir probe;
    return ::geteuid() == 0 && ::chown(probe.path().c_str(), kNobody, kNobody) == 0;
  }();
  return answer;
}

void give_to_guests(const Path& tree) {
  if (!guests_are_nobody()) return;
  check(::chown(tree.c_str(), kNobody, kNobody), "cannot give away", tree.native());
  if (std::filesystem::is_directory(tree))
    for (const auto& entry : std::filesystem::directory_iterator{tree}) give_to_guests(entry.path());
}

Unconfined::Unconfined(Words act, const Path& folder, int input, int output, int errors) {
  act.insert(act.begin(), stage() / "guest");
  const std::vector<char*> argv = pointers_to(act);
  const bool drop = guests_are_nobody();
  pid_ = check(::fork(), "cannot fork");
  if (pid_ != 0) return;
  for (int target = 0; const int stream : {input, output, errors})
    ::dup2(stream >= 0 ? stream : ::memfd_create("stream", MFD_CLOEXEC), target++);
  const bool dropped = !drop || (::setgroups(0, nullptr) == 0 && ::setgid(kNobody) == 0 && ::setuid(kNobody) == 0);
  if (dropped && ::chdir(folder.c_str()) == 0) ::execv(argv[0], argv.data());
  ::_exit(255);
}

Unconfined::~Unconfined() {
  if (pid_ && ::kill(pid_, SIGKILL) == 0) wait();
}

int Unconfined::wait() {
  int status = 0;
  ::waitpid(std::exchange(pid_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

std::vector<pid_t> descendants() {
  std::vector<pid_t> found{::getpid()};
  for (size_t i = 0; i < found.size(); ++i) {
    std::error_code error;
    std::filesystem::directory_iterator thread{"/proc/" + std::to_string(found[i]) + "/task", error};
    for (; !error && thread != std::filesystem::directory_iterator{}; thread.increment(error)) {
      std::ifstream children{thread->path() / "children"};
      for (pid_t child = 0; children >> child;)
        if (status_field(child, "State") != "Z") found.push_back(child);
    }
  }
  found.erase(found.begin());
  return found;
}

std::vector<pid_t> waiting_guests() {
  std::vector<pid_t> found = descendants();
  std::erase_if(found, [](pid_t pid) { return status_field(pid, "Name") != "waiting"; });
  return found;
}

std::vector<pid_t> await_guests(size_t count) {
  std::vector<pid_t> found;
  judge::test::eventually([&] { return (found = waiting_guests()).size() >= count; });
  return found;
}

std::string proc_file(pid_t pid, const std::string& name) {
  std::ostringstream text;
  text << std::ifstream{"/proc/" + std::to_string(pid) + "/" + name}.rdbuf();
  return text.str();
}

pid_t parent_of(pid_t pid) {
  const pid_t parent = std::stoi(status_field(pid, "PPid"));
  if (std::ranges::count(descendants(), parent) == 0) throw std::runtime_error{"an orphan is left"};
  return parent;
}

}  // namespace sandbox::test
