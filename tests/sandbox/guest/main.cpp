#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>

#include "tests/sandbox/guest/acts.hpp"

namespace guest {

int must(long result) {
  if (result < 0) ::_exit(errno);
  return static_cast<int>(result);
}

void wait_to_be_ended() {
  must(::prctl(PR_SET_NAME, "waiting"));
  ::sleep(90);
  ::_exit(0);
}

}  // namespace guest

int main(int argc, char** argv) {
  using namespace guest;
  for (const auto topic : {file_acts, memory_acts, network_acts, process_acts, stream_acts, time_acts}) {
    const Acts acts = topic();
    if (argc < 2 || !acts.contains(argv[1])) continue;
    acts.at(argv[1])({{argv + 2, argv + argc}});
    return 0;
  }
  return 255;  // No errno is this large, so a misspelt act cannot pass for a denial.
}
