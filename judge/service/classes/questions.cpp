#include "judge/service/classes/questions.hpp"

#include <set>

#include "judge/files/hash.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/people/users.hpp"

namespace judge {
namespace {

std::string question_key(const Strings& about) {
  constexpr size_t kLength = 16;
  return hash_of_parts(about).substr(0, kLength);
}

std::string answer_among(const DownloadAnswers& answers, const std::string& key) {
  return answers.contains(key) ? answers.at(key) : "";
}

/// If the answer names one of them.
std::optional<std::string> named_among(const Strings& names, const std::string& answer) {
  const auto found = std::ranges::find(names, answer, answer_naming);
  return found == names.end() ? std::nullopt : std::optional{*found};
}

/// A name that this many hand-ins have was most likely set by the teacher, and means the same in all of them.
constexpr size_t kFewestAskedTogether = 4;

std::vector<FileQuestion> file_questions_about(const std::vector<UnclearFiles>& unclear) {
  std::map<std::string, std::vector<UnclearFiles>> by_name;
  for (const UnclearFiles& files : unclear)
    if (files.kind == UnclearFiles::Kind::Problem) by_name[files.name].push_back(files);
  std::erase_if(by_name, [](const auto& group) { return group.second.size() < kFewestAskedTogether; });

  std::vector<FileQuestion> questions;
  questions.reserve(unclear.size());
  for (const auto& [name, group] : by_name) questions.push_back({.key = question_key({"name", name}), .files = group});
  for (const UnclearFiles& files : unclear) {
    if (files.kind == UnclearFiles::Kind::Problem && by_name.contains(files.name)) continue;
    Strings about = files.paths;
    if (files.kind == UnclearFiles::Kind::Program) about.push_back(files.problems.front());
    questions.push_back({.key = question_key(about), .files = {files}});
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
Strings add_file_questions(AnsweredDownload& download, const DownloadAnswers& answers) {
  std::set<std::string> asked;
  for (const FileQuestion& question : download.files) asked.insert(question.key);
  Strings mappings;
  for (FileQuestion& question : file_questions_about(download.batch.unclear)) {
    const bool is_new = asked.insert(question.key).second;
    if (!is_new) continue;
    const std::string answer = answer_among(answers, question.key);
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
  for (const Student& student : download.found.students) names[student.id] = student.name;
  std::map<std::string, Strings> paths;
  for (const Submission& submission : download.found.submissions) append(paths[submission.user], submission.paths);
  std::map<std::string, std::string> ids_by_answer;
  for (const User& student : download.students) ids_by_answer[answer_naming(student.id)] = student.id;

  std::vector<SettledMatch> matches;
  for (const Doubt& doubt : download.found.doubts) {
    PersonQuestion question{.key = question_key({"person", doubt.user}),
                            .doubt = doubt,
                            .name = names[doubt.user],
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

  std::map<std::string, HandInQuestion> by_key;
  for (const Submission& work : found.submissions) {
    if (!unclear_names.contains(work.user) || work.paths.empty()) continue;
    const std::set<std::string>& labels = labels_by_path[work.paths.front()];
    if (labels.size() != 1) continue;  // Leaving out a team's work would take it from the others too.
    const std::string key = question_key({"hand-in", work.user, work.problem});
    by_key.try_emplace(key, HandInQuestion{.key = key, .whose = unclear_names.at(work.user), .problem = work.problem});
    append(by_key.at(key).paths[*labels.begin()], work.paths);
  }
  std::vector<HandInQuestion> questions;
  for (auto& [key, question] : by_key)
    if (question.paths.size() > 1) questions.push_back(std::move(question));
  return questions;
}

/// As `add_file_questions`.
Strings add_hand_in_questions(AnsweredDownload& download, const DownloadAnswers& answers) {
  Strings mappings;
  for (HandInQuestion& question : hand_in_questions_about(download.batch, download.found)) {
    if (std::ranges::count(download.hand_ins, question.key, &HandInQuestion::key) > 0) continue;
    const std::string answer = answer_among(answers, question.key);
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
    Strings mappings = add_file_questions(download, answers);
    if (mappings.empty()) {
      preview_with_people_settled(course, viewer, download, answers);
      mappings = add_hand_in_questions(download, answers);
    }
    if (mappings.empty()) return download;
    append(request.mappings, mappings);
  }
}

}  // namespace judge
