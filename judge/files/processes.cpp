#include "judge/files/processes.hpp"

#include <sys/stat.h>

#include <fstream>

#include "judge/model/text.hpp"
#include "judge/model/unicode.hpp"

namespace judge {

std::optional<ProcessState> state_of_process(pid_t process) {
  // Counted from the field after the name, which is in brackets and may hold anything.
  constexpr size_t kState = 0;
  constexpr size_t kUserTicks = 11;
  constexpr size_t kSystemTicks = 12;
  std::ifstream file{"/proc/" + std::to_string(process) + "/stat"};
  std::string text;
  std::getline(file, text, '\0');
  const size_t start = text.find('(');
  const size_t end = text.rfind(')');
  if (start == std::string::npos || end == std::string::npos) return {};
  const Strings fields = words_of(text.substr(end + 1));
  if (fields.size() <= kSystemTicks) return {};
  return ProcessState{
      .name = printable(text.substr(start + 1, end - start - 1)),
      .suspended = fields[kState] == "T" || fields[kState] == "t",
      .cpu_ticks = parse_integer(fields[kUserTicks]).value_or(0) + parse_integer(fields[kSystemTicks]).value_or(0)};
}

std::optional<pid_t> writer_of_byte(const Path& file, int64_t byte) {
  struct stat status{};
  if (::stat(file.c_str(), &status) != 0) return {};
  // The device is not compared: on btrfs and overlayfs, stat gives another than this list does.
  const std::string inode = ":" + std::to_string(status.st_ino);
  std::ifstream locks{"/proc/locks"};
  for (std::string line; std::getline(locks, line);) {
    const Strings fields = words_of(line);  // 1: POSIX ADVISORY WRITE PID MAJOR:MINOR:INODE FIRST LAST
    const bool is_write_lock = fields.size() == 8 && fields[1] == "POSIX" && fields[3] == "WRITE";
    if (!is_write_lock || !fields[5].ends_with(inode)) continue;
    const int64_t process = parse_integer(fields[4]).value_or(0);
    const int64_t first = parse_integer(fields[6]).value_or(0);
    const int64_t last = parse_integer(fields[7]).value_or(INT64_MAX);  // It may be `EOF`.
    if (process > 0 && first <= byte && byte <= last) return static_cast<pid_t>(process);
  }
  return {};
}

}  // namespace judge
