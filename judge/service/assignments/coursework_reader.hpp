#pragma once

#include "judge/classroom/grades/coursework.hpp"
#include "judge/store/sqlite.hpp"

namespace judge {

/// Gathers what grades are worked out from. It remembers what it has read, so it is good for one state of the database.
class CourseworkReader {
 public:
  explicit CourseworkReader(store::Connection& db);

  Coursework coursework(const Assignment& assignment, const std::string& user);
  /// The same without its reservations, which change no problem's points.
  Coursework own_work(const Assignment& assignment, const std::string& user);
  /// Everyone's, without their submissions.
  Grades grades(const Assignment& assignment, bool no_lower = false);

  /// Cheap, and false for all but those with work after the assignment's own deadline.
  bool may_spend_slip_days(const Assignment& assignment, const std::string& user);

  [[nodiscard]] const Settings& settings() const { return settings_; }

 private:
  /// Reads the whole class only where a doubt about who is who concerns this user.
  Reservations reservations_of(const std::string& assignment, const std::string& user);
  std::map<std::string, Reservations> reservations_of_class(const std::string& assignment);
  /// Slip days go to the assignments in the order of their deadlines.
  int64_t slip_days_for(const Assignment& assignment, const std::string& user);

  store::Connection& db_;
  Settings settings_;
  std::vector<Assignment> by_deadline_;  ///< Empty unless the course has slip days.
  std::optional<std::vector<Doubt>> doubts_;
  std::map<std::string, std::map<std::string, Reservations>> reservations_;  ///< By assignment and user.
  std::map<std::string, Strings> marking_batches_;
  std::map<std::string, std::map<std::string, Time>> last_hand_ins_;        ///< By user.
  std::map<std::pair<std::string, std::string>, int64_t> slip_days_spent_;  ///< By assignment and user.
};

}  // namespace judge
