#pragma once

#include "judge/lti/calls.hpp"
#include "judge/lti/claims.hpp"

namespace judge::lti {

struct ScoreMessage {
  std::string subject;
  Score score;
  std::optional<Time> handed_in;  ///< When the work that counts came, if that is known.
  std::string comment;
};

/// One platform's rosters and gradebooks, for one thread. It keeps its access tokens. All of it throws a Failure.
class Services {
 public:
  /// `key` is the course's own.
  Services(Send send, Platform platform, std::string key)
      : send_{std::move(send)}, platform_{std::move(platform)}, key_{std::move(key)} {}

  [[nodiscard]] const Platform& platform() const { return platform_; }

  // These give all of their pages, or nothing.
  std::vector<Member> members(const SiteCourse& course);
  /// The assignment is empty for one that deep linking did not make.
  std::vector<LineItem> line_items(const SiteCourse& course);

  /// What a teacher has written beside a member's grade; empty if nothing.
  std::string comment_on(const LineItem& item, const std::string& subject);
  void post_score(const LineItem& item, const ScoreMessage& message);

 private:
  struct AccessToken {
    std::string text;
    std::chrono::steady_clock::time_point good_until;
  };

  AccessToken new_token(const std::string& scope);
  Answer call_with_token(const std::string& scope, const std::string& do_what, Call request);
  void read_pages(const std::string& scope, const std::string& do_what, Call request,
                  const std::function<bool(const Claims&)>& take_page);
  std::vector<Member> members_at(const std::string& url, const SiteCourse& course);

  Send send_;
  Platform platform_;
  std::string key_;
  std::map<std::string, AccessToken> tokens_;  ///< One for each scope, since Canvas refuses all if one is withheld.
};

}  // namespace judge::lti
