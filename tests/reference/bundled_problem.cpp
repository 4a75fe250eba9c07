#include "tests/reference/bundled_problem.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <sstream>
#include <stdexcept>

#include "tests/reference/plugin_folder.hpp"

namespace reference_test {
namespace {

struct Reply {
  int status = JUDGE_FAILED;
  std::vector<std::string> writes;
  std::string reason;
};

template <class Role, class... Arguments>
Reply call(Role role, Arguments... arguments) {
  Reply reply;
  const auto write = [](void* context, const char* data, std::size_t length) -> int {
    auto& writes = static_cast<Reply*>(context)->writes;
    writes.emplace_back(data, length);
    return writes.size() < 100;
  };
  const auto explain = [](void* context, const char* message) { static_cast<Reply*>(context)->reason = message; };
  const judge_host host{sizeof(judge_host), &reply, write, explain};
  reply.status = role(&host, arguments...);
  if (reply.status == JUDGE_FAILED) throw std::runtime_error{reply.reason};
  return reply;
}

const judge_plugin* load_bundled(const std::string& name) {
  void* library = dlopen(bundled_library(name).c_str(), RTLD_NOW);
  if (!library) throw std::runtime_error{dlerror()};
  return reinterpret_cast<decltype(&judge_plugin_entry)>(dlsym(library, "judge_plugin_entry"))();
}

}  // namespace

BundledProblem::BundledProblem(const std::string& name)
    : folder_{JUDGE_SOURCE_DIR "/problems/" + name}, plugin_{load_bundled(name)} {}

std::string BundledProblem::solve(const std::string& input) const {
  return call(plugin_->solve, input.c_str(), input.size()).writes.at(0);
}

std::string BundledProblem::complaint_about(const std::string& input) const {
  return call(plugin_->validate, input.c_str(), input.size()).reason;
}

std::string BundledProblem::generate(std::uint64_t seed, std::uint32_t size) const {
  return call(plugin_->generate, seed, size).writes.at(0);
}

std::vector<std::string> BundledProblem::shrink(const std::string& input) const {
  return call(plugin_->shrink, input.c_str(), input.size()).writes;
}

std::string BundledProblem::shrink_greedily(std::string input,
                                            const std::function<bool(const std::string&)>& fails) const {
  for (;;) {
    const std::vector<std::string> candidates = shrink(input);
    const auto failing = std::ranges::find_if(candidates, fails);
    if (failing == candidates.end()) return input;
    input = *failing;
  }
}

std::map<std::string, std::string> BundledProblem::tests() const {
  std::map<std::string, std::string> inputs;
  for (const auto& file : std::filesystem::directory_iterator{folder_ / "tests"})
    if (file.path().extension() == ".in") inputs[file.path().stem()] = contents_of(file.path());

  std::istringstream yaml{contents_of(folder_ / "problem.yaml")};
  for (std::string line; std::getline(yaml, line);) {
    std::array<char, 32> name{};
    unsigned size = 0;
    unsigned first = 0;
    unsigned last = 0;
    if (std::sscanf(line.c_str(), " - {name: %31[^,], size: %u, seeds: %u-%u", name.data(), &size, &first, &last) < 3)
      continue;
    for (unsigned seed = first; seed <= std::max(first, last); ++seed)
      inputs[name.data() + ("-" + std::to_string(seed))] = generate(seed, size);
  }
  return inputs;
}

}  // namespace reference_test
