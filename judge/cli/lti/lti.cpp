#include <fmt/core.h>

#include "judge/cli/command.hpp"
#include "judge/lti/registration.hpp"

namespace judge::cli {
namespace {

std::string required_value(const Context& context, const std::string& option) {
  if (auto value = context.arguments.value(option)) return std::move(*value);
  throw InputError{"--" + option + " is missing; --help says what it is"};
}

int64_t number_in_status(const Context& context, const std::string& whose) {
  return context.arguments.id_at(0, whose, "judge lti status");
}

void print_line_items(const Terminal& out, const std::vector<lti::ShownLineItem>& items) {
  if (items.empty()) return;
  std::vector<Spans> rows{headings({"    column", "assignment", "sent", "waiting", "held", "refused", "differs", ""})};
  for (const lti::ShownLineItem& item : items)
    rows.push_back({"    " + item.label,
                    item.assignment,
                    std::to_string(item.sent),
                    std::to_string(item.waiting),
                    std::to_string(item.held),
                    {std::to_string(item.refused), item.refused > 0 ? Style::Bad : Style::Plain},
                    std::to_string(item.differs),
                    {item.trouble, Style::Warning}});
  out.table(rows, "llrrrrrl");
}

void print_site_course(const Terminal& out, const lti::ShownCourse& course) {
  out.line({fmt::format("  course {}: ", course.id),
            {course.title, Style::Bold},
            {fmt::format(" (its id {}, deployment {})", course.context, course.deployment), Style::Dim}});
  if (!course.connected) {
    if (!course.asked_by.empty()) out.line({"    opened by " + course.asked_by});
    out.line({{fmt::format("    not connected; if it is this course, run `judge lti connect {}`", course.id),
               Style::Warning}});
    return;
  }
  out.line({fmt::format("    connected, with {} and {} staff", counted(course.students, "student"), course.staff)});
  for (const std::string& warning : course.warnings) out.line({{"    " + warning, Style::Warning}});
  print_line_items(out, course.line_items);
}

Exit run_lti_status(Context& context) {
  const lti::Status status = context.backend().lti_status();
  if (context.printed_as_json(status)) return Exit::Done;
  if (status.platforms.empty()) context.out.line({"No course site has been let in. `judge lti invite` does that."});
  for (const lti::ShownPlatform& platform : status.platforms) {
    context.out.line({fmt::format("platform {}: ", platform.id),
                      {join(platform.addresses, " "), Style::Bold},
                      {" (issuer " + platform.issuer + ", client id " + platform.client_id + ")", Style::Dim}});
    if (platform.courses.empty()) context.out.line({"  no course yet; a teacher has to open the judge from one"});
    for (const lti::ShownCourse& course : platform.courses) print_site_course(context.out, course);
  }
  return Exit::Done;
}

Exit run_lti_grades(Context& context) {
  const Strings& operands = context.arguments.operands;
  const lti::SiteGrades list = context.backend().site_grades(operands.empty() ? "" : operands.front());
  if (context.printed_as_json(list)) return Exit::Done;
  const auto number = [](std::optional<double> score) { return score ? format_score(*score) : ""; };
  std::vector<Spans> rows{headings({"assignment", "column", "student", "state", "here", "last taken", "why"})};
  for (const lti::SiteGrade& grade : list.grades)
    rows.push_back({grade.assignment,
                    grade.column,
                    name_and_id(grade.user, grade.name),
                    {name_of(grade.state), grade.state == lti::GradeState::Refused ? Style::Bad : Style::Plain},
                    number(grade.score),
                    number(grade.on_site),
                    grade.reason});
  if (list.grades.empty())
    context.out.line({"No grade has a column to go to. `judge lti status` lists the columns."});
  else
    context.out.table(rows, "llllrrl");
  return Exit::Done;
}

Exit run_lti_invite(Context& context) {
  const lti::Invitation invitation = context.backend().invite_platform(
      {.address = context.arguments.operands.front(), .site = required_value(context, "site")});
  if (context.printed_as_json(invitation)) return Exit::Done;
  context.out.line({{invitation.url, Style::Bold}});
  context.err.line(
      {"The administrator of " + invitation.address + " pastes this there. It works once, within a week."});
  return Exit::Done;
}

Exit run_lti_tool(Context& context) {
  const lti::ToolSettings tool = lti::tool_settings(required_value(context, "site"));
  if (context.printed_as_json(tool)) return Exit::Done;
  context.out.table({{"tool, redirection and content selection URL", tool.launch_url},
                     {"login URL", tool.login_url},
                     {"public key set URL", tool.keys_url}},
                    "l");
  context.out.line();
  context.out.line({"The JSON of a developer key in Canvas:"});
  context.out.line({tool.canvas_json});
  return Exit::Done;
}

Exit run_lti_add(Context& context) {
  const lti::Platform platform =
      context.backend().add_platform({.issuer = required_value(context, "issuer"),
                                      .client_id = required_value(context, "client-id"),
                                      .auth_url = required_value(context, "auth-url"),
                                      .token_url = required_value(context, "token-url"),
                                      .keys_url = required_value(context, "keys-url"),
                                      .token_audience = context.arguments.value("token-audience").value_or(""),
                                      .addresses = context.arguments.operands,
                                      .site = required_value(context, "site")});
  if (!context.printed_as_json(platform))
    context.out.line(
        {fmt::format("{} is platform {}. Once a teacher has opened the judge from a course, `judge lti "
                     "status` lists that.",
                     platform.addresses.front(), platform.id)});
  return Exit::Done;
}

Exit run_lti_remove(Context& context) {
  const lti::Platform platform = context.backend().remove_platform(number_in_status(context, "a platform's"));
  if (!context.printed_as_json(platform))
    context.out.line({platform.addresses.front() + " is removed. Its people and their work stay."});
  return Exit::Done;
}

Exit print_course_news(const Context& context, const lti::SiteCourse& course, const std::string& news) {
  if (!context.printed_as_json(course)) context.out.line({course.title + " " + news});
  return Exit::Done;
}

Exit run_lti_connect(Context& context) {
  const int64_t id = number_in_status(context, "a course's");
  return print_course_news(context, context.backend().connect_site_course(id, /*connected=*/true),
                           "is connected. The daemon reads its roster.");
}

Exit run_lti_disconnect(Context& context) {
  const int64_t id = number_in_status(context, "a course's");
  return print_course_news(context, context.backend().connect_site_course(id, /*connected=*/false),
                           "is not connected. Its people and their work stay.");
}

Exit run_lti_sync(Context& context) {
  const int64_t id = number_in_status(context, "a course's");
  return print_course_news(context, context.backend().sync_site_course(id, context.arguments.has("resend")),
                           "is next for the daemon. `judge lti status` shows how that goes.");
}

Option own_address_option() { return {"site", "URL", "the judge's address, as others reach it"}; }

}  // namespace

Commands lti_commands() {
  return {{.name = "lti status",
           .summary = "Show the course sites, their courses, and how many grades have gone back",
           .examples = {"judge lti status"},
           .options = with_server_options({}),
           .run = run_lti_status},
          {.name = "lti grades",
           .operands = "[ASSIGNMENT]",
           .summary = "Show which grades have been sent to course sites, wait, or were refused",
           .examples = {"judge lti grades hw1"},
           .options = with_server_options({}),
           .run = run_lti_grades},
          {.name = "lti invite",
           .operands = "ADDRESS",
           .summary = "Print the URL with which a course site registers itself",
           .details = "ADDRESS is where people open the course site. An earlier URL stops working.",
           .examples = {"judge lti invite https://moodle.example.edu --site https://judge.example.edu"},
           .options = with_server_options({own_address_option()}),
           .run = run_lti_invite},
          {.name = "lti tool",
           .summary = "Print what a course site asks for when the judge is registered by hand",
           .examples = {"judge lti tool --site https://judge.example.edu"},
           .options = {own_address_option()},
           .run = run_lti_tool},
          {.name = "lti add",
           .operands = "ADDRESS...",
           .summary = "Register a course site by hand, or change its registration",
           .details = "The first ADDRESS is where people open it. Add any other that its pages or services use.",
           .examples = {"judge lti add https://lms.example.edu --site https://judge.example.edu --client-id 42 "
                        "--issuer https://lms.example.edu --auth-url https://lms.example.edu/auth "
                        "--token-url https://lms.example.edu/token --keys-url https://lms.example.edu/keys"},
           .options = with_server_options({own_address_option(),
                                           {"issuer", "ID", "its issuer, or platform id"},
                                           {"client-id", "ID", "the one that it gave the judge"},
                                           {"auth-url", "URL", "its authorisation or authentication URL"},
                                           {"token-url", "URL", "its access token URL"},
                                           {"keys-url", "URL", "its public key set URL"},
                                           {"token-audience", "ID", "only if it names one"}}),
           .run = run_lti_add},
          {.name = "lti remove",
           .operands = "PLATFORM",
           .summary = "Remove a course site's registration; people and work stay",
           .examples = {"judge lti remove 1"},
           .options = with_server_options({}),
           .run = run_lti_remove},
          {.name = "lti connect",
           .operands = "COURSE",
           .summary = "Say that a course site's course is this course",
           .details = "Its teachers become staff here, and its students become students.",
           .examples = {"judge lti connect 1"},
           .options = with_server_options({}),
           .run = run_lti_connect},
          {.name = "lti disconnect",
           .operands = "COURSE",
           .summary = "Sign its people out, and send it no more grades",
           .examples = {"judge lti disconnect 1"},
           .options = with_server_options({}),
           .run = run_lti_disconnect},
          {.name = "lti sync",
           .operands = "COURSE",
           .summary = "Have the daemon read its roster now, and retry the grades that failed",
           .examples = {"judge lti sync 1", "judge lti sync 1 --resend"},
           .options = with_server_options({{"resend", "", "also send again what it has accepted"}}),
           .run = run_lti_sync}};
}

}  // namespace judge::cli
