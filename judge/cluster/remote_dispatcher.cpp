#include "judge/cluster/remote_dispatcher.hpp"

#include <fmt/format.h>

#include "judge/cluster/first_release.hpp"
#include "judge/cluster/protocol.hpp"
#include "judge/cluster/remote_job.hpp"
#include "judge/cluster/waiting.hpp"
#include "judge/wire/json.hpp"

namespace judge::cluster {

using namespace std::chrono_literals;

namespace {

size_t free_slots(const Roll::ByQueue& slots, const Roll::ByQueue& taken) {
  size_t free = 0;
  for (const auto& [queue, count] : slots) free += count - std::min(count, taken.contains(queue) ? taken.at(queue) : 0);
  return free;
}

/// A language has a second queue while workers of release 1.0 are there. They get what the others have no room for.
std::string choose_queue(const Roll::ByQueue& slots, const Roll::ByQueue& taken, const std::string& preferred) {
  std::string chosen = slots.contains(preferred) ? preferred : slots.begin()->first;
  for (const auto& queue : slots) {
    if (free_slots({queue}, taken) == 0) continue;
    if (queue.first == preferred) return preferred;
    chosen = queue.first;
  }
  return chosen;
}

/// For the log. What was never installed is no news.
Strings news_of(const WorkerInfo& worker, const WorkerInfo& before) {
  Strings lines;
  if (worker.slots != before.slots)
    lines.push_back("the worker " + worker.name + (worker.slots ? " has " + counted(worker.slots, "slot") : " leaves"));
  if (worker.slots == 0) return lines;
  Strings differing;
  std::string remedy;
  for (const auto& [language, reason] : worker.declined) {
    if (before.slots > 0 && before.declined.contains(language)) continue;
    if (reason.starts_with(kDefinedDifferently)) {
      differing.push_back(language);
      remedy = reason.substr(kDefinedDifferently.size());
    } else if (contains(before.languages, language) || !has(reason, "not installed")) {
      lines.push_back(fmt::format("{} gets no jobs in {}: {}", worker.name, language, reason));
    }
  }
  if (!differing.empty())
    lines.push_back(worker.name + " gets no jobs in " + join(differing, ", ") +
                    ", which this course defines differently" + remedy);
  return lines;
}

}  // namespace

Foreman::Foreman(Course& course, Broker& broker, const CourseLanguages& languages, Millis lease)
    : dispatcher_{course.dispatcher},
      languages_{languages},
      broker_{broker},
      lease_{lease},
      roll_{course.database, lease},
      supply_{broker, course.bench},
      definitions_{supply_.offer(languages.json())},
      stream_{broker, lease} {
  // Most of these threads wait for a commit, and the more wait together, the fewer commits there are.
  constexpr size_t kSenders = 8;
  constexpr size_t kReceivers = 16;
  subscriptions_ = {
      broker_.listen("judge.workers", 1, [this](const NatsMessage& m) { on_worker(m); }),
      broker_.listen("judge.progress.*", 1, [this](const NatsMessage& m) { on_progress(m); }),
      broker_.listen("judge.outcomes.*.*.*.*", kReceivers, [this](const NatsMessage& m) { on_outcome(m); })};
  for (size_t i = 0; i < kSenders; ++i)
    senders_.emplace_back([this](const std::stop_token& stop) { send_out_all(stop); });
  watchman_ = std::jthread{[this](const std::stop_token& stop) { keep_watch(stop); }};
  checker_ = std::jthread{[this](const std::stop_token& stop) { keep_checking(stop); }};
}

Foreman::~Foreman() {
  senders_.clear();
  watchman_ = {};
  checker_ = {};
  subscriptions_.clear();
  for (const auto& [lease, out] : out_) dispatcher_.release(out.job);
}

void Foreman::drain(const std::stop_token& impatience) {
  for (std::jthread& sender : senders_) sender.request_stop();
  call_back([](const Out& out) { return out.job.is<ExplainJob>(); });
  for (; !impatience.stop_requested() && broker_.connection(); std::this_thread::sleep_for(20ms))
    if (const std::scoped_lock lock{mutex_}; out_.empty()) return;
}

Roll::ByQueue Foreman::jobs_by_queue() const {
  Roll::ByQueue jobs;
  for (const auto& [lease, out] : out_) ++jobs[out.queue];
  return jobs;
}

std::optional<Job> Foreman::job_for_free_slot() {
  if (!stream_.works()) return {};
  const Roll::Slots slots = roll_.slots();
  Strings languages;
  {
    const std::scoped_lock lock{mutex_};
    if (out_.size() + claimed_ >= slots.all) return {};
    const Roll::ByQueue taken = jobs_by_queue();
    for (const auto& [language, queues] : slots.by_language)
      if (free_slots(queues, taken) > claimed_) languages.push_back(language);
    ++claimed_;
  }
  std::optional<Job> job = dispatcher_.poll(languages);
  const std::scoped_lock lock{mutex_};
  --claimed_;
  if (!job) return {};
  const std::string& language = job->task.language;
  const std::string queue = choose_queue(slots.by_language.at(language), jobs_by_queue(), languages_.queue(language));
  out_.emplace(job->lease, Out{.job = *job, .queue = queue});
  return job;
}

void Foreman::send_out(const Job& job) {
  std::string queue;
  if (const std::scoped_lock lock{mutex_}; out_.contains(job.lease)) queue = out_.at(job.lease).queue;
  if (queue.empty()) return;  // It has been called back already.
  if (queue != languages_.queue(job.task.language) && !first_release_can_judge(job.task)) {
    hold_back(job);
    return;
  }
  const Supply::Offer manifest = supply_.offer(*job.task.revision);
  RemoteTask task = remote_task_of(job, manifest->hash);
  task.course_languages = languages_.hash();
  const Supply::Offer text = supply_.offer(to_json(task));
  const auto update = [&](uint64_t sequence) {
    const std::scoped_lock lock{mutex_};
    if (const auto out = out_.find(job.lease); out != out_.end())
      std::tie(out->second.task, out->second.manifest, out->second.sequence) = std::tie(text, manifest, sequence);
  };
  update(0);
  update(stream_.send(queue, to_json(JobNotice{job.lease, text->hash})));
  broker_.tell("judge.ready", queue);
}

void Foreman::hold_back(const Job& job) {
  if (const std::scoped_lock lock{mutex_}; out_.erase(job.lease) == 0) return;
  const std::string reason =
      "jobs for " + job.task.revision->id + " need more than workers of release 1.0 can do; upgrade those";
  complain(reason);
  dispatcher_.strand(job, reason);
}

void Foreman::send_out_all(const std::stop_token& stop) {
  while (const auto job = dispatcher_.await([this] { return job_for_free_slot(); }, stop)) {
    try {
      send_out(*job);
      dispatcher_.wake();           // A thread may have given up on a slot that this one had claimed.
    } catch (const BrokerError&) {  // The stream's next check says what is wrong.
      call_back([&](const Out& out) { return out.job.lease == job->lease; });
    } catch (const std::exception& error) {
      complain(std::string{"cannot send out a job: "} + error.what());
      call_back([&](const Out& out) { return out.job.lease == job->lease; });
      wait_until(stop, 1s);
    }
  }
}

void Foreman::complain(const std::string& message) {
  if (now() < complained_at_.load() + 1min) return;
  complained_at_ = now();
  broker_.log(message);
}

void Foreman::on_worker(const NatsMessage& message) {
  const WorkerInfo worker = languages_.admit(from_json<WorkerInfo>(message.data));
  // It has the languages of the daemon before this one, and is about to notice.
  if (!worker.course_languages.empty() && worker.course_languages != languages_.hash()) return;
  const auto before = roll_.hear(worker);
  if (!before) return;
  for (const std::string& line : news_of(worker, *before)) broker_.log(line);
  dispatcher_.wake();
  roll_.save();
}

void Foreman::on_progress(const NatsMessage& message) {
  const auto test = from_json<TestResult>(message.data);
  const std::scoped_lock lock{mutex_};
  if (const auto out = out_.find(message.subject.at(2)); out != out_.end()) dispatcher_.progress(out->second.job, test);
}

void Foreman::on_outcome(const NatsMessage& message) {
  const std::string& run = message.subject.at(3);
  std::unique_lock lock{mutex_};
  const auto found = out_.find(message.subject.at(2));
  Piece answer = Piece::Unknown;
  if (found != out_.end()) {
    std::string& outcome = found->second.parts[run];
    if (outcome.size() == std::stoull(message.subject.at(4))) outcome += message.data;  // Otherwise it is a repeat.
    answer = outcome.size() < std::stoull(message.subject.at(5)) ? Piece::More : Piece::Last;
  }
  if (answer == Piece::Last) {
    Out out = std::move(out_.extract(found).mapped());
    lock.unlock();
    dispatcher_.wake();
    settle(out.job, out.parts[run]);
  }
  broker_.tell(message.reply, std::string{static_cast<char>(answer)});
}

void Foreman::settle(const Job& job, const std::string& text) try {
  auto outcome = from_json<RemoteOutcome>(text);
  if (outcome.error) throw std::runtime_error{*outcome.error};
  if (outcome.lacks) {
    const std::string& problem = job.task.revision->id;
    complain("jobs for " + problem + " wait for a worker that also has " + *outcome.lacks + ", to check their output");
    dispatcher_.strand(job, "checking the output of " + problem + " takes " + *outcome.lacks +
                                ", which the workers lack; install it on one");
  } else if (outcome.obstacle) {
    complain("jobs wait for a worker that can write its files: " + *outcome.obstacle);
    dispatcher_.strand(job, *outcome.obstacle);
  } else if (auto result = result_in(std::move(outcome), job)) {
    dispatcher_.finish(job, std::move(*result));
  } else {
    dispatcher_.release(job);
  }
} catch (const std::exception& error) {
  dispatcher_.fail(job, error);
}

void Foreman::call_back(const std::function<bool(const Out&)>& wanted) {
  std::vector<Out> called;
  {
    const std::scoped_lock lock{mutex_};
    for (auto it = out_.begin(); it != out_.end();)
      if (const auto here = it++; wanted(here->second)) called.push_back(std::move(out_.extract(here).mapped()));
  }
  for (const Out& out : called) dispatcher_.release(out.job);
  if (!called.empty()) dispatcher_.wake();
  for (const Out& out : called) {
    broker_.tell("judge.withdrawn", out.job.lease);
    if (out.sequence) stream_.remove(out.sequence);
  }
}

std::set<std::string> Foreman::queues_in_use() {
  std::set<std::string> queues;
  const std::scoped_lock lock{mutex_};
  for (const auto& [lease, out] : out_)
    if (out.sequence) queues.insert(out.queue);
  return queues;
}

/// A job leaves the stream only after its outcome is here, so one that is out and not there has been lost.
void Foreman::look_for_lost_jobs() {
  std::map<std::string, uint64_t> sequences;
  {
    const std::scoped_lock lock{mutex_};
    for (const auto& [lease, out] : out_)
      if (out.sequence) sequences[lease] = out.sequence;
  }
  std::erase_if(sequences, [&](const auto& job) { return stream_.holds(job.second, job.first); });
  {
    const std::scoped_lock lock{mutex_};
    for (auto& [lease, out] : out_)
      if (sequences.contains(lease)) out.sequence = 0;  // That number may be another job's by now.
  }
  call_back([&](const Out& out) { return sequences.contains(out.job.lease); });
}

void Foreman::keep_checking(const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  const Millis interval = std::min<Millis>(lease_ / 2, 5s);
  Clock::time_point worked = Clock::now();
  for (Clock::time_point checked; !wait_until(stop, 20ms);) {
    if (Clock::now() < checked + (stream_.works() ? interval : 500ms)) continue;
    checked = Clock::now();
    try {
      if (stream_.check(queues_in_use())) {
        dispatcher_.wake();
        look_for_lost_jobs();
        worked = Clock::now();
      }
    } catch (const std::exception& error) {
      if (broker_.connection()) complain(error.what());
    }
    // No worker can get these, and one that has them already has had its time.
    if (Clock::now() > worked + lease_ && !stream_.works()) call_back([](const Out&) { return true; });
  }
}

void Foreman::keep_watch(const std::stop_token& stop) {
  for (Time saved = now(), rung = saved; !wait_until(stop, 20ms);) {
    try {
      call_back([](const Out& out) { return out.job.give_way.stop_requested(); });
      if (now() > rung + 500ms) {
        rung = now();
        const Roll::Slots slots = roll_.slots();
        call_back([&](const Out& out) { return !slots.serve(out.job.task.language, out.queue); });
        // Nobody else announces a redelivery, and a worker may have missed the first word.
        for (const std::string& queue : queues_in_use()) broker_.tell("judge.ready", queue);
      }
      if (now() > saved + std::min<Millis>(lease_ / 2, 5s)) {
        saved = now();
        roll_.save();
      }
    } catch (const std::exception&) {
      continue;  // Whoever needs the disk next says what is wrong.
    }
  }
}

}  // namespace judge::cluster
