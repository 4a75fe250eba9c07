// What has been published of an assignment's grades.
#pragma once

#include <set>

#include "judge/model/grade.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

struct Published {
  Time at;                                              ///< Of the last export.
  std::map<std::string, std::optional<double>> totals;  ///< Each student's last total that was not blank.
  std::set<std::string> left_blank;                     ///< Students whose total was blank in their last export.
};

void add_export(Connection& db, const std::string& assignment, const GradeExport& made, const std::string& by,
                Time moment);
std::optional<Published> published(Connection& db, const std::string& assignment);
bool has_export(Connection& db, const std::string& assignment);

/// Of a submission's marks, the highest stays.
void add_published_mark(Connection& db, const std::string& assignment, const PublishedMark& mark);
std::vector<PublishedMark> published_marks(Connection& db, const std::string& assignment, const std::string& user);

// A user's total over these assignments, in this order, as a share of the maximum.
std::optional<double> published_share(Connection& db, const Strings& assignments, const std::string& user);
void publish_share(Connection& db, const Strings& assignments, const std::string& user, double share);

}  // namespace judge::store
