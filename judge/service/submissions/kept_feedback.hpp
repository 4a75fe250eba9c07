// Which feedback outlives a rejudge.
#pragma once

#include "judge/model/revision.hpp"
#include "judge/store/queue.hpp"

namespace judge {

/// Whether its counterexample would give one away, as when it has been made a test since.
bool shows_hidden_test(store::Connection& db, const Feedback& feedback, const Revision& revision);

/// Which feedback is made anew after a rejudge.
enum class Renewal : uint8_t {
  Awaited,  ///< Only what someone is waiting for.
  All,      ///< As in a daemon: also that on any failure, and an audit that has become outdated.
};

/// Adds the submission's new judgement. Its feedback stays if the judgement fails in the same way, and all that the
/// feedback was made from is the same. Only JE may lack its `revision`.
void add_judgement_with_feedback(store::Connection& db, SubmissionId id, const Judgement& judgement,
                                 const Revision* revision, Renewal renewal);

/// Whether the submission has feedback that judging it under this revision would drop, even with the same results.
bool has_outdated_feedback(store::Connection& db, SubmissionId id, const Revision& revision);

}  // namespace judge
