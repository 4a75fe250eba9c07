// What teachers write and download, and what course sites send.

#include "judge/classroom/assignments/assignment_file.hpp"
#include "judge/classroom/downloads/intake.hpp"
#include "judge/classroom/people/matching.hpp"
#include "judge/classroom/sheets/gradebook.hpp"
#include "judge/contest/package.hpp"
#include "judge/contest/rules.hpp"
#include "judge/lti/jose.hpp"
#include "judge/lti/launch.hpp"
#include "judge/model/unicode.hpp"
#include "judge/problem/problem.hpp"
#include "judge/problem/statement/latex.hpp"
#include "judge/web/problems/markdown.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

void read_sheet(const std::string& input) {
  const ClassList list = read_class_list(input, "list.csv", "");
  for (const ClassList::Row& row : list.rows)
    for (const CsvRow::Cell& cell : row.cells.cells)
      ensure(cell.start <= cell.end && cell.end <= list.text.size(), "a cell lies in its file");
  Sheet sheet{.max_score = 10};
  for (const User& user : enrol(roster_of(list), {}).users) sheet.rows.push_back({.user = user, .total = 5});
  if (list.is_worksheet || list.points_possible)
    std::ignore = Gradebook{input, "list.csv", list.is_worksheet ? std::nullopt : std::optional{"hw"}}.fill(sheet);
}

void read_assignment_file(const std::string& input) {
  check_assignment(read_assignment(Yaml::parse_typed(clean_text(input), "hw.yaml"), "Europe/Berlin"));
}

void read_problem_folder(const std::string& input) {
  const Path folder = folder_with(input);
  const Problem problem = load_problem(folder, {bundled_languages(), folder / ".plugins", folder / ".cache"});
  if (problem.examples) problem.examples();
}

void read_contest_folder(const std::string& input) {
  contest::check(contest::read_package(folder_with(input), "UTC").contents);
}

void read_download(const std::string& input) {
  read_class(folder_with(input), {.languages = bundled_languages(), .problems = {"sum", "max"}, .zone = "UTC"});
}

void read_statement(const std::string& input) {
  const LatexSurroundings nothing_else{.read = [](const std::string&) { return std::nullopt; },
                                       .picture_called = [](const std::string& name) { return name; }};
  ensure(is_utf8(latex_to_markdown(valid_utf8(input), nothing_else).markdown), "LaTeX becomes text");
  ensure(!has(lower(web::markdown_to_html(valid_utf8(input))), "<script"), "a statement cannot hold a script");
}

void read_launch_payload(const std::string& input) {
  const lti::Platform platform{.issuer = "i", .client_id = "c", .addresses = {"https://lms.invalid"}};
  const lti::Launch launch = lti::read_launch(input, platform, /*nonce=*/"n", Time{});
  ensure(printable(launch.member.name) == launch.member.name, "a member's name is printable");
  if (launch.choice) ensure(lower(launch.choice->return_url).starts_with("https://lms.invalid"), "a choice goes home");
}

void read_token(const std::string& input) {
  static const std::string kKey = lti::new_key();
  lti::key_id_of(input);
  ensure(!lti::verified_payload(input, kKey), "no signature can be guessed");
}

}  // namespace

Targets document_targets() {
  return {
      {"sheets",
       read_sheet,
       {"Class of 2027\r\n\r\nid;name;email\r\n1001;\"Ash, Ann\";ann@example.edu\r\n1002;Bo Berg;\r\n",
        "Student,ID,SIS User ID,SIS Login ID,Section,hw (12)\n Points Possible,,,,,10\n\"Ash, Ann\",7,1001,ann,A,EX\n",
        "\xEF\xBB\xBFIdentifier,\"Full name\",\"Email address\",Status,Group,Grade,\"Maximum Grade\"\n"
        "\"Participant 5\",\"Ann Ash\",ann@example.edu,\"Submitted - 2 days late\",One,,\"10,00\"\n"}},
      {"assignments",
       read_assignment_file,
       {"name: hw\nproblems: {sum: 5, max: 2.5}\nopens: 2027-01-01\ndue: 2027-01-15 23:59 Europe/Berlin\n"
        "late_penalty: 10% per day\ngrace: 15min\nattempts: 3\ncount: latest\nweight: 2\n",
        "name: &n exam\ntitle: *n\nexam: true\nproblems:\n  - sum\nopens: 2027-02-01 09:00\ncloses: 2027-02-01 "
        "11:00\n"}},
      {"problems",
       read_problem_folder,
       {"problem.yaml\ftitle: Sum\nlimits: {time: 1s, memory: 64MB}\ngroups: [{name: all, points: 5, tests: ['*']}]\n"
        "\ftests/1.in\f1 2\n\ftests/1.ans\f3\n",
        "problem.yaml\fname: Sum\ntype: scoring\nlimits: {time_limit: 1}\nvalidator_flags: float_tolerance 1e-6\n"
        "\fdata/secret/a/1.in\f1\n\fdata/secret/a/1.ans\f1\n\fdata/secret/a/testdata.yaml\faccept_score: 5\nrange: 0 "
        "5\n"
        "grader_flags: min\n\fsubmissions/accepted/a.c\fint main;\fsubmissions/submissions.yaml\f'accepted/*': {score: "
        "5}",
        "problem.yaml\ftitle: Sum\n\ftestdata/config.yaml\ftime: 1s\nmemory: 64m\nsubtasks: [{score: 5, type: min, id: "
        "1, "
        "cases: [{input: 1.in, output: 1.out}]}]\n\ftestdata/1.in\f1\ftestdata/1.out\f1",
        "problem.xml\f<problem><judging><testset name='tests'><time-limit>1000</time-limit><memory-limit>67108864"
        "</memory-limit><input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a"
        "</answer-path-pattern><tests><test sample='true' group='1' points='5'/></tests><groups><group name='1' "
        "points-policy='each-test'/></groups></testset></judging></problem>\ftests/01\f1\ftests/01.a\f1"}},
      {"contests",
       read_contest_folder,
       {"contest.yaml\fid: c\nstart_time: 2027-03-06T10:00:00+01\nduration: 5:00:00\npenalty_time: 20\n"
        "\fproblems.yaml\f- {id: a, label: A, rgb: '#fff', time_limit: 2}\n"
        "\fteams.json\f[{\"id\": \"1\", \"name\": \"A\", \"group_ids\": [\"g\"]}]"
        "\faccounts.yaml\f- {username: t, password: p, type: team, team_id: 1}\n",
        "contest.yaml\fstart-time: 2027-03-06 10:00\nduration: 2h\nproblemset: [{short-name: a, letter: A}]\n"
        "\fteams.tsv\fteams\t1\n1\t2\t3\tA\tUniversity\tU\tUSA\n\faccounts.tsv\fteam\tA\tteam-001\tp\n"}},
      {"downloads",
       read_download,
       {"ann/sum.py\fprint(1)\fbo/src/max.c\fint main() {}\f",
        "Ann_51_assignsubmission_file/sum.c\fx\fBo_52_assignsubmission_onlinetext/onlinetext.html\f<pre>print(1)</pre>",
        "ashann_LATE_7_99_sum-1.py\fprint(1)\fbergbo_8_98_max.c\fint main() {}",
        "hw_ann_attempt_2027-01-15-23-59-00_sum.c\fx\fhw_ann_attempt_2027-01-15-23-59-00.txt\fName: Ann (ann)",
        "7-99 - Ann Ash - Jan 15, 2027 1159 PM/sum.c\fint main() {}\findex.html\f",
        ("submission_1/sum.c\fint main() {}\fsubmission_metadata.yml\fsubmission_1:\n  :submitters:\n  - :name: Ann\n"
         "    :sid: '1001'\n  :created_at: 2027-01-15 23:59:00.000000000 -08:00\n")}},
      {"launches",
       read_launch_payload,
       {R"({"iss": "i", "aud": ["c"], "iat": 0, "exp": 9, "nonce": "n", "sub": "1", "name": "Ann",
"https://purl.imsglobal.org/spec/lti/claim/version": "1.3.0", "https://purl.imsglobal.org/spec/lti/claim/deployment_id": 1,
"https://purl.imsglobal.org/spec/lti/claim/context": {"id": "2"},
"https://purl.imsglobal.org/spec/lti/claim/message_type": "LtiDeepLinkingRequest",
"https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings":
{"accept_types": ["ltiResourceLink"], "deep_link_return_url": "https://lms.invalid/a?b"}})"}},
      {"tokens", read_token, {"eyJhbGciOiJSUzI1NiIsImtpZCI6ImEifQ.e30.AAAA"}},
      {"statements",
       read_statement,
       {"# Sum\n$a + b$ and $$\\sum_i x$$, `$5`\n\n| a |\n|---|\n| [x](javascript:1) <b> |\n```\n$\n```\n",
        R"(\def\a#1{\textbf{#1}}\section{A}\a{$x$} % b
\begin{tabular}{ll}\verb|&| & \"o \\ \end{tabular}\begin{itemize}\item[a] \includegraphics[width=2cm]{c}\end{itemize})"}}};
}

}  // namespace judge::fuzz
