// Behind the namespace barrier a tool works on a bounded copy of its folder. This brings back what it made there.
#pragma once

#include "sandbox/fd.hpp"
#include "sandbox/request.hpp"

namespace sandbox {

/// Copies the new entries of `scratch`, and the writable file, to the request's folder.
void copy_results_out(const Path& scratch, const Request& request);

}  // namespace sandbox
