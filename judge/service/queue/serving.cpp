#include "judge/service/queue/serving.hpp"

namespace judge {

void begin_serving(Course& course, const Log& log) {
  constexpr size_t kSlotsForPublishing = 2;  // Beside those for jobs, so that a slow reference holds up none.
  course.judgehost.sandbox().set_apart(course.publisher.stop_token(), kSlotsForPublishing);
  course.on_warning(log);
  course.dispatcher.recover();
  course.publisher.watch(log);
}

void use_remote_workers(Course& course, std::function<std::optional<std::string>()> broker_trouble) {
  course.has_remote_workers = true;
  course.broker_trouble = std::move(broker_trouble);
  course.dispatcher.keep_to([&course] { return course.judgehost.installed_languages(); });
}

std::unique_ptr<Workers> start_own_workers(Course& course) {
  if (course.slots == 0) return nullptr;
  return std::make_unique<Workers>(course.judgehost, course.dispatcher);
}

size_t jobs_under_way(Course& course) {
  return course.database.read(store::queue_size).running + course.dispatcher.executions().size().running;
}

}  // namespace judge
