#pragma once

#include <filesystem>
#include <string>

namespace reference_test {

std::string contents_of(const std::filesystem::path& file);
std::string bundled_library(const std::string& name);

struct Outcome {
  int status = -1;
  std::string out;
  std::string err;
};

/// A scratch folder in which to build plugins and run the host.
class PluginFolder {
 public:
  PluginFolder();
  PluginFolder(const PluginFolder&) = delete;
  PluginFolder& operator=(const PluginFolder&) = delete;
  ~PluginFolder();

  /// Both build `plugin.so` against the headers in the build folder, and throw the compiler's messages if that fails.
  void build_c(const std::string& source) const;
  void build_cpp(const std::string& source) const;

  /// `arguments` goes through the shell.
  Outcome host(const std::string& library, const std::string& arguments, const std::string& input = "") const;

 private:
  void build(const std::string& compiler, const std::string& source) const;
  Outcome shell(const std::string& command, const std::string& input) const;

  std::filesystem::path folder_;
};

}  // namespace reference_test
