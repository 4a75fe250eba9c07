#pragma once

#include "judge/grading/grade.hpp"
#include "judge/grading/prepare.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {

inline Problem loaded(const Path& folder) {
  return load_problem(
      folder, {shared_judgehost().languages(), built_installation().plugins(), shared_judgehost().cache().folder()});
}

inline std::shared_ptr<const Revision> prepared(const Tree& problem, const Tree& changes = {}) {
  const TempDir folder{problem};
  folder.add(changes);
  return std::make_shared<const Revision>(prepare(shared_judgehost(), loaded(folder.path()), {}));
}

inline Judgement judged(const std::shared_ptr<const Revision>& revision, const Files& files) {
  return grade(shared_judgehost(), {revision, shared_judgehost().languages().of_files(names_in(files)).id, files});
}

}  // namespace judge::test
