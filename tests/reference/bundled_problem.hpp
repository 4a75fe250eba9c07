#pragma once

#include <judge/plugin.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace reference_test {

/// A bundled problem's folder, and its built plugin loaded into this process. Throws if a role fails.
class BundledProblem {
 public:
  explicit BundledProblem(const std::string& name);

  std::string solve(const std::string& input) const;
  /// Empty if the input is valid.
  std::string complaint_about(const std::string& input) const;
  std::string generate(std::uint64_t seed, std::uint32_t size) const;
  /// The first hundred candidates.
  std::vector<std::string> shrink(const std::string& input) const;

  /// Moves to the first candidate that still fails, until none does.
  std::string shrink_greedily(std::string input, const std::function<bool(const std::string&)>& fails) const;

  const std::filesystem::path& folder() const { return folder_; }
  /// The inputs of the stored and the generated tests, by name.
  std::map<std::string, std::string> tests() const;

 private:
  std::filesystem::path folder_;
  const judge_plugin* plugin_;
};

}  // namespace reference_test
