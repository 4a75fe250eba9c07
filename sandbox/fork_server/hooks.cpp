// Stands in for the C library's ways to open a file and to get random bytes.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "sandbox/fork_server/protocol.hpp"
#include "sandbox/fork_server/python.hpp"
#include "sandbox/fork_server/server.hpp"

namespace sandbox::fork_server {
namespace {

std::array<char, PATH_MAX> guests_folder;
const char* modules_to_import = nullptr;
std::atomic<bool> has_begun_serving = false, is_copy = false;

[[gnu::constructor]] void start_up() {
  ::unsetenv("LD_PRELOAD");
  modules_to_import = std::getenv(kForkImportsVariable);  // The text outlasts the variable.
  ::unsetenv(kForkImportsVariable);
  if (!::getcwd(guests_folder.data(), guests_folder.size())) give_up();
}

bool is_guests_file(const char* path) {
  return path[0] != '/' || std::string_view{path}.starts_with(guests_folder.data());
}

/// A seed that the server drew would be the same in all of its copies.
void before_drawing_randomness() {
  if (!is_copy) give_up();
}

void before_opening(const char* path) {
  if (is_copy || !path) return;
  if (const std::string_view name = path; name == "/dev/urandom" || name == "/dev/random") before_drawing_randomness();
  if (!is_guests_file(path)) return;
  if (!has_begun_serving.exchange(true)) {
    prepare_python(modules_to_import ? modules_to_import : "");
    serve();
    is_copy = true;
  }
  while (!is_copy) ::usleep(100);  // Another thread was first. This one goes on in the copies.
}

int open_file(int folder, const char* path, int flags, va_list more) {
  const bool has_mode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  const mode_t mode = has_mode ? va_arg(more, mode_t) : 0;
  before_opening(path);
  return static_cast<int>(::syscall(SYS_openat, folder, path, flags, mode));
}

}  // namespace
}  // namespace sandbox::fork_server

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*,readability-*): the C library fixes these names and signatures
#pragma GCC visibility push(default)
extern "C" {

int open(const char* path, int flags, ...) {
  va_list more;
  va_start(more, flags);
  const int file = sandbox::fork_server::open_file(AT_FDCWD, path, flags, more);
  va_end(more);
  return file;
}

int openat(int folder, const char* path, int flags, ...) {
  va_list more;
  va_start(more, flags);
  const int file = sandbox::fork_server::open_file(folder, path, flags, more);
  va_end(more);
  return file;
}

FILE* fopen(const char* path, const char* mode) {
  sandbox::fork_server::before_opening(path);
  static auto* const next = reinterpret_cast<decltype(&fopen)>(::dlsym(RTLD_NEXT, "fopen"));
  FILE* file = next(path, mode);
  if (file && sandbox::fork_server::is_guests_file(path)) sandbox::fork_server::run_if_python_script(file, path);
  return file;
}

ssize_t getrandom(void* buffer, size_t size, unsigned flags) {
  sandbox::fork_server::before_drawing_randomness();
  return ::syscall(SYS_getrandom, buffer, size, flags);
}

int getentropy(void* buffer, size_t size) { return getrandom(buffer, size, 0) < 0 ? -1 : 0; }

[[gnu::alias("open")]] int open64(const char* path, int flags, ...);
[[gnu::alias("openat")]] int openat64(int folder, const char* path, int flags, ...);
[[gnu::alias("fopen")]] FILE* fopen64(const char* path, const char* mode);

// What a fortified program calls.
int __open_2(const char* path, int flags) { return open(path, flags); }
int __open64_2(const char* path, int flags) { return open(path, flags); }
int __openat_2(int folder, const char* path, int flags) { return openat(folder, path, flags); }
int __openat64_2(int folder, const char* path, int flags) { return openat(folder, path, flags); }
}
#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*,readability-*)
