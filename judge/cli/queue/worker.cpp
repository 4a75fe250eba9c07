#include <csignal>

#include "judge/cli/command.hpp"
#include "judge/cli/queue/long_running.hpp"
#include "judge/cluster/worker_node.hpp"
#include "judge/service/names.hpp"
#include "judge/worker/workers.hpp"

namespace judge::cli {
namespace {

Exit run_worker(Context& context) {
  const auto address = broker_options(context);
  if (!address) throw InputError{"a worker gets its jobs through NATS; name the server with --nats or JUDGE_NATS"};
  std::signal(SIGPIPE, SIG_IGN);
  const std::stop_token stop = context.interrupts();

  Judgehost::Options options = context.judgehost_options(context.jobs());
  for (const std::string& secret : {address->files.credentials, address->files.key})
    if (!secret.empty()) options.secrets.emplace_back(secret);
  const std::string name = context.arguments.value("name").value_or(host_name() + "-" + std::to_string(::getpid()));

  cluster::Broker broker{*address};
  // Whoever starts a worker is there to repair its options. A later refusal is waited out.
  if (const auto refusal = broker.first_refusal(stop)) throw InputError{*refusal};
  cluster::WorkerNode node{broker, std::move(options), checked_name("worker's name", name)};
  const WorkerInfo& self = node.self();
  if (!context.printed_as_json(self))
    context.out.line(
        {{self.name, Style::Bold}, " has " + counted(self.slots, "slot") + " for " + join(self.languages, " ")});

  node.run(stop);
  address->log("stopping after the " + counted(node.busy(), "job") + " under way");
  drain_for_a_minute([&](const std::stop_token& give_up) { node.drain(give_up); });
  return Exit::Done;
}

}  // namespace

Command worker_command() {
  Options options = nats_options();
  options.push_back({"name", "NAME", "what judgements and the teacher's page call it (default: HOST-PID)"});
  return {
      .name = "worker",
      .summary = "Judge for a daemon on another machine",
      .details =
          "It needs no data folder and no problems, and takes jobs in the course's languages that are installed here.",
      .examples = {"judge worker --nats tls://broker.example.edu --nats-creds worker.creds"},
      .options = options,
      .run = run_worker};
}

}  // namespace judge::cli
