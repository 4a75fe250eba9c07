#include "judge/web/classes/preview_view.hpp"

#include <set>

#include "judge/classroom/grades/reservations.hpp"
#include "judge/classroom/sequences.hpp"
#include "judge/model/unicode.hpp"
#include "judge/web/classes/class_view.hpp"

namespace judge::web {
namespace {

/// Of each kind. A form may have a thousand fields.
constexpr size_t kMostQuestions = 320;
constexpr size_t kLongestShownPath = 300;

Object answer_option(const std::string& value, const std::string& label, const std::string& answer) {
  return {{"value", value}, {"label", shorten(label, kLongestShownPath)}, {"selected", value == answer}};
}

/// Without the folders that all of them are in.
Strings telling_ends_of(Strings paths) {
  while (true) {
    const size_t slash = paths.front().find('/');
    if (slash == std::string::npos) return paths;
    const std::string folder = paths.front().substr(0, slash + 1);
    if (!std::ranges::all_of(paths, [&](const std::string& path) { return path.starts_with(folder); })) return paths;
    for (std::string& path : paths) path.erase(0, folder.size());
  }
}

Object file_question_view(const FileQuestion& question) {
  using Kind = UnclearFiles::Kind;
  const UnclearFiles& files = question.files.front();
  const bool is_for_many = question.files.size() > 1;
  const Strings& names = files.kind == Kind::Program ? files.paths : files.problems;
  const Strings labels = files.kind == Kind::Program ? telling_ends_of(files.paths) : files.problems;
  List options;
  options.reserve(names.size() + 1);
  for (size_t i = 0; i < names.size(); ++i)
    options.push_back(answer_option(answer_naming(names[i]), labels[i], question.answer));
  options.push_back(
      answer_option(kLeaveOut, files.kind == Kind::Program ? "None: leave them out" : "Leave it out", question.answer));
  return {{"field", std::string{kAnswerField} + question.key},
          {"whose", is_for_many ? counted(question.files.size(), "hand-in") : files.student},
          {"file", shorten(files.name.empty() ? files.paths.front() : files.name, kLongestShownPath)},
          {"asks_problem", files.kind == Kind::Problem},
          {"program_for", files.kind == Kind::Program ? files.problems.front() : ""},
          {"later", question.remembered.empty() ? "" : kDecideLater},
          {"as_before", !question.answer.empty() && question.answer == question.remembered},
          {"unreadable", shorten(files.reason, kKiB)},
          {"options", std::move(options)}};
}

Object hand_in_question_view(const HandInQuestion& question) {
  List options;
  options.reserve(question.paths.size());
  for (const auto& [label, paths] : question.paths)
    options.push_back(answer_option(answer_naming(label), join(paths, ", "), question.answer));
  return {{"field", std::string{kAnswerField} + question.key},
          {"whose", question.whose},
          {"hand_in_for", question.problem},
          {"later", question.remembered.empty() ? "" : kDecideLater},
          {"as_before", !question.answer.empty() && question.answer == question.remembered},
          {"options", std::move(options)}};
}

/// `labels` has everyone who can be chosen, by id.
Object person_question_view(const PersonQuestion& question, const std::map<std::string, std::string>& labels,
                            const std::map<std::string, std::string>& ids_by_answer) {
  constexpr size_t kMostPaths = 3;
  Strings ids = question.doubt.candidates;
  // The lists of other students are the same for every question, so the one who is chosen stands here.
  const auto chosen = ids_by_answer.find(question.answer);
  if (chosen != ids_by_answer.end() && !contains(ids, chosen->second)) ids.push_back(chosen->second);
  List options;
  options.reserve(ids.size() + 1);
  for (const std::string& id : ids)
    options.push_back(answer_option(answer_naming(id), labels.contains(id) ? labels.at(id) : id, question.answer));
  options.push_back(answer_option(kOwnPerson, "Nobody else: a person of their own", question.answer));
  return {{"field", std::string{kAnswerField} + question.key},
          {"who", question.who},
          {"doubt", doubt_text(question.doubt)},
          {"paths", shorten(join_first(kMostPaths, question.paths), kLongestShownPath)},
          {"options", std::move(options)}};
}

Object questions_view(const AnsweredDownload& download) {
  std::set<std::string> with_work;
  for (const Student& student : download.found.students)
    if (student.state != HandIn::Nothing) with_work.insert(student.id);
  std::map<std::string, std::string> labels;
  std::map<std::string, std::string> ids_by_answer;
  List absent;
  List present;
  for (const User& user : download.students) {
    labels[user.id] = name_and_id(user.id, user.name);
    ids_by_answer[answer_naming(user.id)] = user.id;
    List& group = with_work.contains(user.id) ? present : absent;
    group.push_back({{"value", answer_naming(user.id)}, {"label", labels[user.id]}});
  }

  List people;
  for (size_t i = 0; i < std::min(download.people.size(), kMostQuestions); ++i)
    people.push_back(person_question_view(download.people[i], labels, ids_by_answer));
  List files;
  for (size_t i = 0; i < std::min(download.files.size(), kMostQuestions); ++i)
    files.push_back(file_question_view(download.files[i]));
  for (size_t i = 0; i < std::min(download.hand_ins.size(), kMostQuestions); ++i)
    files.push_back(hand_in_question_view(download.hand_ins[i]));
  const size_t all = download.people.size() + download.files.size() + download.hand_ins.size();
  const size_t left_out = all - people.size() - files.size();
  const auto open = static_cast<size_t>(std::ranges::count(download.people, "", &PersonQuestion::answer) +
                                        std::ranges::count(download.files, "", &FileQuestion::answer) +
                                        std::ranges::count(download.hand_ins, "", &HandInQuestion::answer));
  return {{"has_questions", all > 0},
          {"open_questions", open > 0 ? counted(open, "question") : ""},
          {"unasked", left_out > 0 ? counted(left_out, "more question") : ""},
          {"asks_about_people", !people.empty()},
          {"has_absent", !absent.empty()},
          {"has_present", !present.empty()},
          {"absent_students", std::move(absent)},
          {"present_students", std::move(present)},
          {"person_questions", std::move(people)},
          {"file_questions", std::move(files)}};
}

/// A made-up id, such as `Sam Lee (13)`, repeats the name.
std::string id_beside_name(const Student& student) {
  if (student.name.empty() || student.name == student.id) return "";
  if (!student.id.starts_with(student.name + " (")) return student.id;
  return as_in_download(student).substr(student.name.size() + 1);
}

List found_students(const GradedBatch& found) {
  std::map<std::string, List> work;
  for (const Submission& s : found.submissions)
    work[s.user].push_back({{"problem", s.problem}, {"paths", join(s.paths, ", ")}, {"late", s.late}});
  std::set<std::string> in_doubt;
  for (const Doubt& doubt : found.doubts) in_doubt.insert(doubt.user);
  std::vector<Student> students = found.students;
  std::ranges::stable_sort(students, natural_less, [](const Student& s) { return display_name(s.id, s.name); });
  List rows;
  rows.reserve(students.size());
  for (const Student& student : students)
    rows.push_back({{"name", display_name(student.id, student.name)},
                    {"id", id_beside_name(student)},
                    {"work", std::move(work[student.id])},
                    {"absent", student.state == HandIn::Nothing},
                    {"in_doubt", in_doubt.contains(student.id)},
                    {"unclear", student.state == HandIn::Unclear}});
  return rows;
}

}  // namespace

Object preview_view(const AnsweredDownload& download) {
  const GradedBatch& found = download.found;
  Object view = with(intake_view(found), questions_view(download));
  view["doubts"] = false;  // They are among the questions.
  return with(std::move(view), {{"batch", found.name},
                                {"layout", found.layout},
                                {"counts_for", found.assignment.value_or("")},
                                {"amount", counted(found.submissions.size(), "submission")},
                                {"class_size", counted(found.students.size(), "student")},
                                {"any", !found.submissions.empty()},
                                {"students", found_students(found)}});
}

}  // namespace judge::web
