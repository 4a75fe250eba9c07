#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "tests/sandbox/guest/acts.hpp"

namespace guest {
namespace {

int create(const std::string& name, mode_t mode = 0644) {
  return must(::open(name.c_str(), O_WRONLY | O_CREAT | O_TRUNC, mode));
}

void write_bytes(int file, size_t size) {
  const std::string bytes(size, 'x');
  for (size_t done = 0; done < size;) done += static_cast<size_t>(must(::write(file, &bytes[done], size - done)));
}

void make_files(const Arguments& count_and_size) {
  for (int i = 0; i < count_and_size.number(0); ++i) {
    const int file = create(std::to_string(i));
    write_bytes(file, count_and_size.size(1));
    ::close(file);
  }
}

void make_sparse_files(const Arguments& count_and_size) {
  for (int i = 0; i < count_and_size.number(0); ++i)
    must(::ftruncate(create(std::to_string(i)), count_and_size.number(1)));
}

void make_locked_folder(const Arguments&) {
  must(::mkdir("locked", 0300));
  create("locked/file", 0);
}

void make_deep_folders(const Arguments& depth) {
  const std::string name(200, 'd');
  for (int i = 0; i < depth.number(0); ++i) {
    must(::mkdir(name.c_str(), 0300));
    must(::chdir(name.c_str()));
  }
}

void replace_with_folder(const Arguments& path) {
  must(::unlink(path[0]));
  must(::mkdir(path[0], 0755));
}

void truncate_by_openat2(const Arguments& path) {
  open_how how{.flags = O_RDONLY | O_TRUNC};
  must(::syscall(SYS_openat2, AT_FDCWD, path[0], &how, sizeof how));
}

void set_attribute(const Arguments& path) {
  // A file system without attributes answers only after the permission checks.
  if (::setxattr(path[0], "user.note", "x", 1, 0) < 0 && errno != ENOTSUP) must(-1);
}

}  // namespace

Acts file_acts() {
  using A = const Arguments&;
  return {{"list", [](A a) { must(::open(a[0], O_RDONLY | O_DIRECTORY)); }},
          {"find", [](A a) { must(::access(a[0], F_OK)); }},
          {"append", [](A a) { write_bytes(must(::open(a[0], O_WRONLY | O_APPEND)), 1); }},
          {"create", [](A a) { write_bytes(create(a[0]), a.size(1)); }},
          {"mkdir", [](A a) { must(::mkdir(a[0], 0755)); }},
          {"unlink", [](A a) { must(::unlink(a[0])); }},
          {"rename", [](A a) { must(std::rename(a[0], a[1])); }},
          {"link", [](A a) { must(::link(a[0], a[1])); }},
          {"symlink", [](A a) { must(::symlink(a[0], a[1])); }},
          {"truncate", [](A a) { must(::truncate(a[0], 0)); }},
          {"truncate-by-open", [](A a) { must(::open(a[0], O_RDONLY | O_TRUNC)); }},
          {"truncate-by-openat2", truncate_by_openat2},
          {"chmod", [](A a) { must(::chmod(a[0], 0777)); }},
          {"chown", [](A a) { must(::chown(a[0], ::getuid(), ::getgid())); }},
          {"utime", [](A a) { must(::utimensat(AT_FDCWD, a[0], nullptr, 0)); }},
          {"setxattr", set_attribute},
          {"lock", [](A a) { must(::flock(must(::open(a[0], O_RDONLY)), LOCK_EX | LOCK_NB)); }},
          {"make-files", make_files},
          {"make-sparse-files", make_sparse_files},
          {"make-locked-folder", make_locked_folder},
          {"make-deep-folders", make_deep_folders},
          {"replace-with-folder", replace_with_folder}};
}

}  // namespace guest
