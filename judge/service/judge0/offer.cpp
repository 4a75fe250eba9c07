#include "judge/service/judge0/offer.hpp"

#include <fmt/core.h>

#include "judge/store/workers.hpp"

namespace judge::judge0 {
namespace {

std::vector<Path> files_of_dialects(const Course& course) {
  std::vector<Path> files{course.installation().judge0_languages()};
  if (const Path own = course.data / "judge0.yaml"; fs::exists(own)) files.push_back(own);
  return files;
}

void require_runner_for(Course& course, const std::string& language) {
  const auto is_on_worker = [&](store::Connection& db) { return store::some_worker_executes(db, language); };
  if (course.has_remote_workers && course.database.read(is_on_worker)) return;
  if (course.slots == 0) throw InputError{"no worker runs " + language + "; install it on one, or upgrade that"};
  course.judgehost.toolchain(language);
}

bool has_runner_for(Course& course, const std::string& language) try {
  require_runner_for(course, language);
  return true;
} catch (const InputError&) {
  return false;
}

}  // namespace

Offer::Offer(Course& course)
    : course_{course}, dialects_{read_dialects(files_of_dialects(course), course.languages())} {}

const Dialect* Offer::find(int64_t id) const {
  const auto found = std::ranges::find_if(dialects_, [&](const Dialect& dialect) { return dialect.has_id(id); });
  return found == dialects_.end() ? nullptr : &*found;
}

std::vector<OfferedLanguage> Offer::languages() {
  std::vector<OfferedLanguage> offered;
  for (const Dialect& dialect : dialects_) {
    if (!has_runner_for(course_, dialect.method.language)) continue;
    const std::string name = name_of(dialect);
    for (const int64_t id : dialect.ids) offered.push_back({id, name, dialect.method});
    for (const int64_t id : dialect.hosted_ids) offered.push_back({id, name, dialect.method, /*is_hosted_id=*/true});
  }
  std::ranges::sort(offered, {},
                    [](const OfferedLanguage& language) { return std::pair{lower(language.name), language.id}; });
  return offered;
}

ExecutionMethod Offer::method_of(int64_t id) {
  const Dialect* dialect = find(id);
  if (!dialect) throw InputError{fmt::format("language with id {} doesn't exist", id)};
  try {
    require_runner_for(course_, dialect->method.language);
  } catch (const InputError& error) {
    throw InputError{fmt::format("language with id {} doesn't exist here: {}", id, error.what())};
  }
  return dialect->method;
}

std::string Offer::name_of(int64_t id) {
  const Dialect* dialect = find(id);
  return dialect ? name_of(*dialect) : "";
}

std::string Offer::name_of(const Dialect& dialect) try {
  if (course_.slots == 0) return dialect.name_with("");
  const std::pair key{&dialect, course_.judgehost.toolchain(dialect.method.language)->identity};
  std::unique_lock lock{mutex_};
  if (versions_.contains(key)) return dialect.name_with(versions_.at(key));
  lock.unlock();
  // With the publisher's token it has a slot apart, and waits for no job.
  const std::string version = version_of(course_.judgehost, dialect, course_.publisher.stop_token());
  lock.lock();
  versions_[key] = version;
  return dialect.name_with(version);
} catch (const std::exception&) {
  return dialect.name_with("");  // Whatever is wrong with the language shows when it is used.
}

}  // namespace judge::judge0
