#include "judge/web/contests/boards.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "judge/files/hash.hpp"
#include "judge/http/feeds.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/web/contests/contest_views.hpp"
#include "judge/wire/binding.hpp"

namespace judge::web {
namespace {

bool looks_the_same(const Standings::Row& a, const Standings::Row& b) {
  return a.cells == b.cells && a.penalty == b.penalty;
}

std::string without_indentation(const std::string& html) {
  std::string line;
  for (const std::string& part : lines_of(html)) line += trim(part);
  return line;
}

}  // namespace

Strings rendered_rows(const Templates& templates, const List& rows) {
  const std::string all = without_indentation(templates.render("site-board-rows", {{"rows", rows}}));
  return lines_of(replace_all(all, "</tr>", "</tr>\n"));
}

std::string with_rank(std::string row, int64_t rank) {
  constexpr std::string_view kRankCell = R"(<td class="rank">)";
  return row.insert(row.find(kRankCell) + kRankCell.size(), std::to_string(rank));
}

Board::Board(const Templates& templates, contest::View view, const Board* before)
    : view_{std::move(view)}, head_{without_indentation(templates.render("site-board-head", board_head_view(view_)))} {
  const std::vector<Standings::Row>& rows = view_.standings().rows;
  std::unordered_map<std::string_view, size_t> place_before;
  if (before)
    for (const Standings::Row& row : before->view_.standings().rows)
      place_before.emplace(row.team, place_before.size());
  const auto was_there = [&](const Standings::Row& row) { return place_before.contains(row.team); };
  if (place_before.size() != rows.size() || !std::ranges::all_of(rows, was_there)) before = nullptr;
  series_ = before ? before->series_ : random_hex(4);
  const int64_t next = before ? before->number_ + 1 : 1;

  rows_.resize(rows.size());
  std::vector<const Standings::Row*> stale;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (before) {
      const size_t place = place_before.at(rows[i].team);
      rows_[i] = before->rows_[place];
      if (view_.has_frame_of(before->view_) && looks_the_same(rows[i], before->view_.standings().rows[place])) continue;
    }
    stale.push_back(&rows[i]);
  }
  number_ = before && head_ == before->head_ ? before->number_ : next;
  if (stale.empty()) return;
  Strings fresh = rendered_rows(templates, board_rows(view_, stale));
  for (size_t i = 0; i < stale.size(); ++i) {
    Row& row = rows_[static_cast<size_t>(stale[i] - rows.data())];
    if (row.html && *row.html == fresh.at(i)) continue;
    row = {.html = std::make_shared<const std::string>(std::move(fresh.at(i))), .changed_in = next};
    number_ = next;
  }
}

std::string Board::version() const { return fmt::format("{}-{}", series_, number_); }

std::string Board::html(const std::string& group) const {
  std::map<std::string, int64_t> ranks_in_group;
  if (!group.empty())
    for (const Standings::Row& row : read_standings(view_, {.group = group}).rows) ranks_in_group[row.team] = row.rank;
  std::string text = head_ + "<tbody>";
  for (size_t i = 0; i < rows_.size(); ++i) {
    const Standings::Row& row = view_.standings().rows[i];
    if (group.empty() || ranks_in_group.contains(row.team))
      text += with_rank(*rows_[i].html, group.empty() ? row.rank : ranks_in_group.at(row.team));
    else
      text += replace_all(*rows_[i].html, "<tr ", "<tr hidden ");
  }
  return text + "</tbody>";
}

std::shared_ptr<const std::string> Board::update_from(const std::string& version) const {
  constexpr size_t kMostKept = 8;  // Clients choose the version, and this runs on the thread that serves all.
  const Strings parts = split(version, '-');
  int64_t since = parts.size() == 2 && parts[0] == series_ ? parse_integer(parts[1]).value_or(0) : 0;
  const std::scoped_lock lock{mutex_};
  if (since < 0 || since > number_ || (updates_.size() >= kMostKept && !updates_.contains(since))) since = 0;
  std::shared_ptr<const std::string>& update = updates_[since];
  if (update) return update;

  boost::json::array rows;
  for (size_t i = 0; i < rows_.size(); ++i)
    if (rows_[i].changed_in > since) rows.push_back(boost::json::object{{"place", i}, {"html", *rows_[i].html}});
  const boost::json::object message{{"whole", since == 0}, {"head", head_}, {"rows", std::move(rows)}};
  update = std::make_shared<const std::string>(
      fmt::format("id: {}\ndata: {}\n\n", this->version(), wire::serialise(message)));
  return update;
}

class Boards::Channel {
 public:
  Channel(Course& course, const Templates& templates, const contest::View& view)
      : course_{course}, templates_{templates}, view_{view} {
    subscription_ = watch_contest(course, view, [this](const auto&) { announce(); });
  }

  /// Brings the board up to date. Null if the contest is gone.
  std::shared_ptr<const Board> advance() {
    const std::scoped_lock making{making_};
    std::shared_ptr<const Board> board = last();
    const std::optional<contest::View> view = newest_view(course_, view_);
    if (!view)
      board.reset();
    else if (!board || !board->view().is_same_as(*view))
      board = std::make_shared<const Board>(templates_, *view, board.get());
    const std::scoped_lock lock{mutex_};
    return board_ = board;
  }

  /// Never waits for one to be made.
  std::shared_ptr<const Board> last() {
    const std::scoped_lock lock{mutex_};
    return board_;
  }

  Listeners<> streams;

 private:
  void announce() {
    if (streams.empty()) return;
    const std::shared_ptr<const Board> board = advance();
    const std::string version = board ? board->version() : "";
    if (std::exchange(announced_, version) != version) streams.call();
  }

  Course& course_;
  const Templates& templates_;
  contest::View view_;  ///< Only for its contest and its audience.
  std::mutex making_, mutex_;
  std::shared_ptr<const Board> board_;
  std::string announced_;
  Subscription subscription_;
};

class Boards::Stream final : public http::Feed {
 public:
  /// `is_allowed` is null where anyone may watch, for as long as that holds.
  Stream(std::shared_ptr<Channel> channel, std::string version, std::function<bool()> is_allowed)
      : channel_{std::move(channel)},
        version_{std::move(version)},
        is_allowed_{std::move(is_allowed)},
        subscription_{channel_->streams.add([] {})} {
    channel_->advance();  // From here on the channel follows the contest, even before this has started.
  }

  [[nodiscard]] bool is_broadcast() const override { return !is_allowed_; }
  void start(std::function<void()> wake) override { subscription_ = channel_->streams.add(std::move(wake)); }

  Piece next(bool) override {
    const std::shared_ptr<const Board> board = channel_->last();
    if (!board || (!is_allowed_ && !board->view().contest().is_public)) return {.last = true};
    if (board->version() == version_) return {.bytes = heartbeat_.if_due()};
    if (is_allowed_ && !is_allowed_()) return {.last = true};
    return {.shared = board->update_from(std::exchange(version_, board->version()))};
  }

 private:
  std::shared_ptr<Channel> channel_;
  std::string version_;
  std::function<bool()> is_allowed_;
  http::Heartbeat heartbeat_;
  Subscription subscription_;
};

std::shared_ptr<Boards::Channel> Boards::channel_for(Course& course, const contest::View& view) {
  const std::scoped_lock lock{mutex_};
  std::shared_ptr<Channel>& channel = channels_[{view.contest().name, view.audience().jury}];
  if (!channel) channel = std::make_shared<Channel>(course, templates_, view.for_all_alike());
  return channel;
}

std::shared_ptr<const Board> Boards::board_for(Course& course, const contest::View& view) {
  if (auto board = channel_for(course, view)->advance()) return board;
  throw InputError{view.contest().name + " has just been removed", Refusal::NotFound};
}

Response Boards::stream(const PageCall& call, const contest::View& view, const std::string& version) {
  std::function<bool()> is_allowed;
  if (view.audience().jury || !view.contest().is_public)
    is_allowed = [&course = call.course, identify = call.identify, name = view.contest().name,
                  needs_jury = view.audience().jury] {
      try {
        return view_contest(course, identify(), name).audience().jury || !needs_jury;
      } catch (const InputError&) {
        return false;
      }
    };
  return http::server_sent_events(
      std::make_shared<Stream>(channel_for(call.course, view), version, std::move(is_allowed)));
}

}  // namespace judge::web
