#include "judge/judge0/request.hpp"

#include <fmt/core.h>

#include <cmath>

#include "judge/judge0/files.hpp"
#include "judge/judge0/limits.hpp"
#include "judge/judge0/reply.hpp"
#include "judge/language/shell.hpp"
#include "judge/language/tokens.hpp"
#include "judge/model/unicode.hpp"
#include "judge/wire/binding.hpp"

namespace judge::judge0 {
namespace {

constexpr const char* kBlank = "can't be blank";

bool is_blank_field(const std::optional<RawText>& text) { return !text || trim(text->bytes).empty(); }
bool is_blank_field(const std::optional<std::string>& text) { return !text || trim(*text).empty(); }

size_t characters_in(const std::string& text) {
  constexpr auto starts_character = [](unsigned char byte) { return (byte & 0xC0) != 0x80; };
  return static_cast<size_t>(std::ranges::count_if(text, starts_character));
}

class RequestReader {
 public:
  RequestReader(const boost::json::object& fields, const Reading& reading) : fields_{fields}, reading_{reading} {}

  Requested read() && {
    read_language();
    read_texts();
    for (const LimitField& limit : kLimitFields) execution_.limits.*limit.member = read_limit(limit);
    execution_.merges_errors = flag("redirect_stderr_to_stdout");
    execution_.time_per_process = flag("enable_per_process_and_thread_time_limit");
    execution_.memory_per_process = flag("enable_per_process_and_thread_memory_limit");
    if (flag("enable_network")) complain("enable_network", "enabling network is not allowed");
    read_options();
    read_callback();
    if (complaints_.empty()) check_archive();
    return {.execution = std::move(execution_), .complaints = std::move(complaints_)};
  }

 private:
  void complain(const std::string& field, std::string complaint) { complaints_[field].push_back(std::move(complaint)); }

  std::optional<std::string> text(const char* field) {
    const boost::json::value* value = fields_.if_contains(field);
    if (!value || value->is_null()) return {};
    if (value->is_string()) return std::string{value->get_string()};
    if (value->is_primitive()) return wire::serialise(*value);
    complain(field, "must be one value, and not a list or an object");
    return {};
  }

  std::optional<RawText> bytes(const char* field, bool base64) {
    std::optional<std::string> given = text(field);
    if (!given) return {};
    if (base64) given = from_base64(*given);
    if (!given) complain(field, "is not base64");
    return RawText{std::move(given).value_or("?")};
  }

  bool flag(const char* field) {
    const std::string given = text(field).value_or("");
    return !given.empty() && !is_among(lower(given), "false 0 f off");
  }

  void read_language() {
    const std::string given{trim(text("language_id").value_or(""))};
    const std::optional<int64_t> id = parse_integer(given);
    if (given.empty()) complain("language_id", kBlank);
    try {
      if (!id) throw InputError{"language with id " + shorten(given, 100) + " doesn't exist"};
      execution_.language_id = *id;
      execution_.method = reading_.method_of(*id);
      has_language_ = true;
    } catch (const InputError& error) {
      complain("language_id", error.what());
    }
  }

  void read_texts() {
    execution_.source = bytes("source_code", reading_.base64);
    execution_.input = bytes("stdin", reading_.base64);
    execution_.expected_output = bytes("expected_output", reading_.base64);
    execution_.archive = bytes("additional_files", /*base64=*/true);
    const bool is_project = has_language_ && execution_.method.is_project();
    if (is_blank_field(execution_.source) != is_project) complain("source_code", is_project ? "must be blank" : kBlank);
    if (is_project && is_blank_field(execution_.archive)) complain("additional_files", kBlank);
  }

  double read_limit(const LimitField& limit) {
    const std::string given{trim(text(limit.name).value_or(""))};
    if (given.empty()) return limit.usual;
    const std::optional<double> number = parse_number(given);
    if (!number) {
      complain(limit.name, "is not a number");
      return 0;
    }
    const bool is_count = !limit.is_decimal && limit.least == 1;
    if (*number < limit.least)
      complain(limit.name,
               is_count ? "must be greater than 0" : fmt::format("must be greater than or equal to {}", limit.least));
    if (*number > limit.most)
      complain(limit.name, "must be less than or equal to " +
                               (limit.is_decimal ? decimal_text(limit.most) : fmt::format("{}", limit.most)));
    return limit.is_decimal ? *number : std::floor(*number);
  }

  std::optional<std::string> words(const char* field) {
    std::optional<std::string> line = text(field);
    if (!line) return {};
    try {
      if (characters_in(*line) > kLongestOptions)
        throw InputError{fmt::format("is too long (maximum is {} characters)", kLongestOptions)};
      if (contains(*line, '\0') || !is_utf8(*line)) throw InputError{"must be UTF-8 text without NUL"};
      split_as_shell(*line);
    } catch (const InputError& error) {
      complain(field, error.what());
    }
    return line;
  }

  void read_options() {
    execution_.compiler_options = words("compiler_options");
    execution_.arguments = words("command_line_arguments");
    const ExecutionMethod& method = execution_.method;
    if (has_language_ && !is_blank_field(execution_.compiler_options) && !contains(method.compile, "{flags}"))
      complain("compiler_options", "setting compiler options is only allowed for compiled languages");
  }

  void read_callback() {
    const std::optional<std::string> url = text("callback_url");
    if (is_blank_field(url)) return;
    execution_.callback_url = trim(*url);
    const std::string objection = reading_.callback_hosts.objection_to(*execution_.callback_url);
    if (!objection.empty()) complain("callback_url", objection);
  }

  void check_archive() try {
    if (execution_.archive) files_of(execution_);
  } catch (const InputError& error) {
    complain("additional_files", error.what());
  }

  const boost::json::object& fields_;
  const Reading& reading_;
  Execution execution_;
  Complaints complaints_;
  bool has_language_ = false;
};

}  // namespace

Requested read_request(const boost::json::object& fields, const Reading& reading) {
  return RequestReader{fields, reading}.read();
}

}  // namespace judge::judge0
