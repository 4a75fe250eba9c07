#include "judge/grading/producer.hpp"

#include "judge/files/hash.hpp"
#include "judge/grading/checker.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/problem/problem.hpp"
#include "judge/wire/json.hpp"

namespace judge {

Hash Producer::output(const Strings& arguments, const std::optional<Hash>& input) {
  if (!exists()) throw InputError{"a " + name_of(kind_) + " is needed; add one to the plugin or to problem.yaml"};
  const Hash key = hash_of_parts(
      {name_of(kind_), to_json(revision_.programs.at(kind_)), hash_of_parts(arguments), input.value_or("")});
  return judgehost_.cache().remember(key, [&] {
    const Helper::Result result = run(arguments, input ? sandbox::Input{judgehost_.open(*input)} : sandbox::Input{});
    if (result.failure) throw InputError{"the " + name_of(kind_) + " " + result.complaint()};
    return judgehost_.cache().put(result.output.file());
  });
}

std::vector<const Program*> Producer::programs() const {
  std::vector<const Program*> all;
  if (exists()) all.push_back(&revision_.programs.at(kind_));
  if (kind_ == ProgramKind::Validator)
    for (const Program& program : revision_.more_validators) all.push_back(&program);
  return all;
}

Helper::Result Producer::run(const Strings& arguments, const sandbox::Input& input, size_t which) {
  // It is built only on first use.
  helpers_.try_emplace(which, judgehost_, *programs().at(which), kind_, revision_.rules.limits, stop_);
  return helpers_.at(which).run(arguments, input);
}

std::optional<std::string> Producer::objection(size_t which, const sandbox::Input& input, const Strings& arguments) {
  constexpr size_t kLongestObjection = 300;
  const Helper::Result result = run(arguments, input, which);
  if (result.report.exit_code == kIcpcExitAccepted) return {};
  const Protocol& protocol = revision_.rules.protocol;
  const bool is_from_package = !programs().at(which)->name.empty();
  const bool icpc = is_from_package && protocol.kind == ProtocolKind::Icpc && !protocol.hydro;
  if (!result.failure && icpc) return "it ended with exit code 0, and only 42 means valid";
  if (!result.failure) return {};
  const std::string_view said = trim(result.report.errors);
  if (result.report.exit_code != 0 && !said.empty()) return valid_utf8(shorten(said, kLongestObjection));
  return "it " + result.complaint();
}

std::optional<std::string> objection_to(Producer& validator, const sandbox::Input& input, const Strings& arguments) {
  const size_t count = validator.programs().size();
  for (size_t which = 0; which < count; ++which)
    if (auto objection = validator.objection(which, input, arguments)) return objection;
  return {};
}

Strings arguments_for_validator(const Program& validator, const TestRules& rules) {
  Strings arguments = rules.validator_arguments;
  for (const auto& [name, own] : rules.arguments_by_validator)
    if (is_called(validator.name, name)) append(arguments, own);
  append(arguments, rules.arguments);
  return arguments;
}

}  // namespace judge
