#include "judge/service/problems/export.hpp"

#include <fmt/core.h>

#include "judge/files/archive.hpp"
#include "judge/files/hash.hpp"
#include "judge/files/new_folder.hpp"
#include "judge/grading/prepare.hpp"
#include "judge/grading/producer.hpp"
#include "judge/grading/revision_folder.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/problems.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

struct CheckedExport {
  ExportedProblem report;
  StoredFolder folder;
};

void fill_with(const NewFolder& target, Judgehost& judgehost, const StoredFolder& folder) {
  for (const StoredFile& file : folder.files) target.add(file.name, read_all(judgehost.open(file.content)));
  for (const auto& [name, other] : folder.links) target.link(name, other);
}

/// All of a revision but its words, its history, and the bytes of plugins, which differ from compiler to compiler.
std::string substance_of(const Revision& revision) {
  Revision kept{{.feedback = revision.feedback, .input_format = revision.input_format, .shown = revision.shown}};
  kept.programs = revision.programs;
  kept.more_validators = revision.more_validators;
  for (auto& [kind, program] : kept.programs)
    if (program.language.empty()) program.files.clear();
  return grading_hash(revision) + to_json(kept);
}

void require_to_stand_alone(const Problem& problem, const Path& plugins) {
  if (problem.inferred_time) throw InputError{"its time limit would be measured anew"};
  for (const Path& path : files_of(problem))
    if (path.parent_path() != plugins && !fs::canonical(path).native().starts_with((problem.folder / "").native()))
      throw InputError{"it needs " + path.filename().string() + ", from outside its folder"};
}

/// Preparing finds generated tests in the cache, which another machine has not got.
void require_steady_generator(Course& course, const Problem& problem, const Revision& revision) {
  Producer generator{course.judgehost, revision, ProgramKind::Generator, course.stop};
  for (size_t i = 0; i < problem.tests.size(); ++i) {
    const TestSource& test = problem.tests[i];
    if (!test.is_generated()) continue;
    const Hash again = hash_of(generator.run(test.arguments, sandbox::Input{}).output.file());
    if (again != revision.tests[i].input)
      throw InputError{"its generator does not give the same test `" + test.name + "` twice"};
  }
}

/// Throws an InputError that says why, unless a course that has only this folder would judge as the revision does.
void require_same_problem(Course& course, const StoredFolder& folder, const Revision& revision) {
  Judgehost& judgehost = course.judgehost;
  const Path plugins = judgehost.installation().plugins();
  const NewFolder scratch{judgehost.cache().folder() / ("export-" + random_hex(8))};
  fs::permissions(scratch.draft(), fs::perms::owner_all);
  fill_with(scratch, judgehost, folder);
  try {
    const Problem problem = load_problem(scratch.draft(), {judgehost.languages(), plugins, judgehost.cache().folder()});
    require_to_stand_alone(problem, plugins);
    const Revision again = prepare(judgehost, problem, course.stop);
    if (substance_of(again) != substance_of(revision)) throw InputError{"it would not be judged as it is here"};
    require_steady_generator(course, problem, again);
  } catch (const InputError& error) {
    const std::string place = fs::canonical(scratch.draft());
    throw InputError{replace_all(replace_all(error.what(), place, revision.id), scratch.draft().native(), revision.id)};
  }
}

/// The author's files as they are now, and as the course kept them.
std::vector<StoredFolder> authors_folders(Course& course, const Revision& revision, const Path& source) {
  std::vector<StoredFolder> folders;
  try {
    if (!source.empty() && is_problem(source))
      folders.push_back(
          whole_folder(course.judgehost, own_files(course.catalog.load(source), revision.rules.limits.time)));
  } catch (const InputError& error) {
    course.catalog.warn(message_of(error));
  }
  auto kept = course.database.read([&](store::Connection& db) { return store::find_own_files(db, revision.id); });
  if (kept && kept->revision == revision.hash) folders.push_back(std::move(kept->folder));
  return folders;
}

CheckedExport checked_export(Course& course, const std::string& id) {
  const auto known = [&] {
    return course.database.read([&](store::Connection& db) { return store::find_problem(db, id); });
  };
  ExportedProblem report{.problem = id};
  RevisionPtr revision;
  Path source;
  try {
    revision = course.publisher.current(id);
    source = known().value().folder;
  } catch (const InputError& error) {
    if (error.refusal != Refusal::BrokenProblem || !known()) throw;
    revision = course.catalog.revision(known()->revision);
    report.warnings.emplace_back(
        fmt::format("{} is broken, so this is its last revision that worked: {}", id, error.what()));
  }

  std::string fault;
  const auto is_faithful = [&](const StoredFolder& folder) {
    try {
      require_same_problem(course, folder, *revision);
      return true;
    } catch (const InputError& error) {
      fault = error.what();
      return false;
    }
  };
  for (StoredFolder& folder : authors_folders(course, *revision, source)) {
    if (!is_faithful(folder)) continue;
    const std::vector<Path> left_out{folder.left_out.begin(), folder.left_out.end()};
    if (!left_out.empty())
      report.warnings.emplace_back(id + " is exported without what it does not use: " + some_files(left_out, ""));
    return {std::move(report), std::move(folder)};
  }
  if (!fault.empty())
    report.warnings.emplace_back(
        fmt::format("a copy of the files of {} would not do, so it is written anew: {}", id, fault));
  for (const ExportForm form : {ExportForm::Generated, ExportForm::Exact}) {
    report.form = form;
    if (StoredFolder folder = generated_folder(course.judgehost, *revision, form); is_faithful(folder))
      return {std::move(report), std::move(folder)};
  }
  throw InputError{fmt::format("{} cannot be exported from this machine: {}", id, fault), Refusal::BrokenProblem};
}

}  // namespace

ExportedProblem export_problem(Course& course, const Viewer& viewer, const std::string& id, const Path& folder) {
  require(viewer, Action::ReadSecrets);
  require_new_or_empty(folder);
  CheckedExport checked = checked_export(course, id);
  const NewFolder target{folder};
  fill_with(target, course.judgehost, checked.folder);
  if (course.stop.stop_requested()) throw sandbox::Cancelled{};
  target.commit();
  return std::move(checked.report);
}

PackedProblem pack_problem(Course& course, const Viewer& viewer, const std::string& id) {
  constexpr Bytes kLargestSent = 256 * kMiB;
  require(viewer, Action::ReadSecrets);
  const CheckedExport checked = checked_export(course, id);
  Bytes total = 0;
  for (const StoredFile& file : checked.folder.files) total += size_of(course.judgehost.open(file.content));
  if (total > kLargestSent)
    throw InputError{
        fmt::format("{} has {}, and a daemon sends up to {}; export it on the server, from its data folder", id,
                    format_size(total), format_size(kLargestSent)),
        Remedy::ChooseDataFolder, Refusal::TooLarge};
  PackedProblem packed{checked.report};
  packed.links = checked.folder.links;
  for (const StoredFile& file : checked.folder.files)
    packed.files.push_back({file.name, read_all(course.judgehost.open(file.content))});
  return packed;
}

ExportedProblem unpack_problem(const PackedProblem& packed, const Path& folder) {
  const NewFolder target{folder};
  for (const File& file : packed.files) target.add(file.name, file.bytes);
  for (const auto& [name, other] : packed.links) target.link(name, other);
  target.commit();
  return packed;
}

std::string zip_problem(Course& course, const Viewer& viewer, const std::string& id) {
  const PackedProblem packed = pack_problem(course, viewer, id);
  return zipped(packed.files, packed.links, id);
}

Messages write_exported_problem(Course& course, const std::string& id, const Path& folder) {
  return export_problem(course, Viewer::local(), id, folder).warnings;
}

void write_stored_problem(Course& course, const std::string& id, const Path& folder) {
  const auto kept = course.database.read([&](store::Connection& db) { return store::find_own_files(db, id); });
  const RevisionPtr revision = course.catalog.published(id);
  if (!kept || !revision || kept->revision != revision->hash) {
    write_exported_problem(course, id, folder);
    return;
  }
  const NewFolder target{folder};
  fill_with(target, course.judgehost, kept->folder);
  target.commit();
}

}  // namespace judge
