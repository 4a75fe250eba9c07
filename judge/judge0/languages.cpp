#include "judge/judge0/languages.hpp"

#include <boost/regex.hpp>
#include <map>

#include "judge/files/yaml.hpp"
#include "judge/language/compiler_limits.hpp"
#include "judge/language/layout.hpp"
#include "judge/language/step.hpp"

namespace judge::judge0 {
namespace {

std::vector<int64_t> ids_in(const Yaml& list) {
  std::vector<int64_t> ids;
  std::ranges::transform(list.items(), std::back_inserter(ids),
                         [](const Yaml& id) { return id.integer(1, 1'000'000); });
  return ids;
}

Dialect read_dialect(const Yaml& yaml, const Languages& languages) {
  yaml.allow_keys({"ids", "hosted_ids", "name", "version", "language", "source", "compile", "run"});
  const Yaml* language = yaml.find("language");
  Dialect dialect{.ids = ids_in(yaml.at("ids", "[59]")),
                  .name = yaml.at("name", "Fortran (GFortran {version})").text(),
                  .method = {.language = language ? language->text() : yaml.key()}};
  if (!contains(languages.ids(), dialect.method.language))
    yaml.fail("there is no language `" + dialect.method.language + "`; define it in languages.yaml first");
  if (const Yaml* ids = yaml.find("hosted_ids")) dialect.hosted_ids = ids_in(*ids);
  if (const Yaml* version = yaml.find("version")) dialect.version = version->words();
  if (const Yaml* source = yaml.find("source")) dialect.method.source_file = safe_name(source->text());
  if (const Yaml* compile = yaml.find("compile")) {
    const Strings source{dialect.method.source_file};
    const Strings whole = expand(compile->words(), {{"compile", languages.at(dialect.method.language).compile}});
    dialect.method.compile = expand(whole, {{"sources", source}, {"main", source}});
  }
  dialect.method.run = yaml.at("run", "./a.out").words();
  if (dialect.method.run.empty()) yaml.fail("`run` is empty; give the command that starts the program");
  return dialect;
}

}  // namespace

std::string Dialect::name_with(const std::string& number) const {
  if (!number.empty()) return replace_all(name, "{version}", number);
  return replace_all(replace_all(name, " ({version})", ""), " {version}", "");
}

std::vector<Dialect> read_dialects(const std::vector<Path>& files, const Languages& languages) {
  std::map<std::string, Dialect> by_key;
  for (const Path& file : files) {
    const Yaml yaml = Yaml::load(file);
    for (const Yaml& entry : yaml.entries()) {
      by_key.erase(entry.key());
      Dialect dialect = read_dialect(entry, languages);
      for (const auto& [key, other] : by_key)
        if (std::ranges::any_of(dialect.ids, [&](int64_t id) { return other.has_id(id); }))
          entry.fail("`" + key + "` has one of these ids already; to replace that entry, use its key");
      by_key.emplace(entry.key(), std::move(dialect));
    }
  }
  std::vector<Dialect> dialects;
  dialects.reserve(by_key.size());
  for (auto& [key, dialect] : by_key) dialects.push_back(std::move(dialect));
  return dialects;
}

std::string version_of(Judgehost& judgehost, const Dialect& dialect, const std::stop_token& stop) {
  static const boost::regex kNumber{R"(\d+(?:\.\d+)+)"};
  if (dialect.version.empty()) return "";
  const auto toolchain = judgehost.toolchain(dialect.method.language);
  const Step step{.toolchain = toolchain,
                  .argv = expand(dialect.version, toolchain->placeholders),
                  .is_script = true,
                  .limits = kCompilerLimits};
  const StepResult asked = run_step(judgehost, step, stop);
  boost::smatch number;
  return asked.succeeded && boost::regex_search(asked.output, number, kNumber) ? number.str() : "";
}

}  // namespace judge::judge0
