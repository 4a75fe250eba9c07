#include <fmt/core.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>

#include <boost/regex.hpp>

#include "judge/http/judge0/judge0_api.hpp"
#include "judge/judge0/limits.hpp"
#include "judge/judge0/reply.hpp"
#include "judge/wire/binding.hpp"

namespace judge::http {
namespace {

Response judge0_text(const std::string& text) {
  return {.headers = {{"content-type", "text/plain; charset=utf-8"}}, .body = text};
}

Response list_judge0_languages(Judge0Call& call) {
  boost::json::array list;
  for (const judge0::OfferedLanguage& language : call.desk.offer().languages())
    if (!language.is_hosted_id) list.push_back(boost::json::object{{"id", language.id}, {"name", language.name}});
  return judge0_response(list);
}

Response list_all_judge0_languages(Judge0Call& call) {
  boost::json::array list;
  for (const judge0::OfferedLanguage& language : call.desk.offer().languages())
    list.push_back(boost::json::object{{"id", language.id}, {"name", language.name}, {"is_archived", false}});
  return judge0_response(list);
}

/// As Judge0 shows one, with `%s` for the options. A script within it is left out.
boost::json::value shown_command(Strings command) {
  static const boost::regex kTool{R"(^\{([^{}]+)\}$)"};
  if (command.empty()) return nullptr;
  for (std::string& word : command) {
    if (word == "{flags}") word = "%s";
    word = has(word, "\n") ? "..." : boost::regex_replace(word, kTool, "$1");
  }
  return wire::encode(join(command, " "));
}

Response show_judge0_language(Judge0Call& call) {
  const std::vector<judge0::OfferedLanguage> all = call.desk.offer().languages();
  const auto found =
      std::ranges::find(all, parse_integer(call.captured.front()).value_or(0), &judge0::OfferedLanguage::id);
  if (found == all.end()) throw InputError{"there is no language with that id here", Refusal::NotFound};
  const ExecutionMethod method = found->method.is_project() ? ExecutionMethod{} : found->method;
  return judge0_response(
      boost::json::object{{"id", found->id},
                          {"name", found->name},
                          {"is_archived", false},
                          {"source_file", method.is_project() ? nullptr : wire::encode(method.source_file)},
                          {"compile_cmd", shown_command(method.compile)},
                          {"run_cmd", shown_command(method.run)}});
}

Response list_judge0_statuses(Judge0Call&) {
  boost::json::array list;
  for (int id = 1; id <= static_cast<int>(ExecutionStatus::ExecFormatError); ++id)
    list.push_back(judge0::status_object(static_cast<ExecutionStatus>(id)));
  return judge0_response(list);
}

Response show_judge0_configuration(Judge0Call& call) {
  boost::json::object configuration{{"allowed_languages_for_compile_options", boost::json::array{}},
                                    {"enable_callbacks", !call.desk.callback_hosts().empty()},
                                    {"callbacks_max_tries", judge0::kCallbackTries},
                                    {"callbacks_timeout", judge0::kCallbackTimeout.count()},
                                    {"max_queue_size", judge0::kMostQueued},
                                    {"max_extract_size", judge0::kMostExtracted / kKiB},
                                    {"max_submission_batch_size", judge0::kLargestBatch},
                                    {"submission_cache_duration", 0}};
  for (const judge0::LimitField& limit : judge0::kLimitFields) {
    configuration[limit.name] = limit.usual;
    configuration[std::string{"max_"} + limit.name] = limit.most;
  }
  for (const char* on :
       {"enable_wait_result", "enable_compiler_options", "enable_command_line_arguments", "enable_submission_delete",
        "enable_additional_files", "enable_batched_submissions", "allow_enable_per_process_and_thread_time_limit",
        "allow_enable_per_process_and_thread_memory_limit"})
    configuration[on] = true;
  for (const char* off : {"maintenance_mode", "redirect_stderr_to_stdout", "use_docs_as_homepage", "enable_network",
                          "allow_enable_network", "enable_per_process_and_thread_time_limit",
                          "enable_per_process_and_thread_memory_limit"})
    configuration[off] = false;
  return judge0_response(configuration);
}

Response show_judge0_workers(Judge0Call& call) {
  const judge0::Load load = call.desk.load(call.viewer);
  const boost::json::object queue{
      {"queue", judge0::kVersion}, {"size", load.queued},
      {"available", load.slots},   {"idle", load.slots - std::min(load.running, load.slots)},
      {"working", load.running},   {"paused", 0},
      {"failed", load.failed}};
  return judge0_response(boost::json::array(1, queue));
}

Response show_judge0_system(Judge0Call&) {
  utsname system{};
  ::uname(&system);
  struct sysinfo memory{};
  ::sysinfo(&memory);
  const auto gibibytes = [&](Bytes units) {
    return fmt::format("{:.1f}Gi", static_cast<double>(units * memory.mem_unit) / kGiB);
  };
  return judge0_response(boost::json::object{{"Architecture", std::string{system.machine}},
                                             {"CPU(s)", std::to_string(::get_nprocs())},
                                             {"Mem", gibibytes(memory.totalram)},
                                             {"Swap", gibibytes(memory.totalswap)}});
}

/// Each key is as `show` gives it, with its count, and the commonest goes first.
boost::json::array ranked_counts(const std::map<int64_t, int64_t>& counts, const char* key,
                                 const std::function<boost::json::object(int64_t)>& show) {
  std::vector<std::pair<int64_t, int64_t>> sorted{counts.begin(), counts.end()};
  std::ranges::stable_sort(sorted, std::greater{}, &std::pair<int64_t, int64_t>::second);
  boost::json::array list;
  for (const auto& [id, count] : sorted) list.push_back(boost::json::object{{key, show(id)}, {"count", count}});
  return list;
}

Response show_judge0_statistics(Judge0Call& call) {
  using std::chrono::days;
  judge0::Tally tally = call.desk.tally(call.viewer);
  const Time moment = now();
  const int64_t today = std::chrono::floor<days>(moment.time_since_epoch()).count();
  int64_t total = 0;
  for (const auto& [day, count] : tally.by_day) total += count;
  boost::json::object earlier_days;
  for (int64_t day = today - 1; day >= today - 30; --day)
    earlier_days[split(format_time(Time{days{day}}), 'T').front()] = tally.by_day[day];
  const auto language = [&](int64_t id) {
    return boost::json::object{{"id", id}, {"name", call.desk.offer().name_of(id)}};
  };
  const auto status = [](int64_t id) {
    return boost::json::object{{"id", id}, {"name", judge0::description_of(static_cast<ExecutionStatus>(id))}};
  };
  return judge0_response(boost::json::object{
      {"created_at", format_time(moment)},
      {"cached_until", format_time(moment)},
      {"submissions",
       boost::json::object{{"total", total}, {"today", tally.by_day[today]}, {"last_30_days", earlier_days}}},
      {"languages", ranked_counts(tally.by_language, "language", language)},
      {"statuses", ranked_counts(tally.by_status, "status", status)},
      {"database", boost::json::object{{"size_pretty", format_size(tally.size)}, {"size_in_bytes", tally.size}}}});
}

Response show_judge0_about(Judge0Call&) {
  return judge0_response(boost::json::object{
      {"version", judge0::kVersion}, {"homepage", ""}, {"source_code", ""}, {"maintainer", "this server's operator"}});
}

Response show_judge0_version(Judge0Call&) { return judge0_text(judge0::kVersion); }
Response show_judge0_sandbox(Judge0Call&) { return judge0_text("This server has its own sandbox, and no isolate.\n"); }
Response show_judge0_license(Judge0Call&) {
  return judge0_text("This server answers as Judge0 does. It has none of Judge0's code.\n");
}

/// The key has been checked by now.
Response confirm_judge0_key(Judge0Call&) { return {}; }

}  // namespace

Judge0Routes judge0_information_routes() {
  return {{"GET", "/languages", list_judge0_languages},
          {"GET", "/languages/all", list_all_judge0_languages},
          {"GET", "/languages/{id}", show_judge0_language},
          {"GET", "/statuses", list_judge0_statuses},
          {"GET", "/config_info", show_judge0_configuration},
          {"GET", "/workers", show_judge0_workers},
          {"GET", "/system_info", show_judge0_system},
          {"GET", "/statistics", show_judge0_statistics},
          {"GET", "/about", show_judge0_about},
          {"GET", "/version", show_judge0_version},
          {"GET", "/isolate", show_judge0_sandbox},
          {"GET", "/license", show_judge0_license},
          {"POST", "/authenticate", confirm_judge0_key},
          {"POST", "/authorize", confirm_judge0_key}};
}

}  // namespace judge::http
