#include "sandbox/sandbox.hpp"

#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <ranges>

#include "sandbox/fork_server/protocol.hpp"
#include "sandbox/grants.hpp"

namespace sandbox {
namespace {

/// How long after its start a background run can hold up one that is to run alone.
constexpr std::chrono::seconds kBackgroundGracePeriod{3};

int host_landlock_abi() {
  const long abi = ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  return abi < 0 ? 0 : static_cast<int>(abi);
}

std::string namespace_remedy(const Path& launcher) {
  return "allow unprivileged user namespaces. Where AppArmor restricts them, as on Ubuntu 24.04, `sudo " +
         (launcher.parent_path() / "allow-namespaces").string() +
         "` loads a profile that lets the launcher alone have them";
}

/// Not the files, which may be links to those of the cache.
void give_folders_to_nobody(const Path& top) {
  check(::chown(top.c_str(), kNobody, kNobody), "cannot share", top.native());
  for (const auto& entry : std::filesystem::recursive_directory_iterator{top})
    if (entry.is_directory() && !entry.is_symlink())
      check(::lchown(entry.path().c_str(), kNobody, kNobody), "cannot share", entry.path().native());
}

void let_nobody_write(const Request& guest) {
  if (guest.limits.scratch) give_folders_to_nobody(guest.folder);
  if (guest.writable_file.empty()) return;
  const Path file = Path{guest.folder} / guest.writable_file;
  check(::chown(file.c_str(), kNobody, kNobody), "cannot share", guest.writable_file);
}

Delegation branch_for(const Workspace& workspace) {
  const Delegation& delegated = claim_delegation();
  if (delegated.cgroup.empty()) return delegated;
  const Path branch = delegated.cgroup / workspace.path.filename();
  try {
    open_branch(branch);
    return {.cgroup = branch};
  } catch (const std::system_error& error) {
    close_branch(branch);
    return {.obstacle = error.what()};
  }
}

/// Guests may not be able to reach the installation.
void copy_fork_library(const Path& launcher, const Workspace& workspace) {
  const Fd copy = Fd::open(workspace.path / kForkLibrary, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  copy_all(Fd::open(launcher.parent_path() / kForkLibrary, O_RDONLY), copy);
  check(::fchmod(copy.get(), 0555), "cannot share", kForkLibrary);
}

std::string path_or_dash(const Path& path) { return path.empty() ? "-" : path.string(); }

Answer expect_answer(const Process& launcher) {
  auto answer = launcher.channel().receive_answer();
  if (!answer) throw std::runtime_error{"the sandbox's launcher died"};
  if (answer->failure_errno == ENOSPC || answer->failure_errno == EDQUOT)
    throw std::system_error{answer->failure_errno, std::generic_category(), "the sandbox cannot write its files"};
  if (!answer->failure.empty()) throw std::runtime_error{answer->failure};
  return std::move(*answer);
}

}  // namespace

/// The right to run one guest, or all such rights of a queue at once, handed out in order of arrival.
class Sandbox::Slot {
 public:
  Slot(Sandbox& owner, const Turn& turn, const Path& forks_for) : owner_{owner} {
    std::unique_lock lock{owner_.mutex_};
    const bool is_background = owner_.background_runs_.has_value() && turn.stop == *owner_.background_runs_;
    queue_ = is_background ? &owner_.background_ : &owner_.foreground_;
    count_ = turn.alone ? queue_->slots : 1;
    pauses_background_ = turn.alone && !is_background;

    const auto place = queue_->waiting.insert(queue_->waiting.end(), this);
    owner_.changed_.wait(lock, turn.stop, [&] { return may_start(); });
    queue_->waiting.erase(place);
    owner_.changed_.notify_all();
    if (turn.stop.stop_requested()) throw Cancelled{};

    queue_->taken += count_;
    queue_->last_start = std::chrono::steady_clock::now();
    if (pauses_background_) {
      Queue& background = owner_.background_;
      background.is_paused = true;
      owner_.changed_.wait_until(lock, turn.stop, background.last_start + kBackgroundGracePeriod,
                                 [&] { return background.taken == 0; });
    }
    launcher = owner_.take_idle_launcher(forks_for);
  }
  Slot(const Slot&) = delete;
  Slot& operator=(const Slot&) = delete;
  ~Slot() {
    const std::scoped_lock lock{owner_.mutex_};
    if (launcher) owner_.idle_.push_back(std::move(launcher));
    queue_->taken -= count_;
    if (pauses_background_) owner_.background_.is_paused = false;
    owner_.changed_.notify_all();
  }

  [[nodiscard]] bool is_alone_in_sandbox() const { return pauses_background_; }

  std::unique_ptr<Launcher> launcher;  ///< An idle one, if there was any.

 private:
  [[nodiscard]] bool is_next() const {
    return queue_->waiting.front() == this && queue_->taken + count_ <= queue_->slots && !queue_->is_paused;
  }

  [[nodiscard]] bool may_start() const {
    if (!is_next()) return false;
    if (!pauses_background_) return true;
    // A background run that is ready goes first, or a series of runs alone would keep it waiting for ever.
    const auto& background = owner_.background_.waiting;
    return background.empty() || !background.front()->is_next();
  }

  Sandbox& owner_;
  Queue* queue_ = nullptr;
  size_t count_ = 0;
  bool pauses_background_ = false;
};

std::unique_ptr<Sandbox::Launcher> Sandbox::take_idle_launcher(const Path& forks_for) {
  const auto take_last_that = [&](const auto& fits) -> std::unique_ptr<Launcher> {
    const auto found = std::ranges::find_if(idle_.rbegin(), idle_.rend(), fits);
    if (found == idle_.rend()) return nullptr;
    std::unique_ptr<Launcher> taken = std::move(*found);
    idle_.erase(std::next(found).base());
    return taken;
  };
  if (auto same = take_last_that([&](const auto& idle) { return idle->forks_for == forks_for; })) return same;
  // Any other run would end a fork server that is still of use, as between two tests. So those get launchers on top.
  if (auto spare = take_last_that([](const auto& idle) { return ::access(idle->forks_for.c_str(), F_OK) != 0; }))
    return spare;
  if (idle_.size() <= options_.launchers) return nullptr;
  return take_last_that([&](const auto& idle) { return idle == idle_.front(); });
}

void Sandbox::set_apart(std::stop_token runs, size_t launchers) {
  const std::scoped_lock lock{mutex_};
  background_runs_ = std::move(runs);
  background_.slots = launchers;
}

Sandbox::Sandbox(Options options)
    : options_{std::move(options)},
      branch_{branch_for(workspace_)},
      janitor_{options_.launcher, {"janitor", workspace_.path, path_or_dash(branch_.cgroup)}, workspace_.lock} {
  const int landlock = std::min(options_.allowed.landlock, host_landlock_abi());
  if (options_.allowed.landlock > 0 && landlock == 0)
    missing_barriers_.emplace_back(
        "Landlock is not available: it needs Linux 5.13 or later, with `landlock` in the kernel's lsm= list");

  if (options_.allowed.namespaces) {
    const std::string failure = try_barriers({.namespaces = true, .landlock = landlock});
    if (failure.empty()) return;
    missing_barriers_.push_back("namespaces are not available (" + failure +
                                "): " + namespace_remedy(options_.launcher));
  }
  if (landlock > 0) {
    const std::string failure = try_barriers({.landlock = landlock});
    if (failure.empty()) return;
    missing_barriers_.push_back("Landlock failed its trial run (" + failure + ")");
  }
  if (missing_barriers_.empty()) missing_barriers_.emplace_back("both are turned off: allow namespaces or Landlock");
  std::string message = "refusing to run programs without a sandbox; one of its two barriers is enough";
  for (const std::string& reason : missing_barriers_) message += "\n  " + reason;
  throw std::runtime_error{message};
}

std::string Sandbox::try_barriers(Barriers barriers) {
  using namespace std::chrono_literals;
  barriers_ = barriers;
  const Folder trial = folder();
  Request request{.permissions = kTool,
                  .argv = {"/bin/true"},
                  .folder = trial.path(),
                  .grants = system_libraries(),
                  .limits = {.cpu = 10s, .wall = 10s, .memory = 64 << 20, .file_size = 1 << 20, .scratch = 1 << 20}};
  request.grants.push_back(request.argv.front());
  try {
    const Report report = run(request, Input{}, Output{});
    if (report.succeeded()) return {};
    idle_.clear();
    return "/bin/true failed: " + report.errors;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

Folder Sandbox::folder() {
  // Launchers remember folders by name, so no name is used twice.
  const Path path = workspace_.path / std::to_string(++folders_made_);
  check(::mkdir(path.c_str(), 0755), "cannot make", path.native());
  Folder made{path};
  check(::chmod(path.c_str(), 0755), "cannot share", path.native());
  return made;
}

std::unique_ptr<Sandbox::Launcher> Sandbox::start_launcher() {
  auto launcher = std::make_unique<Launcher>();
  Path cgroup;
  if (!branch_.cgroup.empty()) {
    cgroup = branch_.cgroup / std::to_string(++launchers_started_);
    launcher->ceiling.emplace(cgroup);
  }
  std::vector<std::string> arguments{"launcher",
                                     workspace_.path,
                                     path_or_dash(cgroup),
                                     barriers_.namespaces ? "namespaces" : "-",
                                     std::to_string(barriers_.landlock),
                                     workspace_.guests_are_nobody ? "nobody" : "-"};
  launcher->process.emplace(options_.launcher, std::move(arguments));
  expect_answer(*launcher->process);  // That it is ready.
  return launcher;
}

std::vector<Report> Sandbox::run_guests(std::vector<Request> guests, std::span<const int> descriptors,
                                        const Turn& turn) {
  if (workspace_.guests_are_nobody)
    for (const Request& guest : guests) let_nobody_write(guest);

  if (guests.front().may_fork) std::call_once(has_fork_library_, copy_fork_library, options_.launcher, workspace_);
  const Path forks_for = guests.front().may_fork ? guests.front().folder : "";
  Slot slot{*this, turn, forks_for};
  const MachineTurns::Claim claim = slot.is_alone_in_sandbox()
                                        ? machine_turns_.run_alone(guests.front().limits.wall, turn.stop)
                                        : machine_turns_.run_beside_others(turn.stop);
  // It leaves the slot for the time of the run, so that one which fails is not used again.
  std::unique_ptr<Launcher> launcher = std::move(slot.launcher);
  if (!launcher) launcher = start_launcher();
  launcher->forks_for = forks_for;
  const Process& process = *launcher->process;
  if (launcher->ceiling) launcher->ceiling->fit(guests);
  process.channel().send_order(std::move(guests), descriptors);
  Answer answer;
  {
    const std::stop_callback cancel{turn.stop, [&] { process.channel().cancel(); }};
    answer = expect_answer(process);
  }
  if (launcher->ceiling) launcher->ceiling->complete(answer.reports);
  slot.launcher = std::move(launcher);
  if (std::ranges::count(answer.reports, Kill::Cancelled, &Report::killed) > 0) throw Cancelled{};
  return std::move(answer.reports);
}

int64_t kills_for_memory() {
  std::ifstream counters{"/proc/vmstat"};
  std::string name;
  int64_t count = 0;
  while (counters >> name >> count)
    if (name == "oom_kill") return count;
  return 0;
}

Report Sandbox::run(const Request& request, const Input& input, const Output& output, const Turn& turn) {
  const Fd reader = input.reader();
  const Fd writer = output.writer();
  return run_lone_guest(request, std::array{reader.get(), writer.get()}, turn);
}

Report Sandbox::run_with_errors(const Request& request, const Input& input, const Output& output, const Output& errors,
                                const Turn& turn) {
  const Fd reader = input.reader();
  const Fd writer = output.writer();
  const Fd error_writer = &errors == &output ? writer.duplicate() : errors.writer();
  return run_lone_guest(request, std::array{reader.get(), writer.get(), error_writer.get()}, turn);
}

Report Sandbox::run_lone_guest(const Request& request, std::span<const int> descriptors, const Turn& turn) {
  const int64_t kills_before = request.permissions.scripts ? kills_for_memory() : 0;
  Report report = run_guests({request}, descriptors, turn).at(0);
  const bool is_unexplained_kill = report.signal == SIGKILL && report.killed == Kill::None;
  if (is_unexplained_kill && request.permissions.scripts && kills_for_memory() == kills_before)
    report.killed = Kill::OwnProcess;
  return report;
}

std::array<Report, 2> Sandbox::run_pair(const Request& first, const Request& second, const Turn& turn) {
  const std::vector<Report> reports = run_guests({first, second}, {}, turn);
  return {reports.at(0), reports.at(1)};
}

}  // namespace sandbox
