// CPython takes twice as long to take itself apart as a copy takes for all the rest of a small test. A copy skips that
// where nothing could tell: see teardown.py. In any other program, these functions do nothing.
#pragma once

#include <cstdio>

namespace sandbox::fork_server {

/// In the server. It also imports the modules, which have blanks between them.
void prepare_python(const char* modules);

/// In a copy. If the interpreter has opened this file to run it as `__main__`, this runs it with the call that the
/// interpreter would use, and ends the process.
void run_if_python_script(FILE* file, const char* path);

}  // namespace sandbox::fork_server
