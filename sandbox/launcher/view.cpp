#include "sandbox/launcher/view.hpp"

#include "sandbox/scratch.hpp"

namespace sandbox {
namespace {

std::vector<Permit> permits_for(const Request& request, const Path& folder) {
  std::vector<Permit> permits;
  permits.push_back(Permit::at(folder, request.limits.scratch ? Access::Own : Access::Read));
  if (!request.writable_file.empty()) permits.push_back(Permit::at(folder / request.writable_file, Access::Write));
  for (const std::string& grant : request.grants) permits.push_back(Permit::at(grant, Access::Read));
  for (const std::string_view device : kDevices)
    permits.push_back(Permit::at(device, device == "/dev/null" ? Access::Write : Access::Read));
  return permits;
}

}  // namespace

std::optional<Ruleset> ruleset_for(const View& view) {
  if (!view.barriers.landlock) return {};
  Ruleset ruleset{view.barriers.landlock};
  for (const Permit& permit : view.permits) check(ruleset.allow(permit), "cannot add a Landlock rule");
  return ruleset;
}

std::shared_ptr<const View> Views::of(const Request& request) {
  constexpr size_t kCacheSize = 6;
  const bool read_only = !request.limits.scratch && request.writable_file.empty();
  if (read_only)
    for (const CacheEntry& entry : cache_)
      if (entry.folder == request.folder && entry.grants == request.grants) return entry.view;

  // A link that leads nowhere, or in a circle, stops here.
  for (const std::string& grant : request.grants) check(::access(grant.c_str(), F_OK), "guests cannot reach", grant);
  auto view = std::make_shared<View>(View{.barriers = barriers_});
  if (barriers_.namespaces) view->root = build_root(request, workspace_ / kRootMountPoint);
  if (barriers_.landlock)
    view->permits = permits_for(request, view->root ? view->root->folder.path() : Path{request.folder});

  if (read_only) cache_.push_front({.folder = request.folder, .grants = request.grants, .view = view});
  if (cache_.size() > kCacheSize) cache_.pop_back();
  return view;
}

}  // namespace sandbox
