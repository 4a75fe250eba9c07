#include <fmt/core.h>

#include "judge/cli/command.hpp"
#include "judge/files/archive.hpp"
#include "judge/files/new_folder.hpp"
#include "judge/grading/prepare.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/transfer.hpp"
#include "judge/service/problems/problems.hpp"

namespace judge::cli {
namespace {

std::string limits_in_words(const Limits& limits) {
  return (limits.time == Millis{0} ? "time to be inferred" : format_duration(limits.time)) + ", " +
         format_size(limits.memory);
}

std::string limits_in_words(const ProblemSummary& problem) {
  return problem.output_only ? "output-only" : limits_in_words(problem.limits);
}

Exit run_problem_list(Context& context) {
  const ProblemList list = context.backend_by_flag().problems();
  if (context.printed_as_json(list)) return Exit::Done;
  std::vector<Spans> rows{headings({"id", "title", "limits", "tests"})};
  for (const ProblemSummary& problem : list.problems) {
    if (problem.error)
      rows.push_back({problem.id, {"broken", Style::Bad}});
    else
      rows.push_back({problem.id, translated(problem.title), limits_in_words(problem),
                      problem.tests == 0 ? "?" : std::to_string(problem.tests)});
  }
  context.out.table(rows, "lllr");
  for (const ProblemSummary& problem : list.problems)
    if (problem.error) context.err.block(with_remedy(*problem.error));
  return Exit::Done;
}

void print_sample(const Terminal& out, const ProblemSummary::Sample& sample) {
  out.line();
  if (!sample.interaction.empty()) {
    out.line({{"Interaction of " + sample.name, Style::Bold}, " (< is read, > is written)"});
    out.block(sample.interaction, "  ");
    return;
  }
  std::vector<Sample::Text> parts;
  const std::string name = sample.title.empty() ? sample.name : sample.name + " (" + sample.title + ")";
  if (!sample.command.empty()) parts.push_back({.name = "Command of " + name, .text = sample.command});
  if (parts.empty() || !sample.input.empty())
    parts.push_back({.name = parts.empty() ? "Input of " + name : "Input", .text = sample.input});
  parts.push_back({.name = "Output", .text = sample.answer});
  append(parts, extras_of(sample));
  for (const auto& [heading, text] : parts) {
    out.line({{heading, Style::Bold}});
    out.block(text, "  ");
  }
}

Exit run_problem_show(Context& context) {
  const ProblemSummary problem = context.backend_by_flag().problem(context.arguments.operands.front());
  context.warn(problem.error.value_or(""));
  if (context.printed_as_json(problem)) return Exit::Done;

  const Terminal& out = context.out;
  const std::string language =
      context.arguments.value("lang").value_or(environment("LANG").value_or("en").substr(0, 2));
  out.line({{translated(problem.title, language), Style::Bold}, " (" + problem.id + ")"});
  out.line({"Limits: " + limits_in_words(problem),
            problem.other_languages
                ? " for C and C++; " + limits_in_words(*problem.other_languages) + " for other languages"
                : ""});
  if (!problem.languages.empty()) out.line({"Languages: " + join(problem.languages, ", ")});
  out.line({fmt::format("{} points over {}", format_score(problem.max_score), counted(problem.tests, "test"))});
  std::vector<Spans> rows;
  rows.reserve(problem.groups.size());
  for (const ProblemSummary::Part& group : problem.groups)
    rows.push_back({"", group.name, format_score(group.points) + " points", counted(group.tests, "test"),
                    group.scoring == Scoring::All ? "all or nothing" : ""});
  out.table(rows, "llrrl");
  for (const std::string& demand : demands_of(problem)) out.line({demand});
  if (!problem.statement.empty()) out.block("\n" + translated(problem.statement, language));
  if (!problem.statement_pdf.empty()) out.line({"The problem's page on the site has the statement as a PDF."});
  for (const ProblemSummary::Sample& sample : problem.samples) print_sample(out, sample);
  return Exit::Done;
}

ProblemSummary upload_from(Context& context, const Path& path, bool check_answers) {
  Backend& backend = context.backend_by_flag();
  ProblemUpload upload = upload_of(path, context.arguments.has("server") ? kLargestSentUpload : kLargestUpload);
  upload.time = context.arguments.value("time").value_or("");
  upload.memory = context.arguments.value("memory").value_or("");
  upload.replace = context.arguments.has("replace");
  upload.check_answers = check_answers;
  const ProblemState state = backend.upload_problem(std::move(upload));
  context.warn(state.warnings);
  if (state.stale > 0)
    context.err.line({fmt::format("It has {}, which `{}` brings up to date.", counted(state.stale, "stale verdict"),
                                  context.command_line({"rejudge", "--problem", state.id}))});
  return state.problem.value();
}

void print_added(Context& context, const ProblemSummary& problem) {
  if (context.printed_as_json(problem)) return;
  context.out.line({fmt::format("The course now has {}, with {}: {}.", problem.id, counted(problem.tests, "test"),
                                limits_in_words(problem))});
}

Exit run_problem_add(Context& context) {
  std::ignore = context.given_limits();  // For its complaints, which name the flags.
  print_added(context, upload_from(context, context.arguments.operands.front(), /*check_answers=*/false));
  return Exit::Done;
}

void require_source_as_solution(const Materials& materials, const Languages& languages) {
  if (materials.solution && !fs::is_directory(*materials.solution) &&
      !languages.with_all().is_code(*materials.solution))
    throw InputError{"--solution takes a source file, and the name " + materials.solution->string() +
                     " ends like none; `judge doctor` lists the languages"};
}

/// The folder is written here, and the daemon proves that it works by publishing it.
Exit make_problem_for_daemon(Context& context, const Path& folder, const Materials& materials) {
  const Languages& languages = context.backend_by_flag().languages();
  require_source_as_solution(materials, languages);
  scaffold_problem(folder, materials, languages, [&](const Scaffolded& made) {
    context.warn(made.warning);
    print_added(context, upload_from(context, folder, /*check_answers=*/true));
  });
  if (!context.wants_json())
    context.out.block(fmt::format("Its files are also in {}. After an edit there, send them again with\n  {}",
                                  (folder / "").native(),
                                  context.command_line({"problem", "add", folder / "", "--replace"})));
  return Exit::Done;
}

Exit run_problem_new(Context& context) {
  const Arguments& arguments = context.arguments;
  const Path folder = arguments.operands.front();
  const Strings inputs = arguments.values("inputs");
  const Materials materials{.solution = arguments.value("solution"),
                            .inputs = {inputs.begin(), inputs.end()},
                            .title = arguments.value("title").value_or(id_of_problem(folder)),
                            .time = arguments.value("time").value_or(""),
                            .memory = arguments.value("memory").value_or(""),
                            .encoding = context.encoding()};
  if (arguments.has("time") && !parse_duration(materials.time))
    throw InputError{"--time takes a time with its unit, like 1s or 500ms"};
  if (arguments.has("memory") && !parse_size(materials.memory))
    throw InputError{"--memory takes a size with its unit, like 256MB"};
  if (arguments.has("server") || arguments.has("key")) return make_problem_for_daemon(context, folder, materials);
  Course& course = context.course();
  require_source_as_solution(materials, course.languages());
  course.on_warning(context.warner());
  const auto [problem, has_hidden_tests, has_unit_tests] = create_problem(course, Viewer::local(), folder, materials);
  if (context.printed_as_json(problem)) return Exit::Done;
  context.out.block(fmt::format("Made {} with {}. Its settings are in {}; try it with\n  {}", (folder / "").native(),
                                counted(problem.tests, "test"), (folder / "problem.yaml").native(),
                                context.command_line({"submit", folder / "", "FILE"})));
  if (has_unit_tests)
    context.out.line({"Students hand in " + join(problem.solution_files, ", ") +
                      ", and see why each case fails. To hide some, change `samples`."});
  else if (!has_hidden_tests)
    context.out.line(
        {{"Every test is a sample, so printing their answers earns all the points. Add a hidden one, like " +
              (folder / "tests/1.in").string() + ".",
          Style::Warning}});
  return Exit::Done;
}

std::string form_in_words(ExportForm form) {
  switch (form) {
    case ExportForm::Own: return "its author's files";
    case ExportForm::Generated: return "its tests and programs, and a new problem.yaml";
    case ExportForm::Exact: break;
  }
  return "its tests and programs, a new problem.yaml, and rules.json for what that cannot say";
}

Exit run_problem_export(Context& context) {
  const std::string& name = context.arguments.operands.front();
  const Path folder = context.arguments.operands.back();
  const bool is_path = has(name, "/") || name == "." || is_archive(name);
  require_new_or_empty(folder);
  const ExportedProblem exported =
      context.backend_by_flag().export_problem(is_path ? id_of_problem(name) : name, folder);
  context.warn(exported.warnings);
  if (!context.printed_as_json(exported))
    context.out.line(
        {fmt::format("Wrote {} to {}: {}.", exported.problem, (folder / "").native(), form_in_words(exported.form))});
  return Exit::Done;
}

Exit run_problem_solve(Context& context) {
  if (::isatty(STDIN_FILENO)) context.err.line({{"Type the input, and end it with Ctrl-D.", Style::Dim}});
  const std::string input = read_stream(STDIN_FILENO, kMaxTestSize);
  const std::string answer =
      context.backend_by_flag().solve(context.arguments.operands.front(), input, context.encoding());
  if (!context.printed_as_json(std::map<std::string, std::string>{{"answer", answer}})) context.out.data(answer);
  return Exit::Done;
}

}  // namespace

Commands problem_commands() {
  return {
      {.name = "problem list",
       .summary = "List the problems",
       .examples = {"judge problem list --problems ./week3"},
       .options = with_server_flag({}),
       .run = run_problem_list},
      {.name = "problem show",
       .operands = "PROBLEM",
       .summary = "Show a problem's statement, limits and samples",
       .examples = {"judge problem show false-coin --lang zh"},
       .options =
           with_server_flag(with_limit_options({{"lang", "CODE", "the statement's language, such as en or zh"}})),
       .run = run_problem_show},
      {.name = "problem new",
       .operands = "DIR",
       .summary = "Make a problem from a solution and inputs",
       .details =
           "An answer that lies beside its input is taken along: 1.ans, 1.out or 1.a for 1.in, output1.txt\n"
           "for input1.txt, output/1.txt for input/1.txt.\n"
           "Unit tests among the inputs make a problem of those. If DIR itself has unit tests and a solution, it\n"
           "only gets a problem.yaml. Without options, a new DIR gets a small example to edit.\n"
           "With --server, the problem is also added to that daemon's course.",
       .examples = {"judge problem new sorting --solution sort.cpp --inputs tests/ --time 2s",
                    "judge problem new stack --solution stack.cpp --inputs stack_test.cpp"},
       .options = with_server_flag(
           {{"solution", "FILE", "a right solution, which gives the answers; with unit tests it may be a folder"},
            {"inputs", "PATH", "test inputs or unit tests, or folders of them", Option::Takes::Several},
            {"title", "TEXT", "its title (default: the folder's name)"},
            {"time", "TIME", "its time limit (default 1s, or 5s for unit tests)"},
            {"memory", "SIZE", "its memory limit (default 256MB, or 512MB for unit tests)"},
            encoding_option()}),
       .run = run_problem_new},
      {.name = "problem add",
       .operands = "PATH",
       .summary = "Give the course its own copy of a problem",
       .details =
           "PATH is a folder or an archive, in any format, and its name is the id. If the problem does not work, the\n"
           "course stays as it was. A daemon takes no problem that has a plugin of its own.",
       .examples = {"judge problem add ./sorting",
                    "judge problem add sorting.zip --replace --server judge.example.edu"},
       .options = with_server_flag(with_limit_options({{"replace", "", "replace the problem that has this id"}})),
       .run = run_problem_add},
      {.name = "problem export",
       .operands = "PROBLEM DIR",
       .summary = "Get a problem back out of the course",
       .details =
           "DIR must be new or empty. What is written there judges exactly as the course does, and the problem's own\n"
           "folder need not exist any more.",
       .examples = {"judge problem export false-coin my-coin"},
       .options = with_server_flag({}),
       .run = run_problem_export},
      {.name = "problem solve",
       .operands = "PROBLEM",
       .summary = "Print the reference's answer to standard input",
       .examples = {R"(printf 'X0X\n.0.\n.X.\n' | judge problem solve tic-tac-toe)"},
       .options = with_server_flag({encoding_option()}),
       .run = run_problem_solve}};
}

}  // namespace judge::cli
