#include "judge/grading/file_store.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>

#include "judge/files/encoding.hpp"
#include "judge/files/hash.hpp"

namespace judge {
namespace {

/// As Python's `# coding: cp1251` does, on the first or the second line.
bool names_its_own_encoding(const std::string& source) {
  static const boost::regex kCodingLine{R"(\A(?:[^\n]*\n)?[ \t]*#[^\n]*coding[:=])"};
  return boost::regex_search(source.substr(0, kKiB), kCodingLine);
}

bool was_saved_on_windows(const Fd& file) {
  const std::string start = read_all(file, 4 * kKiB);
  return !detect_encoding(start).byte_order_mark.empty() || (has(start, "\r\n") && !is_binary(start));
}

}  // namespace

Hash FileStore::test(const Path& path) {
  if (!problem_.raw_tests) return store(path, kMaxTestSize, Treatment::Text);
  return store(path, kMaxTestSize, problem_.has_own_format ? Treatment::Raw : Treatment::PackageTest);
}

std::vector<StoredFile> FileStore::files(const std::vector<SourceFile>& files) {
  std::vector<StoredFile> stored;
  stored.reserve(files.size());
  for (const SourceFile& file : files) {
    const Treatment treatment = judgehost_.languages().is_code(file.name) ? Treatment::Code : Treatment::Raw;
    stored.push_back({clean_name(file.name), store(file.path, kMaxProgramFileSize, treatment)});
  }
  return stored;
}

std::vector<StoredFile> FileStore::raw_files(const std::vector<SourceFile>& files) {
  std::vector<StoredFile> stored;
  stored.reserve(files.size());
  for (const SourceFile& file : files)
    stored.push_back({file.name, store(file.path, kMaxProgramFileSize, Treatment::Raw)});
  return stored;
}

std::vector<StoredFile> FileStore::test_files(const std::vector<SourceFile>& files) {
  std::vector<StoredFile> stored;
  stored.reserve(files.size());
  for (const SourceFile& file : files) {
    // A file that is not UTF-8 may be binary without a zero in it, and a guess would spoil that.
    const std::string start = read_all(open_regular(file.path, kMaxTestSize), 64 * kKiB);
    const bool is_text = !is_binary(start) && !detect_encoding(start, problem_.rules.encoding).guessed;
    stored.push_back(
        {clean_name(file.name), is_text ? test(file.path) : store(file.path, kMaxTestSize, Treatment::Raw)});
  }
  return stored;
}

Messages FileStore::warnings() const {
  Messages all{problem_.warnings.begin(), problem_.warnings.end()};
  if (problem_.has_own_format)
    append(all, guesses_.warnings("name the encoding in problem.yaml, like `encoding: cp1251`"));
  else
    append(all, guesses_.warnings({"make a problem of it, and name the encoding for that", Remedy::MakeProblem}));
  if (!unclean_.empty())
    all.emplace_back(
        fmt::format("{}: the format allows no byte order mark or CRLF, and tests are used byte for byte; save {} "
                    "as plain UTF-8 with LF, or right solutions may fail",
                    problem_.folder.native(), some_files(unclean_, unclean_.front().parent_path().parent_path())));
  return all;
}

Hash FileStore::store(const Path& path, Bytes limit, Treatment treatment) {
  const std::string stamp = stamp_of(path);
  if (stamp.empty()) return read(path, limit, treatment).content;
  const Hash key =
      hash_of_parts({"problem's file", std::to_string(static_cast<int>(treatment)), problem_.rules.encoding, stamp});
  if (auto known = judgehost_.cache().recall(key)) return std::move(*known);
  const Stored stored = read(path, limit, treatment);
  if (!stored.has_warning) judgehost_.cache().note(key, stored.content);
  return stored.content;
}

FileStore::Stored FileStore::read(const Path& path, Bytes limit, Treatment treatment) {
  Cache& cache = judgehost_.cache();
  if (treatment == Treatment::Raw || treatment == Treatment::PackageTest) {
    const Fd file = open_regular(path, limit);
    const bool unclean = treatment == Treatment::PackageTest && was_saved_on_windows(file);
    if (unclean) unclean_.push_back(path);
    return {.content = cache.put(file), .has_warning = unclean};
  }
  std::string bytes = read_file(path, limit);
  if (treatment == Treatment::Code && names_its_own_encoding(bytes)) return {.content = cache.put(bytes)};
  const std::string& stated = problem_.rules.encoding;
  const bool guessed = guesses_.note(path, bytes, stated);
  if (treatment == Treatment::Text || !stated.empty()) bytes = clean_text(std::move(bytes), stated);
  return {.content = cache.put(bytes), .has_warning = guessed};
}

}  // namespace judge
