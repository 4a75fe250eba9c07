// From a problem's folder to a revision, with all of its files in the cache. Generated inputs and expected answers are
// computed once and found again by content. A fault of the problem is an InputError.
#pragma once

#include <stop_token>

#include "judge/language/judgehost.hpp"
#include "judge/problem/problem.hpp"

namespace judge {

/// `on_warning` hears all that the problem's author should know.
Revision prepare(Judgehost& judgehost, const Problem& problem, const std::stop_token& stop,
                 const Revision* previous = nullptr, const OnWarning& on_warning = {});

/// Only the problem's own programs. A reference plugin takes every role that it can and that nothing else has.
std::map<ProgramKind, Program> prepare_programs(Judgehost& judgehost, const Problem& problem,
                                                const std::stop_token& stop);

/// The language that the rules prefer to this one of its family, if that is installed; else the same.
std::string preferred_language(Judgehost& judgehost, const Rules& rules, const std::string& id);

/// Changes with all that could change a verdict or a score, and not with the statement.
Hash grading_hash(const Revision& revision);

}  // namespace judge
