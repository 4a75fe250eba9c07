#pragma once

#include "judge/service/backend.hpp"

namespace judge {

/// Searches for an input that each accepted submission among these fails. What an earlier audit found is kept.
AuditReport audit(Backend& backend, Filter filter, const OnProgress& on_progress);

/// Of those that are accepted and have been audited.
AuditReport audit_report(const std::vector<Submission>& submissions);

}  // namespace judge
