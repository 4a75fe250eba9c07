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

/// A package's problem never replaces one that something else uses, or might.
void settle_problem_ids(Backend& backend, const std::vector<ShownContest>& contests, contest::Package& package) {
  Contest& contest = package.contents.contest;
  Strings taken = backend.problem_ids();
  taken.emplace_back("new");
  for (const ShownContest& other : contests)
    if (other.contest.name == contest.name)
      std::erase_if(taken, [&](const std::string& id) { return other.contest.has_problem(id); });
  for (const ShownContest& other : contests)
    for (const Contest::Problem& problem : other.contest.problems)
      if (other.contest.name != contest.name) taken.push_back(problem.id);
  for (const Assignment& assignment : backend.assignments().assignments) append(taken, assignment.problems());

  constexpr size_t kLongestPart = 16;
  for (size_t i = 0; i < contest.problems.size(); ++i) {
    std::string& id = contest.problems[i].id;
    if (package.problem_files[i].path.empty() || !contains(taken, id)) continue;
    const std::string prefixed_id = contest.name.substr(0, kLongestPart) + "-" + id.substr(0, kLongestPart);
    std::string free = prefixed_id;
    for (int number = 2; contains(taken, free) || contest.has_problem(free); ++number)
      free = fmt::format("{}-{}", prefixed_id, number);
    free = contest::identifier_like(free);
    package.warnings.emplace_back(fmt::format("the course has a problem {} already, so the package's is {}", id, free));
    id = free;
  }
}

/// A contest that is there already keeps a start that staff have given it, once that has come.
void settle_start(Contest& contest, const std::vector<ShownContest>& contests) {
  for (const ShownContest& other : contests) {
    const bool keeps_its_own =
        contest.start == Time{} || other.phase != ContestPhase::Upcoming || contest.end() < now();
    if (other.contest.name == contest.name && keeps_its_own) contest.start = other.contest.start;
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
  settle_start(contest, known);
  if (!request.start.empty()) contest.start = contest::parse_start(request.start, zone, now());
  keep_known_languages(backend, package);
  settle_jury_accounts(package, request.with_jury);
  settle_problem_ids(backend, known, package);

  const std::vector<ContestAccount> accounts = contests->put(package.contents, request.replace).accounts;
  ImportedContest imported;
  Messages warnings = package.warnings;
  add_problems_of(backend, package, request, warnings, imported.failures);
  imported.contest = contests->show(contest.name);
  imported.contest.accounts = accounts;
  append(warnings, imported.contest.warnings);
  imported.contest.warnings = std::move(warnings);
  return imported;
}

}  // namespace judge
