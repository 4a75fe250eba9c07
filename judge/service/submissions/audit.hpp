#pragma once

#include "judge/service/backend.hpp"

namespace judge {

/// Searches for an input that each accepted submission among these fails. What an earlier audit found is kept.
AuditReport audit(Backend& backend, Filter filter, const OnProgress& on_progress);

/// Does nothing unless it is accepted and has been audited.
void add_to_audit(const Submission& submission, AuditReport& report);

/// Of a problem's accepted submissions, on a daemon.
struct AuditProgress {
  size_t accepted = 0, waiting = 0;
  AuditReport report;
  std::set<SubmissionId> covered;  ///< Those that were caught by an input that is a test by now.
};

/// Queues the search, and does not wait for it.
void start_audit(Course& course, const Viewer& viewer, const std::string& problem);
AuditProgress audit_progress(Course& course, const Viewer& viewer, const std::string& problem);

}  // namespace judge
