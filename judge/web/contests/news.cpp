#include "judge/web/contests/news.hpp"

#include <fmt/format.h>

#include "judge/http/feeds.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/web/contests/contest_views.hpp"

namespace judge::web {
namespace {

class NewsStream final : public http::Feed {
 public:
  NewsStream(Course& course, contest::View view) : course_{course}, view_{std::move(view)}, unsent_{event_for(view_)} {}

  [[nodiscard]] bool is_broadcast() const override { return true; }

  void start(std::function<void()> wake) override {
    subscription_ = watch_contest(course_, view_, [this, wake](const std::optional<contest::View>& view) {
      const bool is_same = view && view->has_frame_of(view_) && view->is_frozen() == view_.is_frozen() &&
                           view->own_stamp() == view_.own_stamp();
      if (view) view_ = *view;
      if (is_same) return;
      const bool is_over = !view || (!view->contest().is_public && view->audience() == contest::Audience{});
      const std::string event = is_over ? "" : event_for(*view);
      const std::scoped_lock lock{mutex_};
      unsent_ = event;
      is_over_ = is_over;
      wake();
    });
  }

  Piece next(bool) override {
    const std::scoped_lock lock{mutex_};
    return {.bytes = unsent_.empty() ? heartbeat_.if_due() : std::exchange(unsent_, ""), .last = is_over_};
  }

 private:
  static std::string event_for(const contest::View& view) { return fmt::format("data: {}\n\n", view.last_message()); }

  Course& course_;
  contest::View view_;  ///< After the start, only the listener uses it.
  http::Heartbeat heartbeat_;
  std::mutex mutex_;  ///< Guards the next two.
  std::string unsent_;
  bool is_over_ = false;
  Subscription subscription_;
};

}  // namespace

Value news_view(const std::string& contest) { return Object{{"contest_link", contest_link(contest)}}; }

Value news_view(const Viewer& viewer) {
  if (viewer.contests.empty()) return {};
  const auto running =
      std::ranges::find_if(viewer.contests, [](const Participation& own) { return !own.problems.empty(); });
  return news_view(running == viewer.contests.end() ? viewer.contests.front().contest : running->contest);
}

Response news_stream(const PageCall& call, const contest::View& view) {
  return http::server_sent_events(std::make_shared<NewsStream>(call.course, view));
}

}  // namespace judge::web
