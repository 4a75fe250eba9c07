// The Contest API's objects as they are now, and the events that led there. There is one log for the jury, and one for
// everyone else, in which an event may belong to one team.
//
// A token counts only the events that its reader may see, so gaps in it tell nothing. Once something is taken back, be
// it a withdrawn submission or a thaw, the log starts over under another name, lest a new reader find it in the
// history.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "judge/contest/clics.hpp"

namespace judge::contest {

/// Safe to use from any thread.
class EventLog {
 public:
  /// How far one reader has come.
  struct Cursor {
    std::string log;
    size_t next = 0;  ///< Among all events.
    size_t seen = 0;  ///< Among those for the reader.
  };

  struct Lines {
    std::string text;
    bool has_more = false;  ///< At once.
    bool is_over = false;   ///< Nothing more will come, or the log has started over.
  };

  /// Adds the events that lead to this view. Views must come in order, and all be the jury's, or none.
  void advance_to(const View& view);

  /// Those of an endpoint, in the order in which they appeared.
  [[nodiscard]] clics::Objects objects(const std::string& type, const Audience& audience) const;
  [[nodiscard]] std::optional<clics::Object> object(const std::string& type, const std::string& id,
                                                    const Audience& audience) const;

  /// After the event with that token, or at the start without one. Empty if the token is not of this log.
  [[nodiscard]] std::optional<Cursor> cursor_at(const std::optional<std::string>& token,
                                                const Audience& audience) const;
  /// The next events as NDJSON, up to a handy size.
  Lines read(Cursor& cursor, const Audience& audience) const;

 private:
  using Key = std::pair<std::string, std::string>;

  /// Each returns false if something was taken back.
  bool add_changes(const View& view);
  bool add_all(const View& view);
  bool add_runs(const View& view, const std::vector<ContestRun>& before);
  bool add_run(const View& view, const ContestRun& run);
  bool add_clarifications(const View& view, size_t from);
  bool add(const clics::Objects& objects);
  bool add(const clics::Object& object);

  mutable std::mutex mutex_;
  std::string name_;
  std::optional<View> last_;
  std::deque<clics::Object> events_;
  std::map<Key, size_t> latest_;            ///< Places in `events_`.
  std::map<std::string, Strings> ids_;      ///< By type.
  std::optional<std::set<Key>> unclaimed_;  ///< While all is gone through: what has not been met again yet.
  std::set<std::string> hidden_teams_;      ///< All of theirs is their own.
  bool is_final_ = false;
};

}  // namespace judge::contest
