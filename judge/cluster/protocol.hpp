#pragma once

// How a daemon and its workers use NATS. One account there serves one course.
//
//   judge.jobs.QUEUE       daemon   A JobNotice, in a JetStream work queue with one pull consumer for each language.
//                                   A worker keeps it alive while it works, and acknowledges it once the daemon has
//                                   taken the outcome. If the worker falls silent, JetStream gives it to another.
//   judge.jobs.probe       daemon   A message to itself, which shows that JetStream works.
//   judge.ready            daemon   A queue that may hold a job, so that idle workers need not poll.
//   judge.withdrawn        daemon   A lease whose job is no longer wanted.
//   judge.workers          worker   A Heartbeat, every second.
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

inline constexpr const char* kReadySubject = "judge.ready";
inline constexpr const char* kWithdrawnSubject = "judge.withdrawn";
inline constexpr const char* kHeartbeatSubject = "judge.workers";
inline constexpr const char* kDaemonSubject = "judge.daemon";

// The subjects that carry values. Each has a pattern to subscribe to, and functions that write and read it.
inline constexpr const char* kJobSubjects = "judge.jobs.*";
std::string job_subject(const std::string& queue);

inline constexpr const char* kProgressSubjects = "judge.progress.*";
std::string progress_subject(const std::string& lease);
std::string lease_in_progress(const NatsMessage& message);

struct FilePiece {
  Hash content;
  size_t offset = 0;
};
inline constexpr const char* kFileSubjects = "judge.files.*.*";
std::string file_subject(const FilePiece& piece);
FilePiece file_piece_in(const NatsMessage& message);

struct OutcomePiece {
  std::string lease;
  std::string run;  ///< Tells apart the outcomes of two workers that both got the job.
  size_t offset = 0;
  size_t total_size = 0;
};
inline constexpr const char* kOutcomeSubjects = "judge.outcomes.*.*.*.*";
std::string outcome_subject(const OutcomePiece& piece);
OutcomePiece outcome_piece_in(const NatsMessage& message);

// Replies to a message that was pulled from JetStream.
inline constexpr std::string_view kInProgress = "+WPI";
inline constexpr std::string_view kAcknowledged = "+ACK";

/// The first byte of the daemon's answer about a piece of a file or an outcome.
enum class PieceStatus : char { More = '+', Last = '.', Unknown = '-' };

inline std::string answer_with(PieceStatus status, std::string_view bytes = "") {
  return static_cast<char>(status) + std::string{bytes};
}
inline PieceStatus status_in(const std::string& answer) { return static_cast<PieceStatus>(answer.front()); }

/// Leaves room for a broker whose limit has been lowered.
inline size_t piece_size(const Broker& broker) {
  return std::clamp<size_t>(broker.largest_message() / 2, kKiB, 512 * kKiB);
}

/// A queue's name, fit for a subject and a consumer. Workers that define a language differently do not share its jobs.
inline std::string queue_of(const std::string& language, const Hash& definition) {
  std::string token;
  for (const char c : language) token += is_letter(c) || is_digit(c) ? c : '_';
  return token + "-" + definition;
}

/// Empty if no daemon answers. One of release 1.0 gives an empty DaemonInfo.
std::optional<DaemonInfo> find_daemon(const Broker& broker);

/// The daemon's answer, which has at least one byte; nothing if none came in time.
std::optional<std::string> request_from_daemon(const Broker& broker, const std::string& subject,
                                               std::string_view data = "");
/// Answers as `request_from_daemon` does.
using RequestPiece = std::function<std::optional<std::string>(const std::string& subject)>;

/// Returns whether the daemon has it. Throws `sandbox::Cancelled` if the daemon does not answer.
bool download(const RequestPiece& request, const Hash& content, const std::function<void(std::string_view)>& on_piece);
/// The same, and checks it against its hash.
std::optional<std::string> download_text(const RequestPiece& request, const Hash& content);

/// How often JetStream has given this message out.
int64_t deliveries_of(const NatsMessage& pulled);

}  // namespace judge::cluster
