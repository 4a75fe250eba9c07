#pragma once
// Judge0's multi-file programs, which bring their own scripts. Both run in one folder, since a build may remember it.

#include "judge/language/step.hpp"
#include "judge/model/execution.hpp"

namespace judge::judge0 {

/// Judge0's newer versions also take `run` as `run.sh`.
std::string script_called(const std::string& name, const Files& files);

/// Lets a shell's request use every language that is installed.
void equip_for_project(Judgehost& judgehost, const sandbox::Folder& folder, sandbox::Request& request);

/// Holds a virtual machine that the project may start to `heap`, and adds room for the machine itself.
void make_room_for_java(const Path& folder, Bytes heap, sandbox::Request& request);

/// Runs its `compile` script, if it has one. Throws if the host, and not the script, made it fail.
StepResult build_project(Judgehost& judgehost, const Execution& execution, const Files& files,
                         const sandbox::Folder& folder, const std::stop_token& stop);

}  // namespace judge::judge0
