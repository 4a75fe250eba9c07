// Preloaded into scripts. In the sandbox `chmod` only seems to work, so what a linker or a script writes could never
// be run. With this, each file is executable from the start. It guards nothing: a program is free to do without it.

#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// The C library's headers declare its functions, so these take their names only as symbols.
int open_file(const char* path, int flags, ...) __asm__("open");
int open_large_file(const char* path, int flags, ...) __asm__("open64") __attribute__((alias("open")));
int open_file_at(int folder, const char* path, int flags, ...) __asm__("openat");
int open_large_file_at(int folder, const char* path, int flags, ...) __asm__("openat64")
    __attribute__((alias("openat")));
FILE* open_stream(const char* path, const char* how) __asm__("fopen");
FILE* open_large_stream(const char* path, const char* how) __asm__("fopen64") __attribute__((alias("fopen")));
const char* sanitizer_options(void) __asm__("__asan_default_options");

static int open_executable(int folder, const char* path, int flags, mode_t mode) {
  return (int)syscall(SYS_openat, folder, path, flags, mode | S_IXUSR);
}

static int takes_mode(int flags) { return (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE; }

int open_file(const char* path, int flags, ...) {
  va_list more;
  va_start(more, flags);
  const mode_t mode = takes_mode(flags) ? va_arg(more, mode_t) : 0;
  va_end(more);
  return open_executable(AT_FDCWD, path, flags, mode);
}

int open_file_at(int folder, const char* path, int flags, ...) {
  va_list more;
  va_start(more, flags);
  const mode_t mode = takes_mode(flags) ? va_arg(more, mode_t) : 0;
  va_end(more);
  return open_executable(folder, path, flags, mode);
}

FILE* open_stream(const char* path, const char* how) {
  if (how[0] != 'r' && !strchr(how, 'x')) {
    const int created = open_executable(AT_FDCWD, path, O_WRONLY | O_CREAT | O_EXCL, DEFFILEMODE);
    if (created >= 0) close(created);
  }
  FILE* (*library_fopen)(const char*, const char*) = NULL;
  *(void**)&library_fopen = dlsym(RTLD_NEXT, "fopen");
  return library_fopen(path, how);
}

// AddressSanitizer refuses to come after a preloaded library, and its search for leaks needs ptrace.
const char* sanitizer_options(void) { return "verify_asan_link_order=0:detect_leaks=0"; }
