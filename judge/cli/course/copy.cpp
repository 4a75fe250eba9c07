#include "judge/service/course/copy.hpp"
#include "judge/classroom/deadlines.hpp"
#include "judge/cli/assignments/display.hpp"
#include "judge/cli/command.hpp"
#include "judge/files/new_folder.hpp"

namespace judge::cli {
namespace {

Period shift_from(const Arguments& arguments) {
  constexpr std::chrono::days kLongestShift{3660};
  const std::string text = arguments.value("shift").value_or("");
  const auto shift = text == "0" ? Period{} : parse_period(text.substr(text.starts_with('+') ? 1 : 0));
  if (!shift || shift->length > kLongestShift)
    throw InputError{"--shift says how much later the dates are, up to ten years: like 26w or 364d, or 0 to keep them"};
  return *shift;
}

/// Those that no assignment has may be left out: every course has the bundled ones, and a broken one is only named.
size_t copy_problems(Context& context, const std::vector<Assignment>& assignments, const Path& shelf) {
  fs::create_directories(shelf);
  size_t copied = 0;
  for (const std::string& id : context.backend().problem_ids()) {
    const bool is_set =
        std::ranges::any_of(assignments, [&](const Assignment& a) { return a.part_for(id) != nullptr; });
    if (!is_set && fs::exists(Installation::own().problems() / id)) continue;
    try {
      if (!is_inner_name(id) || has(id, "/")) throw InputError{"that is no name for a folder"};
      context.warn(context.backend().export_problem(id, shelf / id).warnings);
      ++copied;
    } catch (const InputError& error) {
      if (is_set) throw;
      context.warn(prefixed(id + " is left out: ", message_of(error)));
    }
  }
  return copied;
}

Exit run_course_copy(Context& context) {
  const Path folder = context.arguments.operands.front();
  const Period shift = shift_from(context.arguments);
  const Path languages = context.server() ? Path{} : context.existing_course().data / "languages.yaml";
  std::vector<Assignment> assignments;
  AssignmentList shown;
  for (const Assignment& earlier : context.backend().assignments().assignments) {
    const Assignment& next = assignments.emplace_back(shifted(earlier, shift));
    shown.assignments.push_back({next, phase_of(next, deadlines_of(next, {}), now())});
    if (next.deadline() && *next.deadline() < now())
      context.warn("the deadline of " + next.name + " is still in the past; check --shift");
  }

  const NewFolder target{folder};
  fs::permissions(target.draft(), fs::perms::owner_all);
  const size_t problems = copy_problems(context, assignments, target.draft() / "problems");
  if (fs::exists(languages)) fs::copy_file(languages, target.draft() / languages.filename());
  found_course(target.draft(), context.backend().settings(), assignments);
  target.commit();
  fs::permissions(folder, fs::perms::owner_all);

  if (context.printed_as_json(shown)) return Exit::Done;
  if (!assignments.empty()) print_assignments(context.out, shown.assignments);
  context.out.line({"Made a course with " + counted(problems, "problem") + ", " +
                    counted(assignments.size(), "assignment") + " and no people. Use it with --data " +
                    shell_word(folder) + "."});
  return Exit::Done;
}

}  // namespace

Command course_copy_command() {
  return {
      "course copy",
      "DIR",
      "Start next term's course from this one",
      "DIR becomes a data folder with the problems, the assignments and the policy, and with no people and no work.\n"
      "Shifted dates keep their time of day.",
      {"judge course copy ~/courses/spring --shift 26w"},
      with_server_options({{"shift", "TIME", "how much later the dates are, like 26w"}}),
      run_course_copy};
}

}  // namespace judge::cli
