#include "judge/service/classes/questions.hpp"

#include <set>

#include "judge/classroom/downloads/moodle.hpp"
#include "judge/files/hash.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/people/users.hpp"

namespace judge {
namespace {

std::string question_key(const Strings& about) {
  constexpr size_t kLength = 16;
  return hash_of_parts(about).substr(0, kLength);
}

std::string answer_among(const DownloadAnswers& answers, const std::string& key, const std::string& otherwise = "") {
  return answers.contains(key) ? answers.at(key) : otherwise;
}

/// If the answer names one of them.
std::optional<std::string> named_among(const Strings& names, const std::string& answer) {
  const auto found = std::ranges::find(names, answer, answer_naming);
  return found == names.end() ? std::nullopt : std::optional{*found};
}

/// A name that this many hand-ins have was most likely set by the teacher, and means the same in all of them.
constexpr size_t kFewestAskedTogether = 4;

std::string key_of_files(const UnclearFiles& files) {
  Strings about = files.paths;
  if (files.kind == UnclearFiles::Kind::Program) about.push_back(files.problems.front());
  return question_key(about);
}

std::vector<FileQuestion> file_questions_about(const std::vector<UnclearFiles>& unclear,
                                               const DownloadAnswers& remembered) {
  const auto earlier_answer = [&](const UnclearFiles& files) { return answer_among(remembered, key_of_files(files)); };
  const auto group_key = [&](const UnclearFiles& files) { return Strings{"name", files.name, earlier_answer(files)}; };
  std::map<Strings, std::vector<UnclearFiles>> groups;
  for (const UnclearFiles& files : unclear)
    if (files.kind == UnclearFiles::Kind::Problem) groups[group_key(files)].push_back(files);
  std::erase_if(groups, [](const auto& group) { return group.second.size() < kFewestAskedTogether; });

  std::vector<FileQuestion> questions;
  questions.reserve(unclear.size());
  for (const auto& [about, group] : groups)
    questions.push_back({.key = question_key(about), .files = group, .remembered = earlier_answer(group.front())});
  for (const UnclearFiles& files : unclear) {
    if (files.kind == UnclearFiles::Kind::Problem && groups.contains(group_key(files))) continue;
    questions.push_back({.key = key_of_files(files), .files = {files}, .remembered = earlier_answer(files)});
  }
  return questions;
}

std::string whole_path_mapping(const std::string& path, const std::string& target) { return "/" + path + "=" + target; }

/// None if the answer is not among those on offer.
Strings mappings_for_answer(const UnclearFiles& files, const std::string& answer) {
  Strings mappings;
  const auto add = [&](const std::string& path, const std::string& target) {
    mappings.push_back(whole_path_mapping(path, target));
  };
  if (answer == kLeaveOut) {
    for (const std::string& path : files.paths) add(path, "skip");
  } else if (files.kind != UnclearFiles::Kind::Program) {
    if (const auto problem = named_among(files.problems, answer)) add(files.paths.front(), *problem);
  } else if (const auto program = named_among(files.paths, answer)) {
    add(*program, files.problems.front());
    for (const std::string& path : files.paths)
      if (files.exclusive && path != *program) add(path, "skip");
  }
  return mappings;
}

/// Adds the questions that are new in this reading, and returns what their answers come to.
Strings add_file_questions(AnsweredDownload& download, const DownloadAnswers& answers,
                           const DownloadAnswers& remembered) {
  std::set<std::string> asked;
  for (const FileQuestion& question : download.files) asked.insert(question.key);
  Strings mappings;
  for (FileQuestion& question : file_questions_about(download.batch.unclear, remembered)) {
    const bool is_new = asked.insert(question.key).second;
    if (!is_new) continue;
    const std::string answer = answer_among(answers, question.key, question.remembered);
    const size_t before = mappings.size();
    for (const UnclearFiles& files : question.files) append(mappings, mappings_for_answer(files, answer));
    if (mappings.size() > before) question.answer = answer;
    download.files.push_back(std::move(question));
  }
  return mappings;
}

/// The course's students and the roster's, without those in doubt.
std::vector<User> students_to_choose_from(std::vector<User> known, const GradedBatch& found) {
  std::map<std::string, User> by_id;
  for (User& user : known)
    if (user.is_student() && !user.provisional) by_id[user.id] = std::move(user);
  for (const Student& student : found.students) by_id[student.id] = {.id = student.id, .name = student.name};
  for (const Doubt& doubt : found.doubts) by_id.erase(doubt.user);
  std::vector<User> students;
  students.reserve(by_id.size());
  for (auto& [id, user] : by_id) students.push_back(std::move(user));
  std::ranges::stable_sort(students, natural_less, [](const User& user) { return display_name(user.id, user.name); });
  return students;
}

/// Returns what the answers come to.
std::vector<SettledMatch> add_person_questions(AnsweredDownload& download, const DownloadAnswers& answers) {
  std::map<std::string, std::string> names;
  for (const Student& student : download.found.students) names[student.id] = as_in_download(student);
  std::map<std::string, Strings> paths;
  for (const Submission& submission : download.found.submissions) append(paths[submission.user], submission.paths);
  std::map<std::string, std::string> ids_by_answer;
  for (const User& student : download.students) ids_by_answer[answer_naming(student.id)] = student.id;

  std::vector<SettledMatch> matches;
  for (const Doubt& doubt : download.found.doubts) {
    PersonQuestion question{.key = question_key({"person", doubt.user}),
                            .doubt = doubt,
                            .who = names.contains(doubt.user) ? names.at(doubt.user) : doubt.user,
                            .paths = paths[doubt.user]};
    const std::string answer = answer_among(answers, question.key);
    std::optional<std::string> into = named_among(doubt.candidates, answer);
    if (ids_by_answer.contains(answer)) into = ids_by_answer.at(answer);
    if (into || answer == kOwnPerson) {
      question.answer = answer;
      matches.push_back({.user = doubt.user, .into = into});
    }
    download.people.push_back(std::move(question));
  }
  return matches;
}

void preview_with_people_settled(Course& course, const Viewer& viewer, AnsweredDownload& download,
                                 const DownloadAnswers& answers) {
  download.found = preview_batch(course, viewer, download.batch);
  download.people.clear();
  if (download.found.doubts.empty()) return;
  download.students = students_to_choose_from(list_users(course, viewer).users, download.found);
  const std::vector<SettledMatch> matches = add_person_questions(download, answers);
  if (matches.empty()) return;
  append(download.batch.matches, matches);
  download.found = preview_batch(course, viewer, download.batch);
}

std::vector<HandInQuestion> hand_in_questions_about(const Batch& batch, const GradedBatch& found) {
  std::map<std::string, std::set<std::string>> labels_by_path;
  for (const Entry& entry : batch.entries)
    for (const std::string& path : entry.paths) labels_by_path[path].insert(entry.user);
  std::map<std::string, std::string> unclear_names;
  for (const Student& student : found.students)
    if (student.state == HandIn::Unclear) unclear_names[student.id] = name_and_id(student.id, student.name);

  std::map<Strings, HandInQuestion> by_user_and_problem;
  for (const Submission& work : found.submissions) {
    if (!unclear_names.contains(work.user) || work.paths.empty()) continue;
    const std::set<std::string>& labels = labels_by_path[work.paths.front()];
    if (labels.size() != 1) continue;  // Leaving out a team's work would take it from the others too.
    HandInQuestion& question = by_user_and_problem[{work.user, work.problem}];
    question.whose = unclear_names.at(work.user);
    question.problem = work.problem;
    append(question.paths[*labels.begin()], work.paths);
  }
  std::vector<HandInQuestion> questions;
  for (auto& [whose, question] : by_user_and_problem) {
    if (question.paths.size() < 2) continue;
    Strings about{"hand-in", question.problem};  // Not the user, whom a later roster may give another id.
    for (const auto& [label, paths] : question.paths) append(about, paths);
    question.key = question_key(about);
    questions.push_back(std::move(question));
  }
  return questions;
}

/// As `add_file_questions`.
Strings add_hand_in_questions(AnsweredDownload& download, const DownloadAnswers& answers,
                              const DownloadAnswers& remembered) {
  Strings mappings;
  for (HandInQuestion& question : hand_in_questions_about(download.batch, download.found)) {
    if (std::ranges::count(download.hand_ins, question.key, &HandInQuestion::key) > 0) continue;
    question.remembered = answer_among(remembered, question.key);
    const std::string answer = answer_among(answers, question.key, question.remembered);
    const auto is_chosen = [&](const auto& hand_in) { return answer_naming(hand_in.first) == answer; };
    if (std::ranges::any_of(question.paths, is_chosen)) question.answer = answer;
    for (const auto& hand_in : question.paths) {
      if (question.answer.empty() || is_chosen(hand_in)) continue;
      for (const std::string& path : hand_in.second) mappings.push_back(whole_path_mapping(path, "skip"));
    }
    download.hand_ins.push_back(std::move(question));
  }
  return mappings;
}

}  // namespace

/// A hash survives any form, whatever characters the name has.
std::string answer_naming(const std::string& name) { return question_key({"answer", name}); }

AnsweredDownload read_with_answers(Course& course, const Viewer& viewer, const File& archive, IntakeRequest request,
                                   const DownloadAnswers& answers) {
  AnsweredDownload download;
  // Each further reading uses up an answer. One may tell the problems, and the next the programs among those files.
  while (true) {
    download.batch = read_uploaded_download(course, viewer, archive, request);
    const DownloadAnswers remembered = remembered_answers(course, viewer, download.batch);
    Strings mappings = add_file_questions(download, answers, remembered);
    if (mappings.empty()) {
      preview_with_people_settled(course, viewer, download, answers);
      mappings = add_hand_in_questions(download, answers, remembered);
    }
    if (mappings.empty()) return download;
    append(request.mappings, mappings);
  }
}

DownloadAnswers answers_about_files(const AnsweredDownload& download) {
  DownloadAnswers answers;
  for (const FileQuestion& question : download.files)
    for (const UnclearFiles& files : question.files) answers[key_of_files(files)] = question.answer;
  for (const HandInQuestion& question : download.hand_ins) answers[question.key] = question.answer;
  return answers;
}

std::string as_in_download(const Student& student) {
  const std::string label = student.name + " (" + participant_number(student) + ")";
  return student.id.starts_with(label) ? label : name_and_id(student.id, student.name);
}

}  // namespace judge
