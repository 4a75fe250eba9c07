#include <malloc.h>
#include <sys/resource.h>

#include <csignal>

#include "judge/cli/command.hpp"
#include "judge/cli/queue/long_running.hpp"
#include "judge/cluster/worker_pool.hpp"
#include "judge/http/api.hpp"
#include "judge/http/judge0/callback_calls.hpp"
#include "judge/http/platform_calls.hpp"
#include "judge/service/judge0/callbacks.hpp"
#include "judge/service/judge0/expiry.hpp"
#include "judge/service/lti/site_sync.hpp"
#include "judge/service/people/accounts.hpp"
#include "judge/service/queue/serving.hpp"
#include "judge/service/queue/status.hpp"
#include "judge/web/site.hpp"

namespace judge::cli {
namespace {

constexpr int64_t kSubmissionsPerMinute = 60;

/// Returns how many connections the descriptors leave room for.
size_t prepare_process(size_t jobs) {
  ::mallopt(M_ARENA_MAX, 2);      // An arena for each of many threads keeps far more memory than it saves time.
  std::signal(SIGPIPE, SIG_IGN);  // A log that nobody reads any more must not end the daemon.
  rlimit descriptors{};
  ::getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &descriptors);
  const size_t for_files_and_jobs = 128 + (16 * std::max<size_t>(jobs, 1));
  return descriptors.rlim_cur - std::min(descriptors.rlim_cur / 2, for_files_and_jobs);
}

/// Until the daemon is told to stop.
void keep_noting_stranded_jobs(Course& course) {
  while (!sleep_unless_stopped(course.stop, std::chrono::seconds{2})) {
    try {
      note_stranded_jobs(course);
    } catch (const std::exception&) {
      continue;  // The status tells what is wrong with the database.
    }
  }
}

void announce(const Context& context, const std::string& url, const std::optional<User>& staff) {
  std::map<std::string, std::string> facts{{"url", url}};
  if (staff) facts.insert({{"name", staff->id}, {"key", *staff->key}});
  if (context.printed_as_json(facts)) return;
  if (staff)
    context.out.line(
        {"The key of the user " + staff->id + ", which cannot be shown again: ", {*staff->key, Style::Bold}});
  context.out.line({"Listening on ", {url, Style::Bold}});
}

Millis lease_from(const Arguments& arguments) {
  const auto lease = parse_duration(arguments.value("lease").value_or("30s"));
  if (!lease || *lease < std::chrono::seconds{3} || *lease > std::chrono::hours{1})
    throw InputError{"--lease takes a time from 3s to 1h"};
  return *lease;
}

std::optional<judge0::Settings> judge0_settings_from(const Arguments& arguments) {
  if (!arguments.has("judge0")) {
    if (arguments.has("judge0-keep") || arguments.has("judge0-callback"))
      throw InputError{"--judge0-keep and --judge0-callback go with --judge0; add that"};
    return {};
  }
  judge0::Settings settings{.callback_hosts = arguments.values("judge0-callback")};
  if (const auto text = arguments.value("judge0-keep")) {
    const auto keep = parse_duration(*text);
    if (!keep || *keep < std::chrono::seconds{1} || *keep > std::chrono::days{365})
      throw InputError{"--judge0-keep takes a time from 1s to 365 days"};
    settings.keep = *keep;
  }
  return settings;
}

Exit run_serve(Context& context) {
  const Arguments& arguments = context.arguments;
  const http::Address address = http::parse_address(arguments.value("listen").value_or("127.0.0.1:8080"));
  const int64_t rate = arguments.number("rate", 1, 1'000'000).value_or(kSubmissionsPerMinute);
  const auto log = log_of(context);
  const auto nats = broker_options(context);
  const Millis lease = lease_from(arguments);
  const auto judge0_settings = judge0_settings_from(arguments);
  const size_t jobs = context.jobs(/*fewest=*/0);
  if (jobs == 0 && !nats)
    throw InputError{"with --jobs 0 nothing would judge; name the workers' NATS server with --nats"};

  Course::Options options = context.course_options(jobs);
  options.dispatch = {.daemon = true, .lease = lease, .log = log};
  options.submissions_per_minute = rate;
  options.send_to_platforms = http::platform_sender(options.stop);
  Course course{options};
  http::ServerLimits limits;
  limits.connections = std::min(limits.connections, prepare_process(jobs));
  begin_serving(course, log);

  std::optional<cluster::WorkerPool> pool;
  if (nats) {
    use_remote_workers(course, [&] { return pool->trouble(); });
    pool.emplace(course, *nats, lease);
  }

  std::optional<judge0::Desk> desk;
  std::optional<judge0::Callbacks> callbacks;
  if (judge0_settings) {
    desk.emplace(course, *judge0_settings);
    callbacks.emplace(course, desk->callback_hosts(), http::put_callback, log);
  }

  http::Daemon daemon{.course = course, .judge0 = desk ? &*desk : nullptr};
  web::Website site{daemon, log};
  http::Server server{address, site, limits};
  announce(context, server.url(), ensure_staff(course));
  const std::unique_ptr<Workers> workers = start_own_workers(course);
  const std::jthread course_sites{[&] { SiteSync{course, log}.run(); }};
  const std::jthread expiry{[&] { judge0::keep_removing_expired(course); }};
  keep_noting_stranded_jobs(course);

  log("stopping after the " + counted(jobs_under_way(course), "job") + " under way; the rest stay queued");
  server.stop_accepting();
  drain_for_a_minute([&](const std::stop_token& give_up) {
    const std::jthread elsewhere{[&] {
      if (pool) pool->drain(give_up);
    }};
    if (workers) workers->drain(give_up);
  });
  return Exit::Done;
}

}  // namespace

Command serve_command() {
  Options options{{"listen", "HOST:PORT", "where to listen (default 127.0.0.1:8080)"},
                  {"rate", "N", "submissions a minute for each student (default 60)"},
                  {"lease", "TIME", "how long a silent worker keeps its job (default 30s)"},
                  {"judge0", "", "also offer Judge0's API, under /judge0"},
                  {"judge0-keep", "TIME", "how long its results are kept (default 1 day)"},
                  {"judge0-callback", "HOST[:PORT]", "a host that its callbacks may go to", Option::Takes::Repeated}};
  append(options, nats_options());
  return {.name = "serve",
          .summary = "Run the course's judge, with its web site and its API",
          .details =
              "On its first start it prints a staff key. SIGTERM or Ctrl-C lets the jobs under way finish.\n"
              "With --nats it also hands jobs to `judge worker`, and with --jobs 0 it judges nothing itself.",
          .examples = {"judge serve --problems ./problems",
                       "judge submit false-coin coin.cpp --server http://127.0.0.1:8080 --key KEY"},
          .options = options,
          .run = run_serve};
}

}  // namespace judge::cli
