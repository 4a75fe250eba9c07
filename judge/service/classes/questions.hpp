// What is unclear in a download, as questions that staff answer by choosing. An answer becomes the mappings or the
// settled match that they could also have stated outright.
#pragma once

#include <map>

#include "judge/service/classes/intake.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// By the key of their question. One that its question does not offer counts as none.
using DownloadAnswers = std::map<std::string, std::string>;

/// The answer to any question about files that leaves them out.
inline constexpr const char* kLeaveOut = "leave-out";
/// The answer that a student in doubt is nobody else.
inline constexpr const char* kOwnPerson = "own";
/// Leaves a question open although the batch remembers an answer to it.
inline constexpr const char* kDecideLater = "later";
/// The answer that names a problem, a user, a file or a label. It is never one of those above.
std::string answer_naming(const std::string& name);

struct FileQuestion {
  std::string key;  ///< The same in every reading of the download.
  /// One hand-in's, or those of many that have a file of one name whose problem is unclear.
  std::vector<UnclearFiles> files;
  std::string answer;
  std::string remembered;  ///< From an earlier grading. It is the answer unless another is given.
};

/// One user has work for one problem under several labels, and nothing says which is the newer.
struct HandInQuestion {
  std::string key;
  std::string whose, problem;
  std::map<std::string, Strings> paths;  ///< By the label, which an answer names.
  std::string answer, remembered;
};

struct PersonQuestion {
  std::string key;
  Doubt doubt;
  std::string who;  ///< As the download has them.
  Strings paths;    ///< Of their work.
  std::string answer;
};

struct AnsweredDownload {
  Batch batch;        ///< To be queued.
  GradedBatch found;  ///< Its preview.
  std::vector<FileQuestion> files;
  std::vector<PersonQuestion> people;
  std::vector<HandInQuestion> hand_ins;
  std::vector<User> students;  ///< Who someone in doubt may be, besides their candidates.
};

/// Reads an uploaded archive as the answers say. Questions stay once they are answered, so that an answer can be
/// changed, and an answer can raise another question. Stores nothing.
AnsweredDownload read_with_answers(Course& course, const Viewer& viewer, const File& archive, IntakeRequest request,
                                   const DownloadAnswers& answers);

/// For the batch to remember. Who is who is kept with the users.
DownloadAnswers answers_about_files(const AnsweredDownload& download);

/// Their name and id, without the count that sets a Moodle participant's id apart from an earlier download's.
std::string as_in_download(const Student& student);

}  // namespace judge
