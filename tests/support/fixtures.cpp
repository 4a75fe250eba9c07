#include "tests/support/fixtures.hpp"

#include <thread>

#include "judge/files/hash.hpp"

namespace judge::test {

TempDir::TempDir(const Tree& files) : folder_{fs::temp_directory_path() / ("judge-test-" + random_hex(6))} {
  fs::create_directory(path());
  add(files);
}

void TempDir::add(const Tree& files) const {
  for (const auto& [name, bytes] : files) write_file(path() / name, bytes);
}

Installation built_installation() { return {JUDGE_BUILD_DIR}; }

Judgehost::Options judgehost_options() {
  static const TempDir cache;
  return {.installation = built_installation(), .cache = cache.path(), .jobs = 2};
}

Judgehost& shared_judgehost() {
  static Judgehost judgehost{judgehost_options()};
  return judgehost;
}

Tree sum_problem(const std::string& more_yaml, const std::string& prefix) {
  return {{prefix + "problem.yaml", "title: Sum\nlimits: {time: 1s, memory: 64MB}\n" + more_yaml},
          {prefix + "tests/sample.in", "1 2\n"},
          {prefix + "tests/sample.ans", "3\n"},
          {prefix + "tests/2.in", "-5 12\n"},
          {prefix + "tests/2.ans", "7\n"},
          {prefix + "tests/3.in", "4000000000 1\n"},
          {prefix + "tests/3.ans", "4000000001\n"}};
}

std::string with_remedy(const Message& message) {
  return message.remedy == Remedy::None ? message.text : message.text + " (" + name_of(message.remedy) + ")";
}

std::string refusal_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return with_remedy(message_of(error));
  }
  ADD_FAILURE() << "nothing was refused";
  return {};
}

bool eventually(const std::function<bool()>& condition) {
  using namespace std::chrono_literals;
  for (const auto deadline = std::chrono::steady_clock::now() + 60s; std::chrono::steady_clock::now() < deadline;) {
    if (condition()) return true;
    std::this_thread::sleep_for(10ms);
  }
  return false;
}

}  // namespace judge::test
