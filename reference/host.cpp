// plugin-host makes one role of a solver plugin look like an ordinary program: arguments and stdin in, stdout and an
// exit status out. It runs in the sandbox, so it opens nothing but the library. See docs/plugins.md.
#include <dlfcn.h>
#include <judge/plugin.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <limits>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace {

constexpr int exit_invalid = 1;
constexpr int exit_failed = 2;
constexpr std::size_t max_candidates = 400;
constexpr std::size_t max_candidate_bytes = std::size_t{4} << 20;
constexpr const char* usage = "usage: plugin-host LIB.so roles | solve | validate | generate SEED SIZE | shrink";

/// The plugin's table as this host knows it: roles added since the plugin was built are null. The library stays loaded.
judge_plugin load(const std::string& path) {
  // Without a slash, dlopen would search the system's folders.
  const std::string with_slash = path.find('/') == std::string::npos ? "./" + path : path;
  void* library = dlopen(with_slash.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!library)
    throw std::runtime_error{std::string{"cannot load the plugin: "} + dlerror() +
                             "; check the path, and build it for this machine with -shared -fPIC"};
  const auto entry = reinterpret_cast<decltype(&judge_plugin_entry)>(dlsym(library, "judge_plugin_entry"));
  if (!entry)
    throw std::runtime_error{path + " does not export judge_plugin_entry; end its source with JUDGE_PLUGIN(...)"};

  const judge_plugin* theirs = entry();
  if (theirs && theirs->abi_version > JUDGE_PLUGIN_ABI)
    throw std::runtime_error{path + " needs plugin ABI " + std::to_string(theirs->abi_version) +
                             " and this judge has " + std::to_string(JUDGE_PLUGIN_ABI) +
                             "; upgrade the judge, or rebuild the plugin with this judge's headers"};
  if (!theirs || theirs->abi_version == 0 || theirs->struct_size < offsetof(judge_plugin, validate) ||
      theirs->struct_size % alignof(judge_plugin) != 0)
    throw std::runtime_error{path + " does not describe itself; have judge_plugin_entry return a judge_plugin that " +
                             "begins with JUDGE_PLUGIN_ABI and sizeof(judge_plugin)"};

  judge_plugin plugin{};
  std::memcpy(&plugin, theirs, std::min<std::size_t>(theirs->struct_size, sizeof plugin));
  if (!plugin.solve) throw std::runtime_error{path + " has no solve role; add one, as every plugin needs it"};
  return plugin;
}

std::string read_stdin() {
  std::string input;
  std::array<char, 16384> block;
  while (const std::size_t length = std::fread(block.data(), 1, block.size(), stdin))
    input.append(block.data(), length);
  if (std::ferror(stdin))
    throw std::runtime_error{std::string{"cannot read the input: "} + std::strerror(errno) + "; give it on stdin"};
  return input;
}

template <class Number>
Number parse_argument(std::string_view text, const std::string& name, Number low, Number high) {
  Number value{};
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || stop != text.data() + text.size() || value < low || value > high)
    throw std::runtime_error{name + " is \"" + std::string{text} + "\"; give a whole number from " +
                             std::to_string(low) + " to " + std::to_string(high)};
  return value;
}

/// The host's side of one call into the plugin.
struct Call {
  std::string reason = "no reason given";
  std::size_t candidates = 0;
  std::size_t candidate_bytes = 0;
  bool wrote_nul = false;

  static void explain(void* context, const char* message) noexcept {
    if (message) static_cast<Call*>(context)->reason = message;
  }

  static int write_text(void*, const char* data, std::size_t length) noexcept {
    return length == 0 || std::fwrite(data, 1, length, stdout) == length;
  }

  static int write_candidate(void* context, const char* data, std::size_t length) noexcept {
    Call& call = *static_cast<Call*>(context);
    if (std::string_view{data, length}.find('\0') != std::string_view::npos) call.wrote_nul = true;
    ++call.candidates;
    call.candidate_bytes += length + 1;
    // The first is exempt from the byte limit, or a large input could never shrink.
    const bool too_large = call.candidates > 1 && call.candidate_bytes > max_candidate_bytes;
    if (call.wrote_nul || too_large || call.candidates > max_candidates) return 0;
    if (!write_text(context, data, length) || std::fputc('\0', stdout) == EOF) return 0;
    const bool wants_more = call.candidates < max_candidates;
    return wants_more;
  }
};

template <class Function>
Function require_role(Function function, const std::string& role) {
  if (!function)
    throw std::runtime_error{"the plugin has no " + role + " role; add it, or name a program for it in problem.yaml"};
  return function;
}

int call_role(const judge_plugin& plugin, const judge_host& host, const std::string& role, std::span<char*> arguments) {
  if (role == "generate" && arguments.size() == 2) {
    const auto seed = parse_argument<std::uint64_t>(arguments[0], "SEED", 0, std::numeric_limits<std::uint64_t>::max());
    const auto size = parse_argument<std::uint32_t>(arguments[1], "SIZE", JUDGE_MIN_SIZE, JUDGE_MAX_SIZE);
    return require_role(plugin.generate, role)(&host, seed, size);
  }
  const auto with_stdin = [&](decltype(judge_plugin::solve) function) {
    const std::string input = read_stdin();
    return function(&host, input.c_str(), input.size());
  };
  if (role == "solve" && arguments.empty()) return with_stdin(plugin.solve);
  if (role == "validate" && arguments.empty()) return with_stdin(require_role(plugin.validate, role));
  if (role == "shrink" && arguments.empty()) return with_stdin(require_role(plugin.shrink, role));
  throw std::runtime_error{usage};
}

int run_role(const judge_plugin& plugin, const std::string& role, std::span<char*> arguments) {
  Call call;
  const judge_host host{.struct_size = sizeof(judge_host),
                        .context = &call,
                        .write = role == "shrink" ? Call::write_candidate : Call::write_text,
                        .explain = Call::explain};
  const int status = call_role(plugin, host, role, arguments);
  if (call.wrote_nul) throw std::runtime_error{"shrink wrote a NUL byte; leave it out, as NULs separate candidates"};
  if (status == JUDGE_OK) return 0;
  if (status != JUDGE_INVALID) throw std::runtime_error{role + " failed: " + call.reason + "; correct the plugin"};
  if (role != "validate")
    throw std::runtime_error{role + " refused the input: " + call.reason + "; correct the input or the plugin"};
  std::fprintf(stderr, "%s\n", call.reason.c_str());
  return exit_invalid;
}

int print_roles(const judge_plugin& plugin) {
  std::puts("solve");
  if (plugin.validate) std::puts("validate");
  if (plugin.generate) std::puts("generate");
  if (plugin.shrink) std::puts("shrink");
  return 0;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::span<char*> words{argv, static_cast<std::size_t>(argc)};
  if (words.size() < 3) throw std::runtime_error{usage};
  const judge_plugin plugin = load(words[1]);
  const std::string role = words[2];
  const int status = role == "roles" && argc == 3 ? print_roles(plugin) : run_role(plugin, role, words.subspan(3));
  if (std::fflush(stdout) != 0 || std::ferror(stdout))
    throw std::runtime_error{std::string{"cannot write the output: "} + std::strerror(errno) +
                             "; check where stdout leads"};
  return status;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "plugin-host: %s\n", failure.what());
  return exit_failed;
}
