// An autograder expects to be in /autograder, where nothing can be put without namespaces. So it runs in a scratch
// folder, whose path takes the place of /autograder and /tmp in its text files.

#include "judge/grading/tasks/gradescope.hpp"

#include <boost/json/serialize.hpp>
#include <boost/regex.hpp>

#include "judge/files/encoding.hpp"
#include "judge/files/hash.hpp"
#include "judge/language/shell.hpp"
#include "judge/language/step.hpp"
#include "judge/language/tokens.hpp"
#include "judge/model/errors.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

constexpr const char* kHelperFolder = ".judge/";

std::string for_scratch_folder(const File& file, const Path& root) {
  static const boost::regex kRoot{R"((?<![\w.~/}$)-])/autograder(?![\w.-]))"};
  static const boost::regex kTemporary{R"((?<![\w.~/}$)-])/tmp(?![\w.-]))"};
  if (is_binary(file.bytes)) return file.bytes;
  const bool is_script = file.bytes.starts_with("#!") || file.name.ends_with(".sh");
  std::string text = is_script ? replace_all(file.bytes, "\r\n", "\n") : file.bytes;
  const bool is_data = is_among(extension_of(file.name), ".in .out .ans .txt .csv");
  if (!is_data && has(text, "/tmp")) text = boost::regex_replace(text, kTemporary, "/autograder/tmp");
  if (!has(text, "/autograder")) return text;
  return boost::regex_replace(text, kRoot, root.native(), boost::regex_constants::format_literal);
}

/// Judging knows neither who handed it in nor when: the course takes off what lateness costs.
std::string submission_metadata(const AutograderRules& rules, double points) {
  const boost::json::object assignment{{"id", 1},
                                       {"course_id", 1},
                                       {"title", rules.title},
                                       {"total_points", format_score(points)},
                                       {"group_submission", false},
                                       {"group_size", nullptr},
                                       {"release_date", "2000-01-01T00:00:00.000000+00:00"},
                                       {"due_date", "2000-01-15T00:00:00.000000+00:00"},
                                       {"late_due_date", nullptr}};
  const boost::json::object user{
      {"id", 1}, {"name", "Student"}, {"email", "student@example.invalid"}, {"sid", "1"}, {"assignment", assignment}};
  return boost::json::serialize(boost::json::object{{"id", 1},
                                                    {"created_at", "2000-01-14T00:00:00.000000+00:00"},
                                                    {"submission_method", "upload"},
                                                    {"assignment", assignment},
                                                    {"users", boost::json::array{boost::json::value(user)}},
                                                    {"previous_submissions", boost::json::array{}}});
}

}  // namespace

Gradescope::Gradescope(const Attempted& attempted)
    : attempted_{attempted}, own_{solution_beside(attempted, /*teachers=*/{})} {
  Judgehost& judgehost = attempted.judgehost;
  const Rules& rules = attempted.revision.rules;
  const Path helpers = judgehost.installation().drivers() / "gradescope";
  for (const Path& file : files_below(helpers))
    if (file.extension() == ".py")
      helpers_.push_back(
          {.name = file.lexically_relative(helpers), .content = judgehost.cache().put(read_file(file, kMiB))});
  layout_ = layout_of_folder(attempted, own_, /*teachers=*/{});
  conditions_ =
      hash_of_parts({"gradescope", judgehost.toolchain(kShellLanguage)->identity, to_json(helpers_),
                     to_json(attempted.revision.files_for(FileRole::Autograder)), to_json(store_files(judgehost, own_)),
                     to_json(Rules{.limits = rules.limits, .task = {.autograder = rules.task.autograder}})});
}

sandbox::Folder Gradescope::autograder_folder() const {
  Judgehost& judgehost = attempted_.judgehost;
  const Rules& rules = attempted_.revision.rules;
  sandbox::Folder folder = judgehost.sandbox().folder();
  FileTree taken;
  const auto add = [&](const std::string& name, const std::string& bytes) {
    if (taken.add({.name = name})) write_all(folder.create_writable(name), bytes);
  };
  Strings places{"source"};
  append(places, rules.task.autograder.clones);
  for (const File& file : read_stored(judgehost, attempted_.revision.files_for(FileRole::Autograder))) {
    const std::string bytes = for_scratch_folder(file, folder.path());
    if (file.name == "run_autograder") add(file.name, bytes);
    for (const std::string& place : places) add(place + "/" + file.name, bytes);
  }
  for (const File& file : read_stored(judgehost, helpers_))
    add(kHelperFolder + file.name, for_scratch_folder(file, folder.path()));
  add("submission_metadata.json", submission_metadata(rules.task.autograder, rules.scoring.members.front().points));
  for (const File& file : own_) add("submission/" + file.name, file.bytes);
  for (const char* name : {"submission", "results", "tmp"}) {
    fs::create_directory(folder.path() / name);
    fs::permissions(folder.path() / name, fs::perms::all);
  }
  return folder;
}

double Gradescope::max_score() const {
  const Rules& rules = attempted_.revision.rules;
  const bool goes_by_results = !rules.task.autograder.knows_points && results_ && results_->max_score > 0;
  return goes_by_results ? results_->max_score : rules.scoring.members.front().points;
}

Run Gradescope::run(const Test& /*test*/, RunMode /*mode*/) const {
  constexpr Bytes kLargestResults = 8 * kMiB;
  Judgehost& judgehost = attempted_.judgehost;
  const Rules& rules = attempted_.revision.rules;
  const sandbox::Folder folder = autograder_folder();
  const auto in_its_terms = [&](const std::string& text) {
    return in_guests_terms(replace_all(text, folder.path().native(), "/autograder"), folder.path());
  };
  sandbox::Request request = shell_request(judgehost, "./run_autograder 2>&1", folder.path(), rules.limits);
  append(request.environment,
         {"PYTHONPATH=" + (folder.path() / kHelperFolder).string(), "ASSIGNMENT_TITLE=" + rules.task.autograder.title});
  const RunPlan plan = plan_run(judgehost, request, RunMode::Plain, attempted_.stop);

  Run run{.result = {.kind = TestKind::Case}};
  run.report = judgehost.sandbox().run(plan.request, sandbox::Input{}, run.output, plan.turn);
  printed_ = both_ends(in_its_terms(read_all(run.output.file(), kMiB)), 4 * kKiB);
  note_usage(plan, run);
  run.load_may_have_decided = false;
  run.result.points = 0;
  // As on Gradescope, its exit code does not matter.
  if (note_failure(plan, /*out_of_memory=*/{}, run, run.report.exit_code)) return run;
  try {
    const std::optional<Fd> file = open_left_file(folder.path() / "results/results.json");
    if (!file) throw InputError{"it wrote no results.json"};
    results_ = read_autograder_results(in_its_terms(read_all(*file, kLargestResults)));
  } catch (const InputError& error) {
    run.result.verdict = Verdict::RE;
    run.result.message =
        std::string{"the autograder failed on this submission: "} + error.what() +
        ". Check that it compiles, and the names of its files; staff can see what the autograder printed";
    return run;
  }

  constexpr double kMostExtraCredit = 2;
  constexpr double kLeastDifference = 1e-6;
  run.result.points = std::min(results_->score, kMostExtraCredit * max_score());
  run.result.verdict = results_->score >= max_score() - kLeastDifference ? Verdict::AC : Verdict::WA;
  return run;
}

void Gradescope::itemise(Judgement& judgement) const {
  const Rules& rules = attempted_.revision.rules;
  judgement.max_score += max_score() - rules.scoring.members.front().points;
  std::vector<TestResult> tests;
  TestResult whole = judgement.tests.front();
  whole.key.clear();  // Its parts are not kept with it, so it cannot be reused.
  whole.points.reset();
  whole.sample = true;
  if (results_)
    tests = results_->tests;
  else
    tests.push_back(whole);
  tests.insert(tests.end(), judgement.tests.begin() + 1, judgement.tests.end());
  if (!trim(printed_).empty())
    tests.push_back({.name = "The autograder printed",
                     .sample = true,
                     .message = printed_,
                     .kind = TestKind::Case,
                     .visibility = results_ ? results_->printed : Visibility::Never});
  judgement.tests = std::move(tests);
  // The first failure may be one that students must not know of.
  if (results_ && whole.verdict != Verdict::AC) judgement.message = meaning_of(*whole.verdict);
}

}  // namespace judge
