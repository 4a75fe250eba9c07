// Behind the namespace barrier a tool works on a bounded copy of its folder. This brings back what it made there.
#pragma once

#include "sandbox/fd.hpp"
#include "sandbox/request.hpp"

namespace sandbox {

/// Copies what the request wants of `scratch`, and the writable file, to the request's folder.
void copy_results_out(const Path& scratch, const Request& request);

/// Gives each file in the copy of a folder the time of its original, which `make` goes by.
void copy_times(const Path& original, const Path& copy);

}  // namespace sandbox
