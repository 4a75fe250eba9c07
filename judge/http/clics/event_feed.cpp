#include "judge/http/clics/event_feed.hpp"

#include "judge/service/contests/reading.hpp"

namespace judge::http {
namespace {

class ContestEventFeed final : public Feed {
 public:
  ContestEventFeed(const Call& call, contest::View view, contest::EventLog::Cursor cursor, bool follows)
      : course_{call.course},
        identify_{call.identify},
        view_{std::move(view)},
        cursor_{std::move(cursor)},
        follows_{follows} {}

  void start(std::function<void()> wake) override {
    wake_ = wake;
    subscription_ = watch_contest(course_, view_, [wake](const auto&) { wake(); });
  }

  Piece next(bool) override try {
    const contest::View view = view_contest(course_, identify_(), view_.contest().name);
    if (view.audience() != view_.audience()) return {.last = true};
    view_ = view;
    contest::EventLog::Lines lines = event_log_for(course_, view)->read(cursor_, view.audience());
    if (lines.has_more) wake_();
    if (lines.text.empty() && Clock::now() - last_sent_ > std::chrono::seconds{30}) lines.text = "\n";
    if (!lines.text.empty()) last_sent_ = Clock::now();
    return {.bytes = std::move(lines.text), .last = lines.is_over || (!follows_ && !lines.has_more)};
  } catch (const InputError&) {
    return {.last = true};  // The client asks again, and is told why not.
  }

 private:
  using Clock = std::chrono::steady_clock;

  Course& course_;
  std::function<Viewer()> identify_;
  contest::View view_;
  contest::EventLog::Cursor cursor_;
  bool follows_;
  Clock::time_point last_sent_ = Clock::now();
  std::function<void()> wake_;
  Subscription subscription_;
};

}  // namespace

Response event_feed(Call& call, const contest::View& view) {
  Fields& query = call.request.query;
  const auto token = query["since_token"].empty() ? std::nullopt : std::optional{query["since_token"]};
  const auto cursor = event_log_for(call.course, view)->cursor_at(token, view.audience());
  if (!cursor) throw InputError{"that `since_token` is unknown, or from before the feed started over; ask without it"};
  const bool follows = !query.contains("stream") || take_switch(query, "stream");
  return {.headers = {{"content-type", "application/x-ndjson"}, {"x-accel-buffering", "no"}},
          .feed = std::make_shared<ContestEventFeed>(call, view, *cursor, follows),
          .streamed = true};
}

}  // namespace judge::http
