// A statement, and the form under it that tries or submits a solution.

#include "judge/files/encoding.hpp"
#include "judge/language/gather.hpp"
#include "judge/language/source_text.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/service/submissions/submit.hpp"
#include "judge/web/problems/markdown.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

std::string limits_text(const Limits& limits) {
  return format_duration(limits.time) + ", " + format_size(limits.memory);
}

List language_choices(Course& course, const ProblemSummary& problem, const std::string& chosen) {
  List options;
  for (const Language* language : course.bench.languages().all()) {
    const auto allows = [&](const std::string& word) { return language->answers_to(word); };
    const auto is_namesake = [&](const Object& option) {
      return std::get<std::string>(option.at("label").held) == language->name;
    };
    if ((problem.languages.empty() || std::ranges::any_of(problem.languages, allows)) &&
        std::ranges::none_of(options, is_namesake) && course.has_language(language->id))
      options.push_back({{"value", language->id}, {"label", language->name}, {"selected", language->id == chosen}});
  }
  return options;
}

List translation_links(const Visit& visit, const ProblemSummary& problem) {
  const Fields names{{"en", "English"}, {"zh", "中文"}, {"", "Original"}};
  List links;
  for (const auto& [code, text] : problem.statement) {
    Fields query = visit.request.query;
    query["lang"] = code;
    if (text != translated(problem.statement, language_of(visit)))
      links.push_back(
          {{"label", names.contains(code) ? names.at(code) : code}, {"href", target_of(visit.request.path, query)}});
  }
  return links;
}

Response get_problem_page(Visit& visit) {
  const RevisionPtr revision = open_problem(visit.course, visit.viewer, visit.captured.at(0), Purpose::Read);
  const ProblemSummary problem = describe_problem(visit.course, *revision);
  const Page own =
      list_submissions(visit.course, visit.viewer, {.user = visit.viewer.user, .problem = problem.id, .limit = 5});
  std::string language = own.submissions.empty() ? "cpp" : own.submissions.front().language;
  std::string source;
  if (const auto from = parse_integer(visit.asked("from"))) {
    const Submission earlier = show_submission(visit.course, visit.viewer, *from, {.files = true});
    if (!earlier.files->empty()) source = shown_source(earlier.files->front(), revision->rules.encoding);
    language = earlier.language;
  }
  List samples;
  for (const auto& sample : problem.samples)
    samples.push_back({{"name", sample.name}, {"input", sample.input}, {"answer", sample.answer}});

  const std::string code = language_of(visit);
  const std::string title = translated(problem.title, code);
  return visit.frame.page(
      "problem", title.empty() ? problem.id : title,
      {{"link", target_of({"problems", problem.id})},
       {"assignment", visit.asked("assignment")},
       {"lang", problem.statement.contains(code) ? code : ""},
       {"statement", markdown_to_html(translated(problem.statement, code))},
       {"formulas", fs::exists(Installation::katex())},
       {"translations", translation_links(visit, problem)},
       {"limits", limits_text(problem.limits)},
       {"other_limits", problem.other_languages ? limits_text(*problem.other_languages) : ""},
       {"has_samples", !samples.empty()},
       {"samples", samples},
       {"languages", language_choices(visit.course, problem, language)},
       {"open", may_attempt(visit, problem.id)},
       {"source", source},
       {"history", target_of({"submissions"}, {{"problem", problem.id}, {"user", visit.viewer.user}})},
       {"has_rows", !own.submissions.empty()},
       {"rows", submission_rows(own, visit.zone)}});
}

/// Files that were chosen outweigh the text, and their names tell the language unless the chosen one fits them.
Entry entry_from_form(Visit& visit) {
  visit.daemon.submissions.charge(visit.viewer, now());
  const Language& language = visit.course.bench.languages().at(visit.form.field("language"));
  Entry entry{.problem = visit.captured.at(0),
              .files = std::move(visit.form.files),
              .assignment = visit.form.field("assignment")};
  if (entry.files.empty() && !visit.filled("source"))
    throw InputError{"there is no code yet; paste some, or choose a file"};
  if (entry.files.empty()) entry.files = {{"solution" + language.extensions.front(), visit.form.field("source")}};
  const Languages& languages = visit.course.bench.languages();
  Packed packed = gather_program(
      entry.files, languages,
      {.problem = entry.problem, .encoding = checked_encoding(std::string{trim(visit.form.field("encoding"))})});
  // With no code among them, they go on as they are, to be refused by their names.
  if (!packed.files.empty()) entry.files = std::move(packed.files);
  const auto fits = [&](const File& file) { return language.is_source(file.name); };
  const auto is_cpp = [&](const File& file) { return languages.at("cpp").is_source(file.name); };
  const bool is_part_of_cpp = language.family == "c" && std::ranges::any_of(entry.files, is_cpp);
  if (language.variant && !is_part_of_cpp && std::ranges::any_of(entry.files, fits)) entry.language = language.id;
  return entry;
}

Response post_solution(Visit& visit) {
  Entry entry = entry_from_form(visit);
  return redirect(submission_link(submit(visit.course, visit.viewer, std::move(entry), "", visit.waited())));
}

Object trial_view(const Judgement& outcome, const ProblemSummary& problem) {
  List runs;
  for (const TestResult& test : outcome.tests) {
    const auto sample = std::ranges::find(problem.samples, test.name, &ProblemSummary::Sample::name);
    const bool own = sample == problem.samples.end();
    const Object ran{{"verdict", "OK"}, {"meaning", "It ran to its end"}, {"tone", "wait"}};
    runs.push_back(with(own && test.verdict == Verdict::AC ? ran : verdict_view(test.verdict),
                        {{"name", test.name},
                         {"usage", usage_text(test.time, test.memory_kb)},
                         {"why", test.verdict == Verdict::JE ? "" : test.message},
                         {"expected", own ? "" : sample->answer},
                         {"output", test.output},
                         {"errors", test.errors}}));
  }
  return {{"runs", std::move(runs)},
          {"complaint", outcome.verdict == Verdict::CE ? outcome.message : ""},
          {"failed", outcome.verdict == Verdict::JE}};
}

class TrialFeed final : public http::Feed {
 public:
  TrialFeed(const Visit& visit, ProblemSummary problem, Trials::Ticket ticket)
      : course_{visit.course},
        identify_{visit.identify},
        frame_{visit.frame},
        problem_{std::move(problem)},
        ticket_{std::move(ticket)} {}
  TrialFeed(const TrialFeed&) = delete;
  TrialFeed& operator=(const TrialFeed&) = delete;
  ~TrialFeed() override { course_.dispatcher.trials().withdraw(ticket_.id); }

  void start(std::function<void()> wake) override {
    subscription_ = course_.dispatcher.events().listen(ticket_.id, {.on_finished = std::move(wake)});
  }

  Piece next(bool closing) override try {
    identify_();
    const bool ready = ticket_.outcome.wait_for(Millis{0}) == std::future_status::ready;
    if (!ready && !closing && now() < deadline_) return {};
    const Judgement outcome = ready ? ticket_.outcome.get() : Judgement{.verdict = Verdict::JE};
    return {frame_.page("trial", "Trial", trial_view(outcome, problem_)).body, true};
  } catch (const InputError& error) {
    const Frame bare{frame_.templates};
    return {bare.page("error", "Not signed in", {{"error", error.what()}}).body, true, 401};
  }

 private:
  Course& course_;
  std::function<Viewer()> identify_;
  Frame frame_;
  ProblemSummary problem_;
  Trials::Ticket ticket_;
  Time deadline_ = now() + std::chrono::minutes{2};
  Events::Subscription subscription_;
};

Response post_trial(Visit& visit) {
  ProblemSummary problem =
      describe_problem(visit.course, *open_problem(visit.course, visit.viewer, visit.captured.at(0), Purpose::Attempt));
  const auto input = visit.asked("on") == "input" ? std::optional{visit.form.field("input")} : std::nullopt;
  return {.headers = {{"content-type", "text/html; charset=utf-8"}},
          .feed = std::make_shared<TrialFeed>(visit, std::move(problem),
                                              start_trial(visit.course, visit.viewer, entry_from_form(visit), input))};
}

}  // namespace

PageRoutes problem_pages() {
  return {{"GET", "/problems/{id}", Action::ReadCourse, get_problem_page},
          {"POST", "/problems/{id}", Action::Submit, post_solution},
          {"POST", "/problems/{id}/trial", Action::Submit, post_trial}};
}

}  // namespace judge::web
