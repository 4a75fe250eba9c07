#pragma once

#include "judge/files/io.hpp"

namespace judge {

/// Where the files that ship with the judge are. A build tree has the same layout as an installation.
struct Installation {
  Path prefix;

  /// The one that the running executable belongs to.
  static Installation own() { return {fs::read_symlink("/proc/self/exe").parent_path().parent_path()}; }

  [[nodiscard]] Path launcher() const { return prefix / "libexec/judge/launcher"; }
  [[nodiscard]] Path plugin_host() const { return prefix / "libexec/judge/plugin-host"; }
  [[nodiscard]] Path script_library() const { return prefix / "libexec/judge/executable-files.so"; }
  [[nodiscard]] Path fork_library() const { return prefix / "libexec/judge/fork-server.so"; }
  [[nodiscard]] Path gcc_plugin() const { return prefix / "libexec/judge/gcc-plugin.so"; }
  [[nodiscard]] Path plugins() const { return prefix / "lib/judge/plugins"; }
  [[nodiscard]] Path plugin_headers() const { return prefix / "include/judge"; }
  [[nodiscard]] Path judge0_languages() const { return prefix / "share/judge/languages/compatibility/judge0.yaml"; }
  [[nodiscard]] Path openapi() const { return prefix / "share/judge/docs/openapi.yaml"; }
  [[nodiscard]] Path pages() const { return prefix / "share/judge/pages"; }
  /// The distribution's own package.
  static Path katex() { return "/usr/share/javascript/katex"; }
  [[nodiscard]] Path drivers() const { return prefix / "share/judge/drivers"; }
  [[nodiscard]] Path problems() const { return prefix / "share/judge/problems"; }
  [[nodiscard]] Path languages() const { return prefix / "share/judge/languages/languages.yaml"; }
};

}  // namespace judge
