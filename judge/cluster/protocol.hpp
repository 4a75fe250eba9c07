#pragma once

// How a daemon and its workers use NATS. One account there serves one course.
//
//   judge.jobs.QUEUE       daemon   A JobNotice, in a JetStream work queue with one pull consumer for each language.
//                                   A worker keeps it alive while it works, and acknowledges it once the daemon has
//                                   taken the outcome. If the worker falls silent, JetStream gives it to another.
//   judge.jobs.probe       daemon   A message to itself, which shows that JetStream works.
//   judge.ready            daemon   A queue that may hold a job, so that idle workers need not poll.
//   judge.withdrawn        daemon   A lease whose job is no longer wanted.
//   judge.workers          worker   A WorkerInfo, every second.
//   judge.progress.LEASE   worker   A TestResult.
//   judge.files.HASH.OFFSET                 Asks for a piece of a task, a manifest, a problem's file or the languages.
//   judge.outcomes.LEASE.RUN.OFFSET.SIZE    Hands in a piece of a RemoteOutcome.
//   judge.daemon                            Asks for a DaemonInfo, as workers and daemons do every second.
//
// An outcome counts only while SQLite has its lease, so one that comes twice or late changes nothing.

#include "judge/cluster/broker.hpp"
#include "judge/model/cluster.hpp"

namespace judge::cluster {

inline constexpr const char* kJobStream = "JUDGE_JOBS";

// Replies to a message that was pulled from JetStream.
inline constexpr std::string_view kInProgress = "+WPI";
inline constexpr std::string_view kAcknowledged = "+ACK";

/// The first byte of the daemon's answer to a request for a piece.
enum class Piece : char { More = '+', Last = '.', Unknown = '-' };

/// Leaves room for a broker whose limit has been lowered.
inline size_t piece_size(const Broker& broker) {
  return std::clamp<size_t>(broker.largest_message() / 2, kKiB, 512 * kKiB);
}

/// A word for a subject, and a consumer's name. Workers that define a language differently do not share its jobs.
inline std::string queue_of(const std::string& language, const Hash& definition) {
  std::string token;
  for (const char c : language) token += is_letter(c) || is_digit(c) ? c : '_';
  return token + "-" + definition;
}

/// Empty if no daemon answers. One of release 1.0 gives an empty DaemonInfo.
std::optional<DaemonInfo> find_daemon(const Broker& broker);

/// The daemon's answer, which has at least one byte; nothing if none came in time.
std::optional<std::string> ask_once(const Broker& broker, const std::string& subject, std::string_view data = "");
/// Answers as `ask_once` does.
using AskForPiece = std::function<std::optional<std::string>(const std::string& subject)>;

/// Returns whether the daemon has it. Throws `sandbox::Cancelled` if the daemon does not answer.
bool download(const AskForPiece& ask, const Hash& content, const std::function<void(std::string_view)>& on_piece);
/// The same, and checks it against its hash.
std::optional<std::string> download_text(const AskForPiece& ask, const Hash& content);

/// How often JetStream has given this message out.
int64_t deliveries_of(const NatsMessage& pulled);

}  // namespace judge::cluster
