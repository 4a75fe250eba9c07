#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <string_view>

#include "tests/sandbox/guest/acts.hpp"

namespace guest {
namespace {

void put(int file, std::string_view text) {
  while (!text.empty()) text.remove_prefix(static_cast<size_t>(must(::write(file, text.data(), text.size()))));
}

void copy(int from, int to) {
  std::array<char, 4096> buffer{};
  while (const int size = must(::read(from, buffer.data(), buffer.size())))
    put(to, {buffer.data(), static_cast<size_t>(size)});
}

std::string read_line() {
  std::string line;
  for (char next = 0; must(::read(STDIN_FILENO, &next, 1)) && next != '\n';) line += next;
  return line;
}

void map_input(const Arguments&) {
  struct stat status{};
  must(::fstat(STDIN_FILENO, &status));
  const auto size = static_cast<size_t>(status.st_size);
  for (const int sharing : {MAP_PRIVATE, MAP_SHARED}) {
    void* bytes = ::mmap(nullptr, size, PROT_READ, sharing, STDIN_FILENO, 0);
    must(bytes == MAP_FAILED ? -1 : 0);
    put(STDOUT_FILENO, {static_cast<const char*>(bytes), size});
  }
}

void print_descriptors(const Arguments&) {
  for (int file = 0; file < 1024; ++file)
    if (::fcntl(file, F_GETFD) >= 0) std::printf("%d ", file);
}

void print_environment(const Arguments&) {
  for (char** entry = environ; *entry; ++entry) std::puts(*entry);
}

void ask(const Arguments& question) {
  put(STDOUT_FILENO, std::string{question[0]} + "\n");
  put(STDERR_FILENO, read_line());
}

void print_after_input_ends(const Arguments& size) {
  copy(STDIN_FILENO, STDERR_FILENO);
  put(STDOUT_FILENO, std::string(size.size(0), 'x'));
}

// Whoever else waits for this pipe is told of bytes that are gone by the time it reads.
void take_back_output(const Arguments&) {
  copy(STDIN_FILENO, STDERR_FILENO);
  const int reader = must(::open("/proc/self/fd/1", O_RDONLY | O_NONBLOCK));
  for (int i = 0; i < 20'000; ++i) {
    put(STDOUT_FILENO, "x");
    if (char byte = 0; ::read(reader, &byte, 1) < 0) continue;
  }
  wait_to_be_ended();
}

void tell_pid(const Arguments&) {
  put(STDOUT_FILENO, std::to_string(::getpid()) + "\n");
  read_line();
}

// Names each part of the process that it is told of which it can open.
void inspect_partner(const Arguments&) {
  const std::string folder = "/proc/" + read_line() + "/";
  for (const char* part : {"cmdline", "environ", "mem", "fd/0", "cwd/guest"})
    if (::open((folder + part).c_str(), O_RDONLY) >= 0) std::fprintf(stderr, "%s ", part);
}

}  // namespace

Acts stream_acts() {
  using A = const Arguments&;
  return {
      {"read", [](A a) { copy(must(::open(a[0], O_RDONLY)), STDOUT_FILENO); }},
      {"copy", [](A a) { copy(must(::open(a[0], O_RDONLY)), must(::open(a[1], O_WRONLY | O_CREAT | O_TRUNC, 0644))); }},
      {"cat", [](A) { copy(STDIN_FILENO, STDOUT_FILENO); }},
      {"map-input", map_input},
      {"print", [](A a) { put(STDOUT_FILENO, std::string(a.size(0), 'x')); }},
      {"complain", [](A a) { put(STDERR_FILENO, "start" + std::string(a.size(0), '.') + "end"); }},
      {"descriptors", print_descriptors},
      {"environment", print_environment},
      {"ask", ask},
      {"answer", [](A) { put(STDOUT_FILENO, read_line() + " indeed\n"); }},
      {"print-after-input-ends", print_after_input_ends},
      {"take-back-output", take_back_output},
      {"tell-pid", tell_pid},
      {"inspect-partner", inspect_partner}};
}

}  // namespace guest
