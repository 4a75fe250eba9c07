#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "sandbox/launcher/landlock.hpp"
#include "sandbox/launcher/root.hpp"
#include "sandbox/request.hpp"

namespace sandbox {

/// What one request may see of the host, in the terms of each barrier that is in force.
struct View {
  Barriers barriers;
  std::optional<Root> root;
  std::vector<Permit> permits;  ///< All but /proc, which only the guest itself can name.
};

/// With the view's permits. Empty if Landlock is not in force.
std::optional<Ruleset> ruleset_for(const View& view);

/// Building a view costs more than a run, so the latest are kept for a program's further tests. Only read-only views
/// are kept, which is why one run can leave nothing for the next.
class Views {
 public:
  Views(Path workspace, Barriers barriers) : workspace_{std::move(workspace)}, barriers_{barriers} {}

  std::shared_ptr<const View> of(const Request& request);

 private:
  struct CacheEntry {
    std::string folder;
    std::vector<std::string> grants;
    std::shared_ptr<const View> view;
  };

  Path workspace_;
  Barriers barriers_;
  std::deque<CacheEntry> cache_;
};

}  // namespace sandbox
