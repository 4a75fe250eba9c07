#include "judge/wire/json.hpp"

#include "judge/wire/api_keys.hpp"
#include "judge/wire/assignment_keys.hpp"
#include "judge/wire/binding.hpp"
#include "judge/wire/cluster_keys.hpp"
#include "judge/wire/contest_keys.hpp"
#include "judge/wire/execution_keys.hpp"
#include "judge/wire/export_keys.hpp"
#include "judge/wire/lti_keys.hpp"
#include "judge/wire/problem_change_keys.hpp"
#include "judge/wire/problem_keys.hpp"
#include "judge/wire/report_keys.hpp"
#include "judge/wire/result_keys.hpp"
#include "judge/wire/review_keys.hpp"
#include "judge/wire/stream_writer.hpp"
#include "judge/wire/submission_keys.hpp"
#include "judge/wire/unknown_keys.hpp"

namespace judge {

template <class T>
std::string to_json(const T& value) {
  if constexpr (std::is_same_v<T, Batch>) {  // As one JSON value, a class's work takes several times its size.
    std::string text;
    const OnText out = [&](std::string_view piece) { text += piece; };
    wire::StreamWriter writer{out};
    writer.write_object(value);
    writer.flush();
    return text;
  } else {
    return wire::serialise(wire::encode(value));
  }
}

void stream_json(const GradedBatch& batch, const SubmissionsOf<GradedBatch>& submissions, const OnText& out) {
  wire::StreamWriter writer{out};
  writer.write_object(batch, submissions);
  writer.flush();
}

void stream_json(const Grades& grades, const SubmissionsOf<Grades>& submissions, const OnText& out) {
  wire::StreamWriter writer{out};
  writer.write_object(grades, submissions);
  writer.flush();
}

void stream_json(const Term& term, const SubmissionsOf<Grades>& submissions, const OnText& out) {
  wire::StreamWriter writer{out, submissions};
  writer.write_object(term);
  writer.flush();
}

template <class T>
T from_json(std::string_view text) {
  T value{};
  wire::decode(wire::parse(text), /*key=*/"", value);
  return value;
}

template <class T>
Messages unknown_keys(std::string_view text) {
  Messages warnings;
  wire::find_unknown_keys<T>(wire::parse(text), warnings);
  return warnings;
}

std::map<std::string, std::string> flat_json(std::string_view text) {
  const boost::json::value value = wire::parse(text);
  if (!value.is_object()) wire::wrong_type(/*key=*/"", "an object");
  std::map<std::string, std::string> fields;
  for (const auto& member : value.get_object()) {
    const boost::json::value& field = member.value();
    if (field.is_structured() || field.is_null()) wire::wrong_type(member.key(), "a string, a number, true or false");
    fields[member.key()] = field.is_string() ? std::string{field.get_string()} : wire::serialise(field);
  }
  return fields;
}

#define JUDGE_AS_JSON(...)                          \
  template std::string to_json(const __VA_ARGS__&); \
  template __VA_ARGS__ from_json(std::string_view)

JUDGE_AS_JSON(std::map<std::string, std::string>);
JUDGE_AS_JSON(std::vector<StoredFile>);
JUDGE_AS_JSON(std::vector<GroupResult>);
JUDGE_AS_JSON(std::vector<Mark>);
JUDGE_AS_JSON(std::vector<TestResult>);
JUDGE_AS_JSON(Strings);
JUDGE_AS_JSON(SimilarPairs);
JUDGE_AS_JSON(DoctorReport);
JUDGE_AS_JSON(Rules);
JUDGE_AS_JSON(TestRules);
JUDGE_AS_JSON(GradedBatch);
JUDGE_AS_JSON(Page);
JUDGE_AS_JSON(ProblemList);
JUDGE_AS_JSON(ProblemSummary);
JUDGE_AS_JSON(Program);
JUDGE_AS_JSON(Revision);
JUDGE_AS_JSON(StoredFolder);
JUDGE_AS_JSON(ExportedProblem);
JUDGE_AS_JSON(PackedProblem);
JUDGE_AS_JSON(ProblemUpload);
JUDGE_AS_JSON(ProblemEdit);
JUDGE_AS_JSON(ProblemState);
JUDGE_AS_JSON(ProblemSource);
JUDGE_AS_JSON(CaughtInput);
JUDGE_AS_JSON(Verifying);
JUDGE_AS_JSON(Submission);

JUDGE_AS_JSON(Batch);
JUDGE_AS_JSON(BatchList);
JUDGE_AS_JSON(BatchProgress);
JUDGE_AS_JSON(Cancellation);
JUDGE_AS_JSON(DoubtList);
JUDGE_AS_JSON(SolveBody);
JUDGE_AS_JSON(Solved);
JUDGE_AS_JSON(FileList);
JUDGE_AS_JSON(ErrorBody);
JUDGE_AS_JSON(Health);
JUDGE_AS_JSON(LanguageList);
JUDGE_AS_JSON(MarkChange);
JUDGE_AS_JSON(Rejudge);
JUDGE_AS_JSON(SubmissionBody);
JUDGE_AS_JSON(TestResult);
JUDGE_AS_JSON(User);
JUDGE_AS_JSON(UserList);
JUDGE_AS_JSON(UserChange);
JUDGE_AS_JSON(RosterPreview);
JUDGE_AS_JSON(LineComment);
JUDGE_AS_JSON(Regrade);
JUDGE_AS_JSON(RegradeList);
JUDGE_AS_JSON(RecordPage);

JUDGE_AS_JSON(Feedback);
JUDGE_AS_JSON(StressReport);
JUDGE_AS_JSON(InferredFormat);
JUDGE_AS_JSON(AuditReport);
JUDGE_AS_JSON(PracticeReport);
JUDGE_AS_JSON(Verification);
JUDGE_AS_JSON(Settings);
JUDGE_AS_JSON(SettingsChange);
JUDGE_AS_JSON(ShownSettings);
JUDGE_AS_JSON(Removal);
JUDGE_AS_JSON(StudentRecord);
JUDGE_AS_JSON(Assignment);
JUDGE_AS_JSON(AssignmentList);
JUDGE_AS_JSON(ShownAssignment);
JUDGE_AS_JSON(Decision);
JUDGE_AS_JSON(Grades);
JUDGE_AS_JSON(GradeExport);
JUDGE_AS_JSON(TermExport);
JUDGE_AS_JSON(Scoreboard);
JUDGE_AS_JSON(ResultLine);
template std::string to_json(const Term&);
JUDGE_AS_JSON(WorkerInfo);
JUDGE_AS_JSON(DaemonInfo);
JUDGE_AS_JSON(JobNotice);
JUDGE_AS_JSON(RemoteTask);
JUDGE_AS_JSON(RemoteOutcome);

JUDGE_AS_JSON(Contest);
JUDGE_AS_JSON(Team);
JUDGE_AS_JSON(std::vector<TeamGroup>);
JUDGE_AS_JSON(std::vector<Organization>);
JUDGE_AS_JSON(ContestImport);
JUDGE_AS_JSON(ShownContest);
JUDGE_AS_JSON(ContestList);
JUDGE_AS_JSON(ContestChange);
JUDGE_AS_JSON(NewTeams);
JUDGE_AS_JSON(TeamChange);
JUDGE_AS_JSON(Clarification);
JUDGE_AS_JSON(NewClarification);
JUDGE_AS_JSON(ClarificationList);
JUDGE_AS_JSON(Standings);

JUDGE_AS_JSON(Execution);
JUDGE_AS_JSON(ExecutionResult);
JUDGE_AS_JSON(std::vector<int64_t>);

JUDGE_AS_JSON(lti::Invitation);
JUDGE_AS_JSON(lti::Member);
JUDGE_AS_JSON(lti::Platform);
JUDGE_AS_JSON(lti::SiteCourse);
JUDGE_AS_JSON(lti::SiteGrades);
JUDGE_AS_JSON(lti::Status);
JUDGE_AS_JSON(lti::ToolSettings);

template Messages unknown_keys<ContestChange>(std::string_view);
template Messages unknown_keys<TeamChange>(std::string_view);
template Messages unknown_keys<Decision>(std::string_view);
template Messages unknown_keys<MarkChange>(std::string_view);
template Messages unknown_keys<ProblemEdit>(std::string_view);
template Messages unknown_keys<ProblemUpload>(std::string_view);
template Messages unknown_keys<SettingsChange>(std::string_view);
template Messages unknown_keys<ShownAssignment>(std::string_view);
template Messages unknown_keys<SubmissionBody>(std::string_view);

}  // namespace judge
