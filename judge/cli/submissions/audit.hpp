#pragma once

#include "judge/cli/context.hpp"

namespace judge::cli {

/// `to_save` is the command that would add the inputs to the tests.
void print_audit(const Terminal& out, const AuditReport& report, const std::string& to_save);

}  // namespace judge::cli
