// What a launcher does to itself, once, so that every guest inherits it.
#pragma once

namespace sandbox {

/// A user namespace made by root would still own root's files, so this comes first.
void drop_root();

/// New user, mount, pid, network, IPC and host-name namespaces. The next child is pid 1.
void enter_namespaces();

/// Called by pid 1, so that /proc numbers the guests as it does.
void mount_own_proc();

/// Descendants whose parent dies become children of this process.
void adopt_orphans();

/// No privileges through exec, and the same addresses and page sizes in every run.
void prepare_inheritance();

}  // namespace sandbox
