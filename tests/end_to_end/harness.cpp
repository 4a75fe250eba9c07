#include "tests/end_to_end/harness.hpp"

#include <fmt/core.h>
#include <sys/wait.h>
#include <termios.h>

#include <array>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "sandbox/subprocess.hpp"

namespace judge::test {
namespace {

using sandbox::check;

/// Returns the controlling side. What is written to the other arrives unchanged.
Fd open_terminal() {
  Fd terminal = Fd::open("/dev/ptmx", O_RDWR | O_NOCTTY | O_NONBLOCK);
  check(::unlockpt(terminal.get()), "cannot unlock a pseudo-terminal");
  termios modes{};
  check(::tcgetattr(terminal.get(), &modes), "cannot read a pseudo-terminal's modes");
  ::cfmakeraw(&modes);
  check(::tcsetattr(terminal.get(), TCSANOW, &modes), "cannot set a pseudo-terminal's modes");
  return terminal;
}

}  // namespace

Json Outcome::json() const {
  boost::system::error_code error;
  Json value = boost::json::parse(out, error);
  if (error) throw std::runtime_error{"the output is not JSON: " + testing::PrintToString(*this)};
  return value;
}

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << (outcome.status ? "exit status " : "signal ") << outcome.status.value_or(outcome.signal)
                << "\nstdout:\n"
                << outcome.out << "stderr:\n"
                << outcome.err;
}

Process::Process(Strings argv, const Path& folder, const Launch& launch)
    : streams_{{{"in", launch.input}, {"out", ""}, {"err", ""}}}, terminal_{launch.terminal ? open_terminal() : Fd{}} {
  const auto output = [&](const char* name) {
    return Fd::open(terminal_ ? Path{::ptsname(terminal_.get())} : streams_ / name, O_WRONLY | O_NOCTTY);
  };
  Strings environment;
  for (const auto& [name, value] : launch.environment) environment.push_back(join({name, value}, "="));
  const Fd in = Fd::open(streams_ / "in", O_RDONLY);
  const Fd out = output("out");
  const Fd err = output("err");
  const Path program = argv.front();
  argv.erase(argv.begin());
  pid_ = sandbox::start_subprocess({.program = program,
                                    .arguments = std::move(argv),
                                    .environment = std::move(environment),
                                    .folder = folder,
                                    .input = in.get(),
                                    .output = out.get(),
                                    .errors = err.get()});
}

Process::~Process() {
  if (wait_status_) return;
  ::kill(pid_, SIGKILL);
  ::waitpid(pid_, nullptr, 0);
}

void Process::drain_terminal() {
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; terminal_ && (size = ::read(terminal_.get(), buffer.data(), buffer.size())) > 0;)
    screen_.append(buffer.data(), static_cast<size_t>(size));
}

std::string Process::out() {
  drain_terminal();
  return terminal_ ? screen_ : read_all(Fd::open(streams_ / "out", O_RDONLY));
}

std::string Process::err() const { return read_all(Fd::open(streams_ / "err", O_RDONLY)); }

bool Process::has_ended() {
  drain_terminal();  // A full terminal would block it.
  if (int status = 0; !wait_status_ && ::waitpid(pid_, &status, WNOHANG) == pid_) wait_status_ = status;
  return wait_status_.has_value();
}

void Process::signal(int number) {
  if (!has_ended()) check(::kill(pid_, number), "cannot signal the command");
}

Outcome Process::wait() {
  using namespace std::chrono_literals;
  for (const auto deadline = std::chrono::steady_clock::now() + 10min; !has_ended(); std::this_thread::sleep_for(2ms))
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error{"the command does not end: " + err()};
  const int status = *wait_status_;
  if (WIFSIGNALED(status)) return {.signal = WTERMSIG(status), .out = out(), .err = err()};
  return {.status = WEXITSTATUS(status), .out = out(), .err = err()};
}

Site::Site(const Tree& files, const Tree& more_files) {
  // Guests of a judge started by root run as another user, who must be able to reach the temporary folder.
  for (const Path& folder : {root_.path(), *this / "", home(), temporary(), data()}) {
    fs::create_directories(folder);
    fs::permissions(folder, fs::perms{0755});
  }
  add(files);
  add(more_files);
}

void Site::add(const Tree& files) const {
  for (const auto& [name, bytes] : files) write_file(*this / name, bytes);
}

Path Site::cache() {
  static const TempDir shared;
  return shared.path();
}

Process Site::start(const Strings& arguments, Launch launch) const {
  // Without XDG variables, all of those folders are in the home folder.
  launch.environment.insert({{"HOME", home()},
                             {"TMPDIR", temporary()},
                             {"JUDGE_DATA", data()},
                             {"JUDGE_CACHE", cache()},
                             {"JUDGE_TURNS", home()},
                             {"LANG", "C.UTF-8"},
                             {"TERM", "xterm"},
                             {"TZ", "America/New_York"}});
  Strings argv = launch.wrapper;
  argv.emplace_back(JUDGE_BUILD_DIR "/bin/judge");
  append(argv, arguments);
  return {std::move(argv), *this / "", launch};
}

Outcome Site::run(const Strings& arguments, const Launch& launch) const { return start(arguments, launch).wait(); }

Json Site::json(Strings arguments, const Launch& launch) const {
  arguments.emplace_back("--json");
  return run(arguments, launch).json();
}

std::string Site::refusal(const Strings& arguments, const Launch& launch) const {
  const Outcome outcome = run(arguments, launch);
  EXPECT_TRUE(outcome.status == 2 && outcome.out.empty()) << "judge " << join(arguments, " ") << ": " << outcome;
  return outcome.err;
}

std::string text_of(const Json& value) {
  if (value.is_double()) return fmt::format("{}", value.get_double());
  return value.is_string() ? std::string{value.get_string().subview()} : boost::json::serialize(value);
}

std::string row_of(const Json& object, const Strings& keys) {
  Strings cells;
  for (const std::string& key : keys) cells.push_back(text_of(object.at(key)));
  return join(cells, " ");
}

Strings rows_of(const Json& array, const Strings& keys) {
  Strings rows;
  for (const Json& object : array.as_array()) rows.push_back(row_of(object, keys));
  return rows;
}

Strings keys_of(const Json& object) {
  Strings keys;
  for (const auto& member : object.as_object()) keys.emplace_back(member.key());
  return keys;
}

Strings squeezed_lines(const std::string& text) {
  Strings lines = lines_of(text);
  for (std::string& line : lines) line = join(words_of(line), " ");
  return lines;
}

}  // namespace judge::test
