#include "sandbox/cgroup.hpp"

#include <sys/stat.h>

#include <charconv>
#include <thread>

#include "sandbox/streams.hpp"

namespace sandbox {
namespace {

/// Returns false if a process is still in it.
bool remove_empty_cgroups(const Path& cgroup) {
  for (const Path& below : cgroups_below(cgroup)) remove_empty_cgroups(below);
  return ::rmdir(cgroup.c_str()) == 0 || errno != EBUSY;
}

}  // namespace

void make_cgroup(const Path& cgroup) {
  if (::mkdir(cgroup.c_str(), 0755) != 0 && errno != EEXIST)
    throw_system_error(errno, "cannot make the cgroup", cgroup.native());
}

void write_control(const Path& file, std::string_view value) {
  const Fd control = Fd::open(file, O_WRONLY);
  check(TEMP_FAILURE_RETRY(::write(control.get(), value.data(), value.size())), "cannot set", file.native());
}

uint64_t read_control(const Path& file, std::string_view key) {
  const std::string text = "\n" + read_kernel_file(file);
  const std::string label = key.empty() ? "\n" : "\n" + std::string{key} + " ";
  uint64_t number = 0;
  if (const size_t at = text.find(label); at != std::string::npos)
    std::from_chars(text.data() + at + label.size(), text.data() + text.size(), number);
  return number;
}

std::vector<Path> cgroups_below(const Path& cgroup) {
  std::vector<Path> below;
  std::error_code error;
  for (std::filesystem::directory_iterator it{cgroup, error}, end; !error && it != end; it.increment(error))
    if (std::error_code ignored; it->is_directory(ignored)) below.push_back(it->path());
  return below;
}

bool is_populated(const Path& cgroup) { return read_control(cgroup / "cgroup.events", "populated") != 0; }

void remove_cgroup(const Path& cgroup) noexcept {
  using namespace std::chrono_literals;
  // Linux has this file since 5.14. What is killed takes a moment to leave.
  if (const Fd kill{::open((cgroup / "cgroup.kill").c_str(), O_WRONLY | O_CLOEXEC)})
    std::ignore = ::write(kill.get(), "1", 1);
  constexpr int kAttempts = 500;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (remove_empty_cgroups(cgroup)) return;
    std::this_thread::sleep_for(10ms);
  }
}

}  // namespace sandbox
