#include "judge/grading/revision_folder.hpp"

#include "judge/files/encoding.hpp"
#include "judge/files/hash.hpp"
#include "judge/files/new_folder.hpp"
#include "judge/problem/exact_rules.hpp"
#include "judge/problem/native_writer.hpp"

namespace judge {
namespace {

/// Gives each file of a revision a path in the folder. Its names come from a database, and may be anything.
class FilePlacer {
 public:
  /// Returns the path: the wanted one, unless that is unfit or taken.
  std::string place(std::string path, const Hash& content) {
    const auto known = contents_.find(path);
    if (known != contents_.end() && known->second == content) return path;
    if (!is_free(path)) path = "renamed/" + std::to_string(contents_.size());
    contents_[path] = content;
    return path;
  }

  void place_all(const std::string& folder, std::vector<StoredFile>& files) {
    for (StoredFile& file : files) file.content = place(folder + "/" + file.name, file.content);
  }

  [[nodiscard]] StoredFolder folder() const {
    StoredFolder all;
    for (const auto& [path, content] : contents_) all.files.push_back({path, content});
    return all;
  }

 private:
  [[nodiscard]] bool is_free(const std::string& path) const {
    constexpr size_t kLongestPath = 250;
    if (!is_inner_name(path) || path.size() > kLongestPath) return false;
    for (Path above = path; !above.empty(); above = above.parent_path())
      if (contents_.contains(above)) return false;
    const auto next = contents_.lower_bound(path + "/");
    return next == contents_.end() || !next->first.starts_with(path + "/");
  }

  std::map<std::string, Hash> contents_;
};

bool has_unclean_tests(Judgehost& judgehost, const Revision& revision) {
  const auto is_unclean = [&](const Hash& content) {
    return hash_of(clean_text(read_all(judgehost.open(content)), revision.rules.encoding)) != content;
  };
  return std::ranges::any_of(revision.tests,
                             [&](const Test& test) { return is_unclean(test.input) || is_unclean(test.answer); });
}

/// Empty if the program is none of the bundled plugins.
std::string bundled_name_of(Judgehost& judgehost, const Program& program) {
  if (!program.language.empty() || program.files.size() != 1) return "";
  for (const Path& library : entries_of(judgehost.installation().plugins()))
    if (hash_of(open_regular(library, kMaxProgramFileSize)) == program.files.front().content) return library.stem();
  return "";
}

/// A package's statement has a folder of its own, from which it may refer to those beside it. Ours is at the top.
void place_statement_files(FilePlacer& placer, Revision& revision) {
  for (const StoredFile& file : revision.statement_files) {
    std::string wanted = file.name;
    while (wanted.starts_with("../")) wanted.erase(0, 3);
    const std::string path = placer.place(wanted, file.content);
    std::ranges::replace(revision.attachments, file.name, path);
    if (path == file.name) continue;
    for (auto& [language, text] : revision.statement) text = replace_all(text, file.name, path);
  }
}

/// The revision, with paths in place of its hashes.
Revision placed_by(FilePlacer& placer, Revision revision) {
  for (Test& test : revision.tests) {
    test.input = placer.place("tests/" + test.name + ".in", test.input);
    test.answer = placer.place("tests/" + test.name + ".ans", test.answer);
    if (!test.errors.empty()) test.errors = placer.place("tests/" + test.name + ".err", test.errors);
    placer.place_all("tests/" + test.name + ".files", test.files);
    placer.place_all("tests/" + test.name + ".expected", test.expected);
  }
  std::map<Hash, std::string> plugin_folders;  // One library can have several roles, and goes with the first.
  for (auto& [kind, program] : revision.programs) {
    std::string folder = name_of(kind);
    const bool is_plugin = program.language.empty() && !program.files.empty();
    if (is_plugin) {
      const Hash library = program.files.front().content;
      plugin_folders.try_emplace(library, folder);
      folder = plugin_folders.at(library);
    }
    placer.place_all(folder, program.files);
  }
  int validators = 1;  // The first is among the programs.
  for (Program& program : revision.more_validators) {
    ++validators;
    placer.place_all("validator-" + std::to_string(validators), program.files);
  }
  int accepted = 0;
  for (Program& program : revision.accepted)
    placer.place_all("submissions/AC/" + std::to_string(++accepted), program.files);
  for (auto& [language, files] : revision.supplied)
    placer.place_all(language.empty() ? "supplied" : "supplied-" + language, files);
  for (auto& [role, files] : revision.task_files) placer.place_all(name_of(role), files);
  place_statement_files(placer, revision);
  return revision;
}

StoredFolder amended_part(Judgehost& judgehost, const OwnFiles& own) {
  StoredFolder folder{.links = own.links, .left_out = own.left_out};
  for (const File& file : own.amended) folder.files.push_back({file.name, judgehost.cache().put(file.bytes)});
  return folder;
}

}  // namespace

StoredFolder whole_folder(Judgehost& judgehost, const OwnFiles& own) {
  StoredFolder folder = amended_part(judgehost, own);
  for (const auto& [name, path] : own.files) {
    if (fs::file_size(path) > kMaxTestSize)
      folder.left_out.push_back(name);
    else
      folder.files.push_back({name, judgehost.cache().put(open_regular(path, kMaxTestSize))});
  }
  return folder;
}

StoredFolder compact_folder(Judgehost& judgehost, const OwnFiles& own, const Problem& problem,
                            const Revision& revision) {
  std::map<Path, Hash> tests;
  for (size_t i = 0; i < problem.tests.size(); ++i) {
    if (const auto& input = problem.tests[i].input) tests[fs::canonical(*input)] = revision.tests.at(i).input;
    if (const auto& answer = problem.tests[i].answer) tests[fs::canonical(*answer)] = revision.tests.at(i).answer;
  }
  std::set<Path> used;
  for (const Path& path : files_of(problem)) used.insert(fs::canonical(path));

  StoredFolder folder = amended_part(judgehost, own);
  std::multimap<Bytes, std::string> unused_by_size;
  for (const auto& [name, path] : own.files) {
    const Path real = fs::canonical(path);
    if (tests.contains(real))
      folder.files.push_back({name, tests.at(real)});
    else if (used.contains(real))
      folder.files.push_back({name, judgehost.cache().put(open_regular(path, kMaxTestSize))});
    else
      unused_by_size.emplace(fs::file_size(path), name);
  }
  constexpr Bytes kRoomForUnused = 8 * kMiB;
  constexpr Bytes kLeastRoomForFile = 4 * kKiB;
  Bytes total = 0;
  for (const auto& [size, name] : unused_by_size) {
    total += std::max(size, kLeastRoomForFile);
    if (total > kRoomForUnused)
      folder.left_out.push_back(name);
    else
      folder.files.push_back({name, judgehost.cache().put(open_regular(own.files.at(name), kRoomForUnused))});
  }
  std::erase_if(folder.links, [&](const auto& link) {
    const auto& [name, target] = link;
    return contains(folder.left_out, target);
  });
  return folder;
}

StoredFolder generated_folder(Judgehost& judgehost, const Revision& revision, ExportForm form) {
  FilePlacer placer;
  const auto add_text = [&](const std::string& path, const std::string& text) {
    placer.place(path, judgehost.cache().put(text));
  };
  const Revision placed = placed_by(placer, revision);
  for (const auto& [language, text] : placed.statement)
    add_text(language.empty() ? "statement.md" : "statement." + language + ".md", text);

  WritingNotes notes{.raw_tests = has_unclean_tests(judgehost, revision)};
  if (form == ExportForm::Exact) {
    add_text("problem.yaml", yaml_for_exact_rules(placed, notes, "rules.json"));
    add_text("rules.json", exact_rules_text(placed));
    return placer.folder();
  }
  if (revision.programs.contains(ProgramKind::Reference))
    notes.bundled_plugin = bundled_name_of(judgehost, revision.programs.at(ProgramKind::Reference));
  for (const Sample& sample : revision.shown) add_text("tests/" + sample.name + ".interaction", sample.interaction);
  add_text("problem.yaml", native_yaml(placed, notes));
  StoredFolder folder = placer.folder();
  if (!notes.bundled_plugin.empty())
    std::erase_if(folder.files, [](const StoredFile& file) { return file.name.starts_with("reference/"); });
  return folder;
}

}  // namespace judge
