#include "judge/service/contests/import.hpp"

#include <fmt/format.h>

#include "judge/contest/package.hpp"
#include "judge/contest/rules.hpp"
#include "judge/files/archive.hpp"
#include "judge/files/hash.hpp"
#include "judge/problem/transfer.hpp"
#include "sandbox/scratch.hpp"

namespace judge {
namespace {

/// A private folder that holds it under its own name, which is the contest's if the package gives none.
sandbox::Folder unpacked_contest(const File& archive) {
  sandbox::Folder above{fs::temp_directory_path() / ("judge-contest-" + random_hex(8))};
  fs::create_directory(above.path());
  fs::permissions(above.path(), fs::perms::owner_all);
  const std::string name = contest::identifier_like(without_archive_extension(Path{archive.name}.filename()));
  unpack_upload(archive, above.path() / (name.empty() ? "contest" : name));
  return above;
}

void keep_known_languages(Backend& backend, contest::Package& package) {
  const Strings known = backend.languages().ids();
  Strings kept;
  Strings unknown;
  for (const std::string& id : package.contents.contest.languages) {
    const std::string own = id == "python3" ? "python" : id;  // The family, which has PyPy too.
    (contains(known, own) ? kept : unknown).push_back(own);
  }
  package.contents.contest.languages = kept;
  if (!unknown.empty())
    package.warnings.emplace_back("the judge does not know these languages: " + join(unknown, ", ") +
                                  (kept.empty() ? "; the contest allows all that it does" : ""));
}

void settle_jury_accounts(contest::Package& package, bool with_jury) {
  std::vector<ContestAccount>& accounts = package.contents.accounts;
  const auto is_jury = [](const ContestAccount& account) { return account.role != Role::Student; };
  const auto count = static_cast<size_t>(std::ranges::count_if(accounts, is_jury));
  if (count == 0 || with_jury) return;
  std::erase_if(accounts, is_jury);
  package.warnings.emplace_back("left out: " + counted(count, "account") +
                                    " of the jury, who would be staff of the whole course; take them if you trust "
                                    "their passwords",
                                Remedy::TakeJuryAccounts);
}

/// Those of assignments and of other contests.
Strings problems_used_elsewhere(Backend& backend, const std::vector<ShownContest>& contests, const std::string& name) {
  Strings used;
  for (const ShownContest& other : contests)
    for (const Contest::Problem& problem : other.contest.problems)
      if (other.contest.name != name) used.push_back(problem.id);
  for (const Assignment& assignment : backend.assignments().assignments) append(used, assignment.problems());
  return used;
}

/// The ids that a package's problem may have in the course, from the best.
Strings ids_for_problem(const std::string& contest, const std::string& id) {
  constexpr size_t kLongestPart = 16;
  constexpr int kHighestSuffix = 99;
  const std::string with_contest =
      contest::identifier_like(contest.substr(0, kLongestPart) + "-" + id.substr(0, kLongestPart));
  Strings ids{id, with_contest};
  for (int number = 2; number <= kHighestSuffix; ++number) ids.push_back(fmt::format("{}-{}", with_contest, number));
  return ids;
}

/// A package's problem keeps the id that it has in the contest, and never replaces one that something else uses.
void settle_problem_ids(Backend& backend, const std::vector<ShownContest>& contests, const Contest& stored,
                        contest::Package& package) {
  Contest& contest = package.contents.contest;
  const Strings used = problems_used_elsewhere(backend, contests, contest.name);
  Strings taken = backend.problem_ids();
  append(taken, used);
  taken.emplace_back("new");
  Strings settled;
  for (size_t i = 0; i < contest.problems.size(); ++i) {
    std::string& id = contest.problems[i].id;
    Path& files = package.problem_files[i].path;
    if (files.empty()) continue;
    Strings ids = ids_for_problem(contest.name, id);
    std::erase_if(
        ids, [&](const std::string& own) { return contains(settled, own) || (own != id && contest.has_problem(own)); });
    auto chosen = std::ranges::find_if(ids, [&](const std::string& own) { return stored.has_problem(own); });
    if (chosen == ids.end()) {
      chosen = std::ranges::find_if(ids, [&](const std::string& own) { return !contains(taken, own); });
      if (chosen == ids.end()) throw InputError{"the course has too many problems like " + id + "; give it another id"};
      if (*chosen != id)
        package.warnings.emplace_back("the course has a problem " + id + " already, so the package's is " + *chosen);
    } else if (contains(used, *chosen)) {
      package.warnings.emplace_back(*chosen + " is not replaced, since an assignment or another contest has it too");
      files.clear();
    }
    id = settled.emplace_back(*chosen);
  }
}

Message about_problem(const std::string& id, const Message& message) {
  return message.text.starts_with(id) ? message : prefixed(id + ": ", message);
}

void add_problems_of(Backend& backend, const contest::Package& package, const ContestImportRequest& request,
                     Messages& warnings, Messages& failures) {
  const std::vector<Contest::Problem>& problems = package.contents.contest.problems;
  for (size_t i = 0; i < problems.size(); ++i) {
    request.on_progress(i, problems.size());
    const contest::Package::ProblemFiles& files = package.problem_files[i];
    const std::string& id = problems[i].id;
    try {
      if (files.path.empty()) {
        if (contains(backend.problem_ids(), id)) backend.add_problem(id, /*replace=*/false);
        continue;
      }
      ProblemUpload upload = upload_of(files.path, request.largest_problem);
      upload.id = id;
      upload.replace = true;
      upload.time = files.time_limit ? fmt::format("{} ms", files.time_limit->count()) : request.time;
      upload.memory = request.memory;
      for (const Message& warning : backend.upload_problem(std::move(upload)).warnings)
        warnings.push_back(about_problem(id, warning));
    } catch (const InputError& error) {
      failures.push_back(about_problem(id, message_of(error)));
    }
  }
  request.on_progress(problems.size(), problems.size());
}

}  // namespace

ImportedContest import_contest(Backend& backend, const ContestImportRequest& request) {
  std::optional<sandbox::Folder> unpacked;
  if (request.archive)
    unpacked = unpacked_contest(*request.archive);
  else if (is_archive(request.path) && fs::is_regular_file(request.path))
    unpacked = unpacked_contest({.name = request.path.filename(), .bytes = read_file(request.path, kLargestUpload)});
  const std::string zone = backend.settings().zone;
  contest::Package package = contest::read_package(unpacked ? unpacked->path() : request.path, zone);

  const std::unique_ptr<ContestBackend> contests = backend.contests();
  const std::vector<ShownContest> known = contests->list().contests;
  Contest& contest = package.contents.contest;
  if (!request.name.empty()) contest.name = request.name;
  const auto stored = std::ranges::find(known, contest.name, [](const ShownContest& own) { return own.contest.name; });
  // A start that staff have given stays, unless the package has one that is of use.
  if (stored != known.end() && contest.end() < now()) contest.start = stored->contest.start;
  if (!request.start.empty()) contest.start = contest::parse_start(request.start, zone, now());
  keep_known_languages(backend, package);
  settle_jury_accounts(package, request.with_jury);
  settle_problem_ids(backend, known, stored == known.end() ? Contest{} : stored->contest, package);

  const ShownContest put = contests->put(package.contents, request.replace);
  if (!request.start.empty() && put.contest.start != contest.start)
    package.warnings.emplace_back("its start stays too; change that among its settings");
  append(package.warnings, put.warnings);
  ImportedContest imported;
  Messages warnings = package.warnings;
  add_problems_of(backend, package, request, warnings, imported.failures);
  imported.contest = contests->show(contest.name);
  imported.contest.accounts = put.accounts;
  append(warnings, imported.contest.warnings);
  imported.contest.warnings = std::move(warnings);
  return imported;
}

}  // namespace judge
