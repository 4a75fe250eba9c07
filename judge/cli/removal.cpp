#include "judge/cli/removal.hpp"

#include "judge/cli/classes/display.hpp"
#include "judge/cli/command.hpp"

namespace judge::cli {
namespace {

bool is_confirmed(Context& context, const Removal& preview) {
  const bool can_ask = ::isatty(STDIN_FILENO) && context.err.is_interactive();
  if (preview.moves.empty() || context.arguments.has("yes") || !can_ask) return true;
  context.err.line({"Remove " + preview.name + "? Type yes or no."});
  return lower(trim(context.typed_line())).starts_with('y');
}

}  // namespace

Options removal_options() {
  return with_server_options(
      {{"dry-run", "", "only say whose grades would move"}, {"yes", "", "do not ask, even on a terminal"}});
}

Exit remove_after_preview(Context& context, Removal (Backend::*remove)(const std::string&, bool dry_run),
                          const std::string& way_back) {
  const std::string& name = context.arguments.operands.front();
  Removal removal = (context.backend().*remove)(name, /*dry_run=*/true);
  const Terminal& out = context.wants_json() ? context.err : context.out;
  print_moves(out, removal.moves, "would move");
  if (!context.arguments.has("dry-run") && is_confirmed(context, removal))
    removal = (context.backend().*remove)(name, /*dry_run=*/false);
  const std::string submissions = counted(removal.submissions, "submission");
  out.line({removal.dry_run ? "Nothing was removed. Its " + submissions + " would stay in the course."
                            : "Removed " + removal.name + ", and kept its " + submissions + ". " + way_back});
  context.printed_as_json(removal);
  return Exit::Done;
}

}  // namespace judge::cli
