#include "tests/end_to_end/processes.hpp"

#include <array>
#include <map>
#include <optional>

#include "judge/files/io.hpp"
#include "judge/model/text.hpp"

namespace judge::test {
namespace {

struct ProcessStatus {
  Descendant process;
  pid_t parent = 0;
};

/// Empty once the process has ended.
std::optional<ProcessStatus> status_of(pid_t pid) {
  const Fd file{::open(("/proc/" + std::to_string(pid) + "/stat").c_str(), O_RDONLY | O_CLOEXEC)};
  std::array<char, 1024> buffer{};
  const ssize_t size = ::read(file.get(), buffer.data(), buffer.size());
  if (size <= 0) return {};
  const std::string line{buffer.data(), static_cast<size_t>(size)};
  const size_t name_start = line.find('(') + 1;
  const size_t name_end = line.rfind(')');
  const Strings fields = words_of(line.substr(name_end + 1));  // From the third of proc(5) on.
  if (fields.at(0) == "Z" || fields.at(0) == "X") return {};
  return ProcessStatus{{pid, line.substr(name_start, name_end - name_start), fields.at(19)}, std::stoi(fields.at(1))};
}

}  // namespace

bool Descendant::is_alive() const {
  const auto status = status_of(pid);
  return status && status->process.started == started;
}

std::vector<Descendant> descendants_of(pid_t ancestor) {
  std::map<pid_t, std::vector<Descendant>> children;
  for (const auto& entry : fs::directory_iterator{"/proc"})
    if (const std::string name = entry.path().filename(); is_digit(name.front()))
      if (const auto status = status_of(std::stoi(name))) children[status->parent].push_back(status->process);
  std::vector<Descendant> all = children[ancestor];
  for (size_t i = 0; i < all.size(); ++i) append(all, children[all[i].pid]);
  return all;
}

}  // namespace judge::test
