#include "judge/cli/context.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <pwd.h>

#include <cstdlib>
#include <iostream>

#include "judge/cli/remote_backend.hpp"
#include "judge/model/dates.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/local_backend.hpp"
#include "judge/service/queue/local_judging.hpp"
#include "judge/worker/workers.hpp"

namespace judge::cli {
namespace {

Path standard_folder(const char* variable, const char* below_home) {
  if (const auto base = environment(variable); base && base->starts_with('/')) return Path{*base} / "judge";
  const passwd* account = ::getpwuid(::geteuid());
  return Path{environment("HOME").value_or(account ? account->pw_dir : "/")} / below_home / "judge";
}

/// A service account may have no home to write to; its cache then goes beside its data.
Path cache_folder(const Path& data) {
  const auto chosen = environment("JUDGE_CACHE");
  Path folder = chosen ? fs::absolute(*chosen) : standard_folder("XDG_CACHE_HOME", ".cache");
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  if (::access(folder.c_str(), W_OK) == 0) return folder;
  if (chosen) throw InputError{"cannot write to JUDGE_CACHE, " + *chosen + "; set it to a folder of your own"};
  return fs::absolute(data) / "cache";
}

sandbox::Barriers allowed_barriers() {
  sandbox::Barriers barriers = sandbox::Options{}.allowed;
  const std::string chosen = environment("JUDGE_SANDBOX").value_or("both");
  if (chosen == "namespaces")
    barriers.landlock = 0;
  else if (chosen == "landlock")
    barriers.namespaces = false;
  else if (chosen != "both")
    throw InputError{"JUDGE_SANDBOX is `" + chosen + "`; set it to namespaces or landlock, or leave it unset for both"};
  return barriers;
}

Path file_for_turns() {
  const auto chosen = environment("JUDGE_TURNS");
  if (chosen && ::access(chosen->c_str(), R_OK) != 0)
    throw InputError{"cannot read JUDGE_TURNS, " + *chosen + "; name a file or folder that exists, or leave it unset"};
  return chosen.value_or("/");
}

Path data_folder(const Arguments& arguments) {
  if (const auto given = arguments.value("data")) return *given;
  return environment("JUDGE_DATA").value_or(standard_folder("XDG_DATA_HOME", ".local/share"));
}

/// Whoever can open the data folder is staff.
Viewer viewer_at_keyboard() {
  const passwd* account = ::getpwuid(::geteuid());
  return {.user = account ? account->pw_name : "me", .role = Role::Staff, .at_keyboard = true};
}

}  // namespace

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  return value && *value ? std::optional<std::string>{value} : std::nullopt;
}

Options common_options() {
  return {{"data", "DIR", "the course's folder (JUDGE_DATA; default ~/.local/share/judge)"},
          {"problems", "DIR", "look for problems here before the bundled ones; repeatable", Option::Takes::Repeated},
          {"jobs", "N", "run this many programs at once (default: one for each core)"},
          {"json", "", "print the result as JSON"},
          {"help", "", "show this help"}};
}

size_t Context::jobs(int64_t fewest) const {
  constexpr int64_t kMostJobs = 1024;
  const auto given = arguments.number("jobs", fewest, kMostJobs);
  return given ? static_cast<size_t>(*given) : usable_cores();
}

GivenLimits Context::given_limits() const {
  GivenLimits given;
  if (const auto text = arguments.value("time")) {
    given.time = parse_duration(*text);
    if (!given.time || *given.time < Millis{1} || *given.time > std::chrono::minutes{10})
      throw InputError{"--time takes a time with its unit, like 1s or 500ms, up to 10 min"};
  }
  if (const auto text = arguments.value("memory")) {
    given.memory = parse_size(*text);
    if (!given.memory || *given.memory < 4 * kMiB)
      throw InputError{"--memory takes a size with its unit, like 256MB, from 4 MB up"};
  }
  return given;
}

Judgehost::Options Context::judgehost_options(size_t jobs) const {
  Judgehost::Options options{.installation = Installation::own(),
                             .cache = cache_folder(data_folder(arguments)),
                             .jobs = jobs,
                             .barriers = allowed_barriers(),
                             .turns = file_for_turns()};
  if (const auto text = environment("JUDGE_CACHE_LIMIT")) {
    const auto limit = parse_size(*text);
    if (!limit) throw InputError{"JUDGE_CACHE_LIMIT is `" + *text + "`; give a size with its unit, like 2GB"};
    options.cache_limit = *limit;
  }
  const Path own_languages = standard_folder("XDG_CONFIG_HOME", ".config") / "languages.yaml";
  if (::access(own_languages.c_str(), F_OK) == 0) options.more_languages.push_back(own_languages);
  return options;
}

std::stop_token Context::interrupts() {
  if (!interrupts_) interrupts_.emplace();
  return interrupts_->token();
}

std::string Context::typed_line() {
  constexpr int kPauseMs = 100;
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  while (::poll(&input, 1, kPauseMs) <= 0)
    if (interrupts().stop_requested()) throw sandbox::Cancelled{};
  std::string line;
  std::getline(std::cin, line);
  return line;
}

Course& Context::existing_course() {
  if (const Path data = data_folder(arguments); !fs::exists(data / "judge.db"))
    throw InputError{"there is no course in " + data.string() + "; name its folder with --data", Refusal::NotFound};
  return course();
}

void Context::say_which_course(const std::string& remedy) const {
  if (!course_ && environment("JUDGE_SERVER"))
    err.line({"This uses the course in " + data_folder(arguments).string() + ", not JUDGE_SERVER" + remedy + "."});
}

Course& Context::course() {
  say_which_course("");
  return open_course();
}

Course::Options Context::course_options(size_t jobs) {
  const Strings problem_dirs = arguments.values("problems");
  return {.data = data_folder(arguments),
          .problem_dirs = {problem_dirs.begin(), problem_dirs.end()},
          .given = given_limits(),
          .judgehost = judgehost_options(jobs),
          .stop = interrupts()};
}

Course& Context::open_course() {
  if (!course_) course_.emplace(course_options(jobs()));
  return *course_;
}

std::optional<std::string> Context::server() const {
  return arguments.has("server") || arguments.has("data") ? arguments.value("server") : environment("JUDGE_SERVER");
}

Backend& Context::backend() {
  if (backend_) return *backend_;
  const auto url = server();
  const auto key = arguments.has("key") ? arguments.value("key") : environment("JUDGE_KEY");
  if (url && !key) throw InputError{"the server needs your key: pass --key, or set JUDGE_KEY"};
  if (!url && arguments.has("key")) throw InputError{"--key is for a daemon; name one with --server"};
  if (!url) return start_local_backend();
  backend_ = remote_backend(*url, std::string{trim(*key)});
  return *backend_;
}

Backend& Context::backend_by_flag() {
  if (backend_ || arguments.has("server")) return backend();
  if (arguments.has("key")) throw InputError{"--key is for a daemon; name one with --server"};
  say_which_course("; pass --server for a daemon");
  return start_local_backend();
}

Backend& Context::start_local_backend() {
  Course& local = open_course();
  local.on_warning(warner());
  backend_ = std::make_unique<LocalBackend>(local, viewer_at_keyboard());
  if (finishes_inherited_) finish_inherited_submissions();
  return *backend_;
}

void Context::finish_inherited_submissions() try {
  const std::vector<SubmissionId> ids = inherit_submissions(*course_);
  for (const SubmissionId id : ids)
    err.line({fmt::format(
        "First judging submission {0}, whose command was killed; `judge cancel --id {0}` withdraws it.", id)});
  if (!ids.empty()) judge_locally(*course_, ids);
} catch (const sandbox::Cancelled&) {
  throw;
} catch (const std::exception& error) {
  warn(prefixed("the work of a command that was killed stays queued: ", message_of(error)));
}

std::string Context::command_line(const Strings& words) const {
  std::string line = "judge";
  for (const std::string& word : words) line += " " + shell_word(word);
  if (const auto data = arguments.value("data")) line += " --data " + shell_word(*data);
  if (const auto url = arguments.value("server")) line += " --server " + shell_word(*url);
  return line;
}

const std::string& Context::zone() {
  if (!zone_) zone_ = backend().settings().zone;
  return *zone_;
}

std::optional<Time> Context::time(const std::string& option, const std::optional<std::string>& assignment) {
  const auto text = arguments.value(option);
  if (!text) return {};
  const std::string own_zone = zone_for(backend(), assignment);
  try {
    return read_exact_time(*text, own_zone);
  } catch (const InputError& error) {
    throw InputError{"--" + option + " cannot be " + error.what()};
  }
}

const Languages& Context::languages() { return backend().languages(); }

}  // namespace judge::cli
