#include <fmt/core.h>

#include "judge/http/judge0/judge0_api.hpp"
#include "judge/judge0/limits.hpp"
#include "judge/judge0/reply.hpp"
#include "judge/judge0/request.hpp"
#include "judge/wire/binding.hpp"

namespace judge::http {
namespace {

constexpr const char* kNoSuchExecution = "there is no such submission: it has expired, or is another key's";
constexpr const char* kSomeAreNotText =
    "some attributes for one or more submissions cannot be converted to UTF-8, use base64_encoded=true query parameter";

judge0::Shape shape_asked_in(const Judge0Call& call) {
  return {call.parameter("fields"), call.is_true("base64_encoded")};
}

boost::json::object shown_execution(judge0::Desk& desk, const StoredExecution& stored, const judge0::Shape& shape) {
  return judge0::reply_with(stored, shape, [&](int64_t id) { return desk.offer().name_of(id); });
}

judge0::Requested requested_in(const Judge0Call& call, const boost::json::object& fields) {
  return judge0::read_request(fields, {.base64 = call.is_true("base64_encoded"),
                                       .method_of = [&](int64_t id) { return call.desk.offer().method_of(id); },
                                       .callback_hosts = call.desk.callback_hosts()});
}

void require_batch_size(size_t size) {
  if (size == 0) throw InputError{"there should be at least one submission in a batch"};
  if (size > judge0::kLargestBatch)
    throw InputError{
        fmt::format("number of submissions in a batch should be less than or equal to {}", judge0::kLargestBatch)};
}

/// The submission once it has finished. If the server stops first, it is given as it stands, to be asked for again.
class ExecutionFeed final : public Feed {
 public:
  ExecutionFeed(const Judge0Call& call, judge0::Ticket ticket, judge0::Shape shape)
      : desk_{call.desk}, viewer_{call.viewer}, ticket_{std::move(ticket)}, shape_{std::move(shape)} {}

  void start(std::function<void()> wake) override { subscription_ = desk_.when_finished(ticket_.id, std::move(wake)); }

  Piece next(bool closing) override try {
    std::optional<StoredExecution> stored = read(/*whole=*/false);
    if (stored && !stored->finished_at && !closing) return {};
    if (shape_.needs_request()) stored = read(/*whole=*/true);
    if (!stored) return {.bytes = judge0_error(404, kNoSuchExecution).body, .last = true, .status = 404};
    boost::json::object reply = shown_execution(desk_, *stored, shape_);
    if (!stored->finished_at) reply["token"] = ticket_.token;
    return {.bytes = judge0_response(reply).body, .last = true};
  } catch (const judge0::NotText& error) {
    return {.bytes = judge0_response(boost::json::object{{"error", error.what()}, {"token", ticket_.token}}).body,
            .last = true};
  }

 private:
  std::optional<StoredExecution> read(bool whole) {
    return std::move(desk_.find(viewer_, {ticket_.token}, whole).front());
  }

  judge0::Desk& desk_;
  Viewer viewer_;
  judge0::Ticket ticket_;
  judge0::Shape shape_;
  Subscription subscription_;
};

Response create_execution(Judge0Call& call) {
  judge0::Shape shape = shape_asked_in(call);
  judge0::Requested requested = requested_in(call, call.parameters);
  if (!requested.complaints.empty()) return judge0_response(wire::encode(requested.complaints), 422);
  std::vector<Execution> one;
  one.push_back(std::move(requested.execution));
  const judge0::Ticket ticket = call.desk.add(call.viewer, one).front();
  Response response = judge0_response(boost::json::object{{"token", ticket.token}}, 201);
  if (call.is_true("wait")) {
    response.body.clear();
    response.feed = std::make_shared<ExecutionFeed>(call, ticket, std::move(shape));
  }
  return response;
}

Response create_batch_of_executions(Judge0Call& call) {
  const boost::json::array* items = call.parameters["submissions"].if_array();
  require_batch_size(items ? items->size() : 0);
  const boost::json::object nothing;
  std::vector<Execution> valid;
  boost::json::array replies;
  for (const boost::json::value& item : *items) {
    judge0::Requested requested = requested_in(call, item.is_object() ? item.get_object() : nothing);
    replies.push_back(wire::encode(requested.complaints));
    if (requested.complaints.empty()) valid.push_back(std::move(requested.execution));
  }
  if (valid.empty()) return judge0_response(replies, 422);
  const std::vector<judge0::Ticket> tickets = call.desk.add(call.viewer, valid);
  auto ticket = tickets.begin();
  for (boost::json::value& reply : replies)
    if (reply.get_object().empty()) reply.get_object()["token"] = (ticket++)->token;
  return judge0_response(replies, 201);
}

Response show_execution(Judge0Call& call) {
  const judge0::Shape shape = shape_asked_in(call);
  const auto found = call.desk.find(call.viewer, call.captured, shape.needs_request());
  if (!found.front()) throw InputError{kNoSuchExecution, Refusal::NotFound};
  return judge0_response(shown_execution(call.desk, *found.front(), shape));
}

Response show_batch_of_executions(Judge0Call& call) try {
  const judge0::Shape shape = shape_asked_in(call);
  const std::string header = call.request.header("tokens");
  Strings tokens = split(trim(header.empty() ? call.parameter("tokens") : header), ',');
  while (!tokens.empty() && tokens.back().empty()) tokens.pop_back();
  require_batch_size(tokens.size());
  boost::json::array replies;
  for (const auto& stored : call.desk.find(call.viewer, tokens, shape.needs_request()))
    replies.push_back(stored ? boost::json::value(shown_execution(call.desk, *stored, shape)) : nullptr);
  return judge0_response(boost::json::object{{"submissions", std::move(replies)}});
} catch (const judge0::NotText&) {
  throw InputError{kSomeAreNotText};
}

int64_t page_parameter(const Judge0Call& call, const std::string& name, int64_t usual, int64_t least, int64_t most) {
  const std::string given = call.parameter(name);
  const int64_t number = given.empty() ? usual : parse_integer(given).value_or(0);
  if (number < least) throw InputError{fmt::format("invalid {}: {}", name, number)};
  if (number > most) throw InputError{fmt::format("invalid {}: {}; the most is {}", name, number, most)};
  return number;
}

Response list_own_executions(Judge0Call& call) try {
  const judge0::Shape shape = shape_asked_in(call);
  const int64_t number = page_parameter(call, "page", 1, 1, 1'000'000'000);
  const int64_t size = page_parameter(call, "per_page", 20, 0, 1000);
  const judge0::Page page = call.desk.list(call.viewer, (number - 1) * size, size, shape.needs_request());
  const int64_t pages = size == 0 ? 1 : std::max<int64_t>((page.total + size - 1) / size, 1);
  boost::json::array replies;
  for (const StoredExecution& stored : page.executions) replies.push_back(shown_execution(call.desk, stored, shape));
  const boost::json::object meta{{"current_page", number},
                                 {"next_page", number < pages ? boost::json::value(number + 1) : nullptr},
                                 {"prev_page", number > 1 ? boost::json::value(number - 1) : nullptr},
                                 {"total_pages", pages},
                                 {"total_count", page.total}};
  return judge0_response(boost::json::object{{"submissions", std::move(replies)}, {"meta", meta}});
} catch (const judge0::NotText&) {
  throw InputError{kSomeAreNotText};
}

Response delete_execution(Judge0Call& call) {
  const judge0::Shape shape{call.parameter("fields"), /*in_base64=*/true};
  const std::optional<StoredExecution> removed = call.desk.remove(call.viewer, call.captured.front());
  if (!removed) throw InputError{kNoSuchExecution, Refusal::NotFound};
  return judge0_response(shown_execution(call.desk, *removed, shape));
}

}  // namespace

Judge0Routes judge0_submission_routes() {
  return {{"POST", "/submissions", create_execution},      {"POST", "/submissions/batch", create_batch_of_executions},
          {"GET", "/submissions", list_own_executions},    {"GET", "/submissions/batch", show_batch_of_executions},
          {"GET", "/submissions/{token}", show_execution}, {"DELETE", "/submissions/{token}", delete_execution}};
}

}  // namespace judge::http
