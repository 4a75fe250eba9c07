#include "judge/judge0/reply.hpp"

#include <fmt/core.h>

#include "judge/judge0/limits.hpp"
#include "judge/language/tokens.hpp"
#include "judge/model/unicode.hpp"
#include "judge/wire/binding.hpp"

namespace judge::judge0 {
namespace {

namespace json = boost::json;

constexpr std::string_view kUsualFields = "stdout time memory stderr token compile_output message status";
constexpr std::string_view kOtherResultFields =
    "status_id language_id language created_at finished_at exit_code exit_signal wall_time";
constexpr std::string_view kRequestFields =
    "source_code stdin expected_output additional_files compiler_options command_line_arguments callback_url "
    "redirect_stderr_to_stdout enable_network enable_per_process_and_thread_time_limit "
    "enable_per_process_and_thread_memory_limit";

Strings all_reply_fields() {
  Strings all;
  for (const std::string_view some : {kUsualFields, kOtherResultFields, kRequestFields}) append(all, words_of(some));
  for (const LimitField& limit : kLimitFields) all.emplace_back(limit.name);
  return all;
}

/// With the line ends that Ruby adds.
std::string base64_in_lines(std::string_view bytes) {
  constexpr size_t kBytesPerLine = 45;
  std::string text;
  for (size_t start = 0; start < bytes.size(); start += kBytesPerLine)
    text.append(to_base64(bytes.substr(start, kBytesPerLine))).append("\n");
  return text;
}

json::value seconds_text(Millis time) {
  return json::string{decimal_text(std::chrono::duration<double>{time}.count())};
}

class FieldWriter {
 public:
  FieldWriter(const StoredExecution& stored, bool base64) : stored_{stored}, base64_{base64} {}

  [[nodiscard]] json::value of_result(const std::string& field) const {
    const ExecutionResult& result = stored_.result;
    if (field == "token") return wire::encode(stored_.token);
    if (field == "status") return status_object(result.status);
    if (field == "status_id") return static_cast<int>(result.status);
    if (field == "language_id") return stored_.execution.language_id;
    if (field == "created_at") return wire::encode(stored_.created_at);
    if (field == "finished_at") return wire::encode(stored_.finished_at);
    if (field == "stdout") return null_if_empty(result.output.bytes);
    if (field == "stderr") return null_if_empty(result.errors.bytes);
    if (field == "compile_output") return null_if_empty(result.compiler_output);
    if (field == "message") return null_if_empty(result.message);
    return result.usage ? of_usage(field, *result.usage) : nullptr;
  }

  [[nodiscard]] json::value of_request(const std::string& field) const {
    const Execution& execution = stored_.execution;
    if (field == "source_code") return null_if_absent(execution.source);
    if (field == "stdin") return null_if_absent(execution.input);
    if (field == "expected_output") return null_if_absent(execution.expected_output);
    if (field == "additional_files") return FieldWriter{stored_, /*base64=*/true}.null_if_absent(execution.archive);
    if (field == "compiler_options") return wire::encode(execution.compiler_options);
    if (field == "command_line_arguments") return wire::encode(execution.arguments);
    if (field == "callback_url") return wire::encode(execution.callback_url);
    if (field == "redirect_stderr_to_stdout") return execution.merges_errors;
    if (field == "enable_per_process_and_thread_time_limit") return execution.time_per_process;
    if (field == "enable_per_process_and_thread_memory_limit") return execution.memory_per_process;
    if (field == "enable_network") return false;
    const LimitField& limit = *std::ranges::find(kLimitFields, field, &LimitField::name);
    const double number = execution.limits.*limit.member;
    if (limit.is_decimal) return wire::encode(decimal_text(number));
    return static_cast<int64_t>(number);
  }

 private:
  static json::value of_usage(const std::string& field, const ExecutionUsage& usage) {
    if (field == "time") return seconds_text(usage.cpu);
    if (field == "wall_time") return seconds_text(usage.wall);
    if (field == "memory") return usage.memory_kb;
    if (field == "exit_code") return usage.exit_code;
    return usage.signal ? json::value(usage.signal) : nullptr;
  }

  [[nodiscard]] json::value text(const std::string& bytes) const {
    if (base64_) return json::string{base64_in_lines(bytes)};
    if (!is_utf8(bytes)) throw NotText{};
    return json::string{bytes};
  }
  [[nodiscard]] json::value null_if_empty(const std::string& bytes) const {
    return bytes.empty() ? nullptr : text(bytes);
  }
  [[nodiscard]] json::value null_if_absent(const std::optional<RawText>& given) const {
    return given ? text(given->bytes) : nullptr;
  }

  const StoredExecution& stored_;
  bool base64_;
};

bool is_request_field(const std::string& field) {
  return !is_among(field, kUsualFields) && !is_among(field, kOtherResultFields);
}

}  // namespace

Shape::Shape(const std::string& list, bool in_base64) : base64{in_base64} {
  static const Strings kAll = all_reply_fields();
  Strings invalid;
  for (const std::string& field : split(list, ',')) {
    if (contains(kAll, field) || field == "*") {
      if (!contains(fields, field)) fields.push_back(field);
    } else if (!field.empty()) {
      invalid.push_back(field);
    }
  }
  if (!invalid.empty()) throw InputError{"invalid fields: [" + join(invalid, ", ") + "]"};
  if (contains(fields, "*")) fields = kAll;
  if (fields.empty()) fields = words_of(kUsualFields);
}

bool Shape::needs_request() const { return std::ranges::any_of(fields, is_request_field); }

NotText::NotText()
    : InputError{
          "some attributes for this submission cannot be converted to UTF-8, use base64_encoded=true query parameter"} {}

json::object reply_with(const StoredExecution& stored, const Shape& shape, const NameOfLanguage& name_of_language) {
  const FieldWriter writer{stored, shape.base64};
  const int64_t language = stored.execution.language_id;
  json::object reply;
  for (const std::string& field : shape.fields) {
    if (field == "language")
      reply[field] = json::object{{"id", language}, {"name", wire::encode(name_of_language(language))}};
    else
      reply[field] = is_request_field(field) ? writer.of_request(field) : writer.of_result(field);
  }
  return reply;
}

std::string description_of(ExecutionStatus status) {
  constexpr std::array kDescriptions{"In Queue",
                                     "Processing",
                                     "Accepted",
                                     "Wrong Answer",
                                     "Time Limit Exceeded",
                                     "Compilation Error",
                                     "Runtime Error (SIGSEGV)",
                                     "Runtime Error (SIGXFSZ)",
                                     "Runtime Error (SIGFPE)",
                                     "Runtime Error (SIGABRT)",
                                     "Runtime Error (NZEC)",
                                     "Runtime Error (Other)",
                                     "Internal Error",
                                     "Exec Format Error"};
  return kDescriptions.at(static_cast<size_t>(status) - 1);
}

json::object status_object(ExecutionStatus status) {
  return {{"id", static_cast<int>(status)}, {"description", description_of(status)}};
}

std::string decimal_text(double number) {
  std::string text = fmt::format("{:.6f}", number);
  while (text.ends_with('0') && !text.ends_with(".0")) text.pop_back();
  return text;
}

}  // namespace judge::judge0
