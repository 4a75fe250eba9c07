#include <csignal>

#include "judge/cli/command.hpp"
#include "judge/cli/services.hpp"
#include "judge/cluster/courier.hpp"
#include "judge/service/submit.hpp"
#include "judge/worker/workers.hpp"

namespace judge::cli {
namespace {

Exit run_worker(Context& context) {
  const auto address = broker_options(context);
  if (!address) throw InputError{"a worker gets its jobs through NATS; name the server with --nats or JUDGE_NATS"};
  std::signal(SIGPIPE, SIG_IGN);
  const std::stop_token stop = context.interrupts();

  cluster::Broker broker{*address};
  std::optional<cluster::Courier> courier;
  Workbench::Options options = context.workbench_options();
  options.fetch = [&](const Hash& content, const Fd& into) { courier->fetch(content, into); };
  for (const std::string& secret : {address->credentials, address->key})
    if (!secret.empty()) options.secrets.emplace_back(secret);
  Workbench bench{options};
  bench.sandbox();
  const std::string name = context.arguments.value("name").value_or(host_name() + "-" + std::to_string(::getpid()));
  const WorkerInfo self = cluster::worker_on(bench, checked_name("worker's name", name));

  Workers workers{bench, courier.emplace(broker, self), self.name};
  if (!context.printed_as_json(self))
    context.out.line(
        {{self.name, Style::Bold}, " has " + counted(self.slots, "slot") + " for " + join(self.languages, " ")});

  while (!wait_until(stop, std::chrono::seconds{1}) && !broker.is_closed()) {
  }
  courier->leave();
  if (broker.is_closed())
    throw std::runtime_error{"the NATS server has turned this worker away; check its credentials"};
  address->log("stopping after the " + counted(workers.busy(), "job") + " under way");
  drain_for_a_minute([&](const std::stop_token& impatience) { workers.drain(impatience); });
  return Exit::Done;
}

}  // namespace

Command worker_command() {
  Options options = nats_options();
  options.push_back({"name", "NAME", "what judgements and the teacher's page call it (default: HOST-PID)"});
  return {"worker",
          "",
          "Judge for a daemon on another machine",
          "It needs no data folder and no problems, and takes jobs in the languages that are installed here.",
          {"judge worker --nats tls://broker.example.edu --nats-creds worker.creds"},
          options,
          run_worker};
}

}  // namespace judge::cli
