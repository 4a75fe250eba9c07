#include "judge/cluster/first_release.hpp"

#include <fmt/format.h>

#include "judge/files/hash.hpp"
#include "judge/language/notebook.hpp"
#include "judge/wire/binding.hpp"
#include "judge/wire/json.hpp"

namespace judge::cluster {
namespace {

Hash first_release_fingerprint(const Language& language) {
  constexpr size_t kLength = 12;
  Strings facts{language.id, language.family,
                fmt::format("{} {} {}", name_of(language.syntax), language.native, language.memory_allowance)};
  for (const Strings& part : {language.extensions, language.headers, language.options, language.compile, language.keep,
                              language.run, language.environment, language.out_of_memory, language.precompiled})
    facts.push_back(join(part, "\n"));
  return hash_of_parts(facts).substr(0, kLength);
}

/// It lists the keys that release 1.0 had, and not the newer ones, so that a new rule needs no change here.
bool has_only_first_release_keys(const boost::json::value& value) {
  static const Strings kKnown = words_of(
      "id rules feedback tests programs given_time_ms given_memory_bytes time_basis hash "
      "limits time_ms memory_bytes output_bytes other_languages comparison by ignore_case absolute_tolerance "
      "relative_tolerance exact_spaces scoring name points members test stops accept_if_any needs grader_arguments "
      "reject_points bounded verdict counts protocol kind scores languages preferred input_file output_file sample "
      "input answer arguments checker_arguments validator_arguments language files content "
      "reference validator generator shrinker checker interactor grader");
  // The first two have languages for keys, and the others have no part in a verdict.
  static const Strings kNotLookedInto = words_of(
      "flags supplied title statement shown more_validators arguments_by_validator accepted input_format "
      "whole_samples statement_files statement_pdf attachments");
  if (value.is_array()) return std::ranges::all_of(value.get_array(), has_only_first_release_keys);
  if (!value.is_object()) return true;
  return std::ranges::all_of(value.get_object(), [](const auto& member) {
    const std::string key{member.key()};
    if (contains(kNotLookedInto, key)) return true;
    if (key == "by") return member.value() != "contains" && member.value() != "regex";
    return contains(kKnown, key) && has_only_first_release_keys(member.value());
  });
}

}  // namespace

Fingerprints first_release_fingerprints(const Installation& installation, const std::vector<Path>& more_languages) try {
  // With the secondary languages, since the course's file may amend those.
  std::vector<Path> files = language_files(installation, more_languages);
  files.front().replace_filename("compatibility/release-1.0.yaml");
  const Languages languages{files};
  Fingerprints fingerprints;
  for (const Language* language : languages.all()) {
    const bool needs_later_key = !language->optional_flags.empty() || !language->warm_up.empty() ||
                                 language->allows_files || language->secondary || language->only_checked ||
                                 language->unlimited_stack;
    if (!needs_later_key) fingerprints[language->id] = first_release_fingerprint(*language);
  }
  return fingerprints;
} catch (const InputError&) {
  return {};  // Release 1.0 could not read those files either.
}

bool first_release_can_judge(const Task& task) {
  return std::ranges::none_of(names_in(task.files), is_notebook) &&
         has_only_first_release_keys(wire::parse(to_json(*task.revision)));
}

}  // namespace judge::cluster
