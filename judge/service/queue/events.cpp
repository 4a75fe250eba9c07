#include "judge/service/queue/events.hpp"

namespace judge {

Events::Subscription Events::listen(SubmissionId id, Listener listener) {
  const std::scoped_lock lock{mutex_};
  if (const auto run = under_way_.find(id); run != under_way_.end() && listener.on_test)
    std::ranges::for_each(run->second, listener.on_test);
  const auto place = listeners_.emplace(id, std::move(listener));
  const auto unsubscribe = [this, place](void*) {
    const std::scoped_lock again{mutex_};
    listeners_.erase(place);
  };
  return Subscription{nullptr, unsubscribe};
}

void Events::test_done(SubmissionId id, const TestResult& test) {
  const std::scoped_lock lock{mutex_};
  under_way_[id].push_back(test);
  for (auto [it, end] = listeners_.equal_range(id); it != end; ++it)
    if (it->second.on_test) it->second.on_test(test);
}

void Events::finished(SubmissionId id) {
  const std::scoped_lock lock{mutex_};
  under_way_.erase(id);
  for (const SubmissionId wanted : {id, kEverySubmission})
    for (auto [it, end] = listeners_.equal_range(wanted); it != end; ++it)
      if (it->second.on_finished) it->second.on_finished();
}

}  // namespace judge
