#include "judge/grading/producer.hpp"

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/wire/json.hpp"

namespace judge {

Hash Producer::output(const Strings& arguments, const std::optional<Hash>& input) {
  if (!exists()) throw InputError{"a " + name_of(duty_) + " is needed; add one to the plugin or to problem.yaml"};
  const Hash key = hash_of_parts(
      {name_of(duty_), to_json(revision_.programs.at(duty_)), hash_of_parts(arguments), input.value_or("")});
  return bench_.cache().remember(key, [&] {
    const Helper::Result result = run(arguments, input ? sandbox::Input{bench_.open(*input)} : sandbox::Input{});
    if (result.failure) throw InputError{"the " + name_of(duty_) + " " + result.complaint()};
    return bench_.cache().put(result.output.file());
  });
}

Helper::Result Producer::run(const Strings& arguments, const sandbox::Input& input) {
  if (!helper_) helper_.emplace(bench_, revision_.programs.at(duty_), duty_, revision_.rules.limits, stop_);
  return helper_->run(arguments, input);
}

std::optional<std::string> objection_to(Producer& validator, const sandbox::Input& input, const Strings& arguments) {
  constexpr int kIcpcValid = 42;
  const Helper::Result result = validator.run(arguments, input);
  if (!result.failure || result.report.exit_code == kIcpcValid) return {};
  const std::string_view said = trim(result.report.errors);
  return result.report.exit_code && !said.empty() ? valid_utf8(shorten(said, 300)) : "it " + result.complaint();
}

}  // namespace judge
