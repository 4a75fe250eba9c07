#include <malloc.h>
#include <sys/resource.h>

#include <csignal>

#include "judge/cli/command.hpp"
#include "judge/http/api.hpp"
#include "judge/service/accounts.hpp"
#include "judge/web/site.hpp"
#include "judge/worker/workers.hpp"

namespace judge::cli {
namespace {

/// Returns how many connections the descriptors leave room for.
size_t prepare_process(size_t jobs) {
  ::mallopt(M_ARENA_MAX, 2);      // An arena for each of many threads keeps far more memory than it saves time.
  std::signal(SIGPIPE, SIG_IGN);  // A log that nobody reads any more must not end the daemon.
  rlimit descriptors{};
  ::getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &descriptors);
  return descriptors.rlim_cur - std::min(descriptors.rlim_cur / 2, 128 + (16 * jobs));
}

/// So that the first student does not wait for answers to be computed, and the log names what is broken.
void warm_up(Course& course, const std::function<void(const std::string&)>& log) {
  for (const auto& [id, folder] : course.catalog.offered()) {
    try {
      course.catalog.current(id);
    } catch (const sandbox::Cancelled&) {
      return;
    } catch (const std::exception& error) {
      log(id + " is disabled until it is mended: " + error.what());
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

void wait_until(const std::stop_token& stop, Millis longest = std::chrono::years{100}) {
  std::mutex mutex;
  std::unique_lock lock{mutex};
  std::condition_variable_any{}.wait_for(lock, stop, longest, [] { return false; });
}

void drain(Workers& workers) {
  const std::stop_source impatience;
  const std::jthread timer{[source = impatience](const std::stop_token& drained) mutable {
    wait_until(drained, std::chrono::seconds{60});
    source.request_stop();
  }};
  workers.drain(impatience.get_token());
}

Exit run_serve(Context& context) {
  const Arguments& arguments = context.arguments;
  const http::Address address = http::parse_address(arguments.value("listen").value_or("127.0.0.1:8080"));
  const int64_t rate = arguments.number("rate", 1, 1'000'000).value_or(http::kSubmissionsPerMinute);
  const auto log = [&](const std::string& message) { context.err.block(format_time(now()) + " " + message); };
  Course& course = context.course({.daemon = true, .log = log});
  http::ServerLimits limits;
  limits.connections = std::min(limits.connections, prepare_process(course.bench.jobs()));
  course.bench.sandbox();
  course.dispatcher.recover();

  http::Daemon daemon{course, {rate, "submissions"}};
  web::Website site{daemon, log};
  http::Server server{address, site, limits};
  announce(context, server.url(), ensure_staff(course));
  Workers workers{course.bench, course.dispatcher};
  warm_up(course, log);
  wait_until(course.stop);

  log("stopping after the " + counted(workers.busy(), "job") + " under way; the rest stay queued");
  server.stop_accepting();
  drain(workers);
  return Exit::Done;
}

}  // namespace

Command serve_command() {
  return {"serve",
          "",
          "Run the course's judge, with its web site and its API",
          "On its first start it prints a staff key. SIGTERM or Ctrl-C lets the jobs under way finish.",
          {"judge serve --problems ./problems",
           "judge submit false-coin coin.cpp --server http://127.0.0.1:8080 --key KEY"},
          {{"listen", "HOST:PORT", "where to listen (default 127.0.0.1:8080)"},
           {"rate", "N", "submissions a minute for each student (default 60)"}},
          run_serve};
}

}  // namespace judge::cli
