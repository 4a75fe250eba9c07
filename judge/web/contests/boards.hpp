// Scoreboards that keep themselves up to date. Each row is made into HTML once, when it changes, and all who watch get
// the same message with the changed rows. Ranks are not in those, since one verdict moves hundreds; the page's script
// counts them.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "judge/contest/view.hpp"
#include "judge/web/page_call.hpp"

namespace judge::web {

/// A scoreboard as it was at one moment.
class Board {
 public:
  /// Null `before` makes the first.
  Board(const Templates& templates, contest::View view, const Board* before);

  [[nodiscard]] const contest::View& view() const { return view_; }
  /// Changes only with what is shown, so it tells nothing of what is frozen.
  [[nodiscard]] std::string version() const;
  /// The table's contents. With a group, the other rows are hidden, and take no rank.
  [[nodiscard]] std::string html(const std::string& group) const;
  /// A server-sent event that brings a page from that version to this.
  [[nodiscard]] std::shared_ptr<const std::string> update_from(const std::string& version) const;

 private:
  struct Row {
    std::shared_ptr<const std::string> html;
    int64_t changed_in = 0;
  };

  contest::View view_;
  std::string series_;  ///< Changes with the set of teams.
  int64_t number_ = 0;
  std::string head_;
  std::vector<Row> rows_;  ///< In the order of the standings.

  mutable std::mutex mutex_;
  mutable std::map<int64_t, std::shared_ptr<const std::string>> updates_;
};

/// Safe to use from any thread.
class Boards {
 public:
  explicit Boards(const Templates& templates) : templates_{templates} {}

  /// The jury's if the view is theirs, and otherwise the public's.
  std::shared_ptr<const Board> board_for(Course& course, const contest::View& view);
  /// Server-sent events for a page that has that version.
  Response stream(const PageCall& call, const contest::View& view, const std::string& version);

 private:
  class Channel;
  class Stream;

  std::shared_ptr<Channel> channel_for(Course& course, const contest::View& view);

  const Templates& templates_;
  std::mutex mutex_;
  std::map<std::pair<std::string, bool>, std::shared_ptr<Channel>> channels_;
};

/// The rows that site-board-rows.html makes, each on one line.
Strings rendered_rows(const Templates& templates, const List& rows);
std::string with_rank(std::string row, int64_t rank);

}  // namespace judge::web
