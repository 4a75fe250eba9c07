// Giving grades out. The course remembers what it has published, so that it can tell when a grade falls.
#pragma once

#include "judge/service/backend.hpp"

namespace judge {

/// The grades of one assignment, or the totals, that are below what was last published.
struct Falls {
  std::string assignment;    ///< Empty for the totals.
  std::string text;          ///< "a fall in hw: Ann Ash (1002) from 60 to 30".
  bool can_be_kept = false;  ///< Judging has lowered some of them, and not a decision or an edit by staff.
};

/// What publishing the term would lower. Records nothing.
std::vector<Falls> falls_in(Backend& backend, const Term& term);

/// Records the grades as published. `no_lower` is what the term was read with.
void publish_grades(Backend& backend, const Term& term, bool no_lower);

}  // namespace judge
