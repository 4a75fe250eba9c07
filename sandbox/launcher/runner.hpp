#pragma once

#include <optional>
#include <vector>

#include "sandbox/channel.hpp"
#include "sandbox/launcher/fork_server.hpp"

namespace sandbox {

/// Carries out a launcher's orders. Making one installs the launcher's own filter.
class Runner {
 public:
  /// Any event on `owner` cancels the run under way.
  Runner(const Path& workspace, Barriers barriers, int owner);

  /// A fork server that is not used for a while is ended meanwhile.
  void await_order();
  std::vector<Report> run(const Order& order);

 private:
  /// Empty if there can be no copy.
  std::optional<Report> run_forked(const Request& request, const Order& order);

  int owner_;
  Views views_;
  Filters filters_;
  ForkSetting fork_setting_;
  /// It shares the launcher's namespaces, so it is ended before any guest runs that is not one of its copies.
  std::optional<ForkServer> fork_server_;
};

}  // namespace sandbox
