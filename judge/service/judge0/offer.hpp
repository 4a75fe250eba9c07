#pragma once

#include <mutex>

#include "judge/judge0/languages.hpp"
#include "judge/service/course.hpp"

namespace judge::judge0 {

struct OfferedLanguage {
  int64_t id = 0;
  std::string name;
  ExecutionMethod method;
  bool is_hosted_id = false;
};

/// Those of Judge0's languages that this daemon or its workers have. Safe to use from any thread.
class Offer {
 public:
  /// Reads the bundled list, and a judge0.yaml in the data folder. Throws an InputError.
  explicit Offer(Course& course);

  /// By name.
  std::vector<OfferedLanguage> languages();
  /// Throws an InputError, with the remedy, unless it is on offer.
  ExecutionMethod method_of(int64_t id);
  /// Also of one that is no longer on offer.
  std::string name_of(int64_t id);

 private:
  [[nodiscard]] const Dialect* find(int64_t id) const;
  /// Without a version if the language is only on workers elsewhere.
  std::string name_of(const Dialect& dialect);

  Course& course_;
  std::vector<Dialect> dialects_;
  std::mutex mutex_;
  std::map<std::pair<const Dialect*, std::string>, std::string> versions_;  ///< Also by the toolchain's identity.
};

}  // namespace judge::judge0
