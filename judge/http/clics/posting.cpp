// Submitting and asking through the Contest API.
#include "judge/contest/clics.hpp"
#include "judge/contest/rules.hpp"
#include "judge/http/clics/clics.hpp"
#include "judge/http/multipart.hpp"
#include "judge/http/transport/url.hpp"
#include "judge/model/dates.hpp"
#include "judge/service/contests/clarifications.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/service/contests/teams.hpp"
#include "judge/service/submissions/submit.hpp"
#include "judge/wire/binding.hpp"

namespace judge::http {
namespace {
namespace posted {

struct Archive {
  std::string data, mime;
};

struct Submission {
  std::string id, problem, language, team, time;
  std::vector<Archive> archives;
  Files files;  ///< In place of an archive, from a form.
};

struct Clarification {
  std::string id, text, problem, from_team, to_team, reply_to;
};

void describe(auto& bind, Archive& v) {
  bind("data", wire::Base64{v.data});
  bind("mime", v.mime);
}

void describe(auto& bind, Submission& v) {
  bind("id", v.id);
  bind("problem_id", v.problem);
  bind("language_id", v.language);
  bind("team_id", v.team);
  bind("time", v.time);
  bind("files", v.archives);
}

void describe(auto& bind, Clarification& v) {
  bind("id", v.id);
  bind("text", v.text);
  bind("problem_id", v.problem);
  bind("from_team_id", v.from_team);
  bind("to_team_id", v.to_team);
  bind("reply_to_id", v.reply_to);
}

}  // namespace posted

template <class Body>
Body posted_json(const Request& request) {
  Body body;
  wire::decode(wire::parse(request.body), /*key=*/"", body);
  if (!body.id.empty()) throw InputError{"the server gives the `id`; leave it out"};
  return body;
}

/// DOMjudge's client sends a form.
posted::Submission posted_submission(const Request& request) {
  posted::Submission body;
  if (is_multipart(request)) {
    Form form = parse_multipart(request);
    const auto either = [&](const std::string& name) {
      return form.fields.contains(name) ? form.field(name) : form.field(name + "_id");
    };
    body = {.problem = either("problem"),
            .language = either("language"),
            .team = either("team"),
            .time = form.field("time")};
    body.files = std::move(form.files);
  } else {
    body = posted_json<posted::Submission>(request);
    if (body.archives.size() != 1 || !contains(Strings{"", "application/zip"}, body.archives.front().mime))
      throw InputError{"`files` must have one zip archive, in base64 under `data`"};
  }
  if (body.problem.empty() || body.language.empty()) throw InputError{"give a `problem_id` and a `language_id`"};
  if (body.language == "python3") body.language = "python";
  return body;
}

/// Empty for the viewer.
std::string user_who_submits(const Call& call, const contest::View& view, const std::string& team) {
  if (!may(call.viewer, Action::Submit)) {
    const bool is_own_team = !view.audience().team.empty() && (team.empty() || team == view.audience().team);
    if (is_own_team && !view.audience().jury) return "";
    throw InputError{"only a team can submit, and only for itself", Refusal::Forbidden};
  }
  if (team.empty()) throw InputError{"give the `team_id` of the team whose submission this is"};
  const Strings& members = team_meant(view.teams(), team).members;
  if (members.empty()) throw InputError{"that team has no account and no members; give it a password first"};
  return members.front();
}

Response created_response(const contest::View& view, const contest::clics::Object& object) {
  Response response = json_response(object.json, 201);
  response.headers["location"] = target_of({Clics::kPrefix, "contests", view.contest().name, object.type, object.id});
  return response;
}

Response post_clics_submission(Call& call) {
  const contest::View view = view_contest(call.course, call.viewer, call.captured.at(0));
  posted::Submission body = posted_submission(call.request);
  Entry entry{.user = user_who_submits(call, view, body.team),
              .problem = contest::problem_meant(view.contest(), body.problem),
              .language = body.language,
              .files = std::move(body.files),
              .assignment = view.contest().name};
  if (!body.time.empty()) entry.submitted_at = read_exact_time(body.time, "UTC");

  const SubmitOptions options{.idempotency_key = call.request.header("idempotency-key"), .waited = call.waited()};
  SubmissionId id = 0;
  if (body.archives.empty())
    id = submit(call.course, call.viewer, std::move(entry), options);
  else
    id = submit_upload(call.course, call.viewer,
                       {.problem = entry.problem,
                        .assignment = entry.assignment,
                        .language = entry.language,
                        .files = {{.name = "files.zip", .bytes = std::move(body.archives.front().data)}},
                        .user = entry.user,
                        .submitted_at = entry.submitted_at},
                       options);

  const std::optional<ContestRun> run = view_contest(call.course, call.viewer, view.contest().name).own_run(id);
  if (!run) throw InputError{"submission " + std::to_string(id) + " is no longer in the contest", Refusal::Conflict};
  return created_response(view, contest::clics::submission_object(view.contest(), *run, /*with_files=*/true));
}

Response post_clics_clarification(Call& call) {
  const contest::View view = view_contest(call.course, call.viewer, call.captured.at(0));
  const auto body = posted_json<posted::Clarification>(call.request);
  if (!body.from_team.empty() && (view.audience().jury || body.from_team != view.audience().team))
    throw InputError{"only a team can ask, and only for itself", Refusal::Forbidden};
  NewClarification wanted{.text = body.text,
                          .problem = body.problem,
                          .to_team = body.to_team,
                          .to_all = view.audience().jury && body.to_team.empty()};
  if (!body.reply_to.empty()) wanted.reply_to = parse_integer(body.reply_to).value_or(0);
  const Clarification added = add_clarification(call.course, call.viewer, view.contest().name, wanted);
  return created_response(view, contest::clics::clarification_object(view.contest(), added));
}

}  // namespace

Routes clics_posting_routes() {
  return {{"POST", "/contests/{contest}/submissions", Action::Submit, post_clics_submission},
          {"POST", "/contests/{contest}/clarifications", Action::ReadCourse, post_clics_clarification}};
}

}  // namespace judge::http
