// Sentences that tell a teacher which students' grades need a look.
#pragma once

#include "judge/model/grade.hpp"

namespace judge {

/// "a fall in hw: Ann Ash (1002) from 60 to 30". Empty if no grade is below the one that was last published.
std::string falls_text(const Grades& grades);
std::string falls_text(const TermExport& term);
/// "1 grade moved: Ann Ash (1002) from 60 to 30 in hw".
std::string moves_text(const std::vector<GradeMove>& moves);
/// Of the work that counts as in time only because its time is not known. Empty if there is none.
std::string undated_text(const Grades& grades);

}  // namespace judge
