#include "judge/language/judgehost.hpp"

#include "judge/language/locales.hpp"
#include "judge/language/secondary.hpp"
#include "judge/model/answer_files.hpp"
#include "judge/model/errors.hpp"
#include "sandbox/grants.hpp"

namespace judge {
namespace {

Languages languages_for(const Judgehost::Options& options) {
  if (options.languages) return *options.languages;
  return Languages{language_files(options.installation, options.more_languages)};
}

void refuse_exposure(const Toolchain& toolchain, const std::vector<Path>& secrets) {
  if (const auto exposure = sandbox::find_exposure(toolchain.compiler_grants, secrets))
    throw InputError{"programs in " + toolchain.language.name + " could read " + exposure->secret.string() +
                     ", because they are granted " + exposure->grant + "; move it, or narrow that language's grants"};
}

bool rules_allow(const Rules& rules, const Language& language) {
  return rules.languages.empty() || language.is_named_by(rules.languages);
}

/// A language of the same family that the rules want in place of `own`, or null. A problem that asks for C++17 takes a
/// .cpp file as that.
const Language* variant_wanted_by(const Rules& rules, const Language& own, const Languages& languages) {
  for (const Language* other : languages.all()) {
    if (other->family != own.family || !rules_allow(rules, *other)) continue;
    if (!rules_allow(rules, own)) return other;
    if (contains(rules.preferred, other->id) && is_installed(*other)) return other;
  }
  return nullptr;
}

/// A whole folder may have sources in languages that the problem does not take.
const Language& language_of_files(const Rules& rules, Strings files, const Languages& languages) {
  if (!rules.task.takes_whole_folder()) return languages.of_files(files);
  const auto is_allowed_source = [&](const std::string& file) {
    const Language* language = languages.of_file(file);
    return language && (rules_allow(rules, *language) || variant_wanted_by(rules, *language, languages));
  };
  if (std::ranges::any_of(files, is_allowed_source)) {
    std::erase_if(files, std::not_fn(is_allowed_source));
    return languages.of_most_files(files);
  }
  const bool has_source = std::ranges::any_of(files, [&](const std::string& file) { return languages.of_file(file); });
  if (has_source || rules.task.builds_plainly()) return languages.of_files(files);
  return rules.languages.empty() ? languages.of_most_files(files) : languages.at(rules.languages.front());
}

const Language& language_of_solution(const Revision& problem, const Files& files, const Languages& languages) {
  const Rules& rules = problem.rules;
  Strings names = names_in(files);
  // A problem that builds or runs a folder in its own way has always taken scripts, in no language of their own.
  if (rules.task.takes_whole_folder() && !rules.task.builds_plainly())
    return language_of_files(rules, names, languages.with(rules.languages));
  const Strings secondary = secondary_languages_of(files, languages, {.id = problem.id, .languages = rules.languages});
  if (!secondary.empty()) std::erase_if(names, [&](const std::string& name) { return languages.is_code(name); });
  return language_of_files(rules, names, languages.with(secondary));
}

}  // namespace

Judgehost::Judgehost(Options options)
    : options_{std::move(options)}, cache_{options_.cache, options_.cache_limit}, languages_{languages_for(options_)} {
  append(options_.secrets, {options_.cache, installation().problems(), installation().plugins()});
}

Strings Judgehost::installed_languages() const {
  constexpr std::chrono::seconds kRememberedFor{2};
  const std::scoped_lock lock{installed_mutex_};
  const auto moment = std::chrono::steady_clock::now();
  if (moment < installed_valid_until_) return installed_;
  installed_.clear();
  for (const std::string& id : languages_.job_ids())
    if (is_installed(languages_.at(id))) installed_.push_back(id);
  installed_valid_until_ = moment + kRememberedFor;
  return installed_;
}

sandbox::Sandbox& Judgehost::sandbox() {
  const std::scoped_lock lock{sandbox_mutex_};
  if (!sandbox_)
    sandbox_ = std::make_unique<sandbox::Sandbox>(sandbox::Options{.launcher = installation().launcher(),
                                                                   .launchers = jobs(),
                                                                   .allowed = options_.barriers,
                                                                   .turns = options_.turns});
  return *sandbox_;
}

Path Judgehost::copy_for_guests(const Path& file) {
  const std::scoped_lock lock{folders_mutex_};
  if (!copies_for_guests_.contains(file)) {
    sandbox::Folder folder = sandbox().folder();
    sandbox::copy_all(Fd::open(file, O_RDONLY), folder.create(file.filename()));
    copies_for_guests_.emplace(file, std::move(folder));
  }
  return copies_for_guests_.at(file).path() / file.filename();
}

const Path& Judgehost::locales() {
  const std::scoped_lock lock{folders_mutex_};
  if (!locales_) {
    sandbox::Folder folder = sandbox().folder();
    add_locales(folder, installation());
    locales_ = std::move(folder);
  }
  return locales_->path();
}

std::shared_ptr<const Toolchain> Judgehost::toolchain(const std::string& language) {
  constexpr std::chrono::seconds kTrustedFor{10};
  const Language& definition = languages_.at(language);
  const auto moment = std::chrono::steady_clock::now();
  const std::scoped_lock lock{toolchains_mutex_};
  const auto known = toolchains_.find(definition.id);
  if (known != toolchains_.end() && moment < known->second.found_at + kTrustedFor) return known->second.toolchain;
  auto toolchain = std::make_shared<const Toolchain>(definition);
  refuse_exposure(*toolchain, options_.secrets);
  if (options_.check_toolchain) options_.check_toolchain(*toolchain);
  toolchains_[definition.id] = {.toolchain = toolchain, .found_at = moment};
  return toolchain;
}

void Judgehost::keep_secret(const Path& folder) {
  const std::scoped_lock lock{toolchains_mutex_};
  if (contains(options_.secrets, folder)) return;
  for (const auto& [id, found] : toolchains_) refuse_exposure(*found.toolchain, {folder});
  options_.secrets.push_back(folder);
}

const Language& Judgehost::language_for(const Revision& problem, const std::string& wanted, const Files& files) {
  const Rules& rules = problem.rules;
  if (rules.task.is_output_only()) {
    if (wanted.empty() || wanted == kOutputOnlyLanguage) return languages_.at(kOutputOnlyLanguage);
    throw InputError{"the problem takes the answers to its tests, and no program in " + wanted + "; name no language"};
  }
  const Language& own = wanted.empty() ? language_of_solution(problem, files, languages_) : languages_.at(wanted);
  if (own.internal) throw InputError{"`" + own.id + "` is not a language for submissions"};
  // What it forbids was not chosen with `sort -n` in mind.
  const bool forbids = !rules.task.forbidden_names.empty() || !rules.task.forbidden_includes.empty();
  if (own.secondary && forbids && rules.languages.empty())
    throw InputError{"the problem forbids some things, and so takes " + own.name + " only if its `languages` name " +
                     own.id};
  if (wanted.empty())
    if (const Language* variant = variant_wanted_by(rules, own, languages_)) return *variant;
  if (!rules_allow(rules, own))
    throw InputError{"the problem takes only " + join(rules.languages, ", ") + ", not " + own.id};
  return own;
}

Fd Judgehost::open(const Hash& content) {
  if (auto file = cache_.open(content)) return std::move(*file);
  if (options_.fetch) {
    const sandbox::Output fetched;
    options_.fetch(content, fetched.file());
    cache_.put(fetched.file());
  }
  if (auto file = cache_.open(content)) return std::move(*file);
  throw std::runtime_error{"the file " + content + " is missing or damaged"};
}

}  // namespace judge
