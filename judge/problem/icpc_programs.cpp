// An ICPC package's validators, grader and included files.
#include <fmt/core.h>

#include "judge/language/tokens.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/icpc.hpp"

namespace judge {
namespace {

/// The one program of a folder like output_validators/, which may also be the folder itself.
ProgramSource only_program(const Path& folder, const Languages& languages) {
  std::vector<Path> programs = entries_of(folder);
  std::erase_if(programs, [&](const Path& path) {
    return fs::is_directory(path) ? path.filename() == "__pycache__" : !languages.of_file(path);
  });
  if (programs.empty()) throw InputError{folder.string() + " has no program in a language that is known here"};
  if (programs.size() > 1 && folder.filename() != "output_validator") refuse_feature(folder, "more than one program");
  const Path& named_after = programs.size() == 1 ? programs.front() : folder;
  // A lone source file takes the headers beside it along.
  ProgramSource program = program_at(fs::is_directory(named_after) ? named_after : folder, languages);
  program.name = named_after.filename();
  return program;
}

/// Such as a README, or a header that lies beside the validators.
bool is_beside_validators(const Path& path, const Languages& languages) {
  if (fs::is_directory(path)) return path.filename() == "__pycache__";
  if (languages.of_file(path)) return false;
  return languages.is_code(path) || contains(words_of(".md .txt .pdf .yaml"), path.extension().native()) ||
         lower(path.stem().native()) == "readme";
}

void read_input_validators(const Path& folder, const Languages& languages, Problem& problem) {
  static const std::map<std::string, std::string> kScripts{{".ctd", "Checktestdata"}, {".viva", "VIVA"}};
  for (const Path& path : entries_of(folder)) {
    if (is_beside_validators(path, languages)) continue;
    if (const auto script = kScripts.find(path.extension()); script != kScripts.end())
      problem.unrun_validators[path.filename()] = fmt::format("{} scripts are not supported", script->second);
    else if (asks_for_python2(path))
      problem.unrun_validators[path.filename()] = "Python 2 is not supported";
    else
      add_validator(path.filename(), [&] { return program_at(path, languages); }, problem);
  }
}

/// Solutions may start no process, so with such a driver every one would get RE.
void refuse_forking(const SourceFile& file, const Languages& languages) {
  const Language* language = languages.of_file(file.name);
  if (!language) return;
  const std::string text = read_text(file.path, kMaxProgramFileSize);
  const std::vector<Token> tokens = tokenise(text, language->syntax);
  for (size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (tokens[i + 1].text != "(") continue;
    const bool calls_fork = tokens[i].text == "fork" && tokens[i + 2].text == ")";
    if (calls_fork || tokens[i].text == "ProcessBuilder")
      refuse_feature(file.path, "an included file that starts processes");
  }
}

void read_included(const Path& folder, const Languages& languages, Problem& problem) {
  for (const Path& own : entries_of(folder))
    problem.supplied.try_emplace(icpc_language(own.filename()), source_files(own));
  for (const auto& [language, files] : problem.supplied)
    for (const SourceFile& file : files) refuse_forking(file, languages);
  if (!problem.supplied.contains("default")) return;
  // These go to each language that has no folder of its own.
  const std::vector<SourceFile> defaults = problem.supplied.at("default");
  problem.supplied.erase("default");
  for (const Language* language : languages.all()) problem.supplied.try_emplace(language->family, defaults);
}

bool calls_for_grader(const Group& group) {
  return group.scoring == Scoring::Grader || std::ranges::any_of(group.members, calls_for_grader);
}

}  // namespace

std::string icpc_language(const std::string& code) {
  return code == "python3" || code == "python3numpy" ? "python" : code;
}

bool asks_for_python2(const Path& path) {
  if (!fs::is_regular_file(path)) return false;
  const std::string start = read_all(Fd::open(path, O_RDONLY), 256);
  return start.starts_with("#!") && has(start.substr(0, start.find('\n')), "python2");
}

void read_icpc_programs(const Path& folder, const IcpcSettings& settings, const Languages& languages,
                        Problem& problem) {
  const Path validator = folder / (fs::exists(folder / "output_validator") ? "output_validator" : "output_validators");
  if (settings.custom_validator)
    problem.programs[settings.interactive ? ProgramKind::Interactor : ProgramKind::Checker] =
        only_program(validator, languages);
  else if (!entries_of(validator).empty())
    problem.warn(validator.string() + " is ignored, as problem.yaml does not say `validation: custom`");
  for (const char* name : {"input_validators", "input_format_validators"})
    read_input_validators(folder / name, languages, problem);
  read_included(folder / "include", languages, problem);
}

void read_icpc_grader(const Path& folder, const Languages& languages, Problem& problem) {
  if (!calls_for_grader(problem.rules.scoring)) return;
  if (!fs::exists(folder / "graders"))
    throw InputError{(folder / "data").string() + " has `grading: custom`, and there is no graders/"};
  problem.programs[ProgramKind::Grader] = only_program(folder / "graders", languages);
}

}  // namespace judge
