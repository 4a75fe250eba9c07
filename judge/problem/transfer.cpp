#include "judge/problem/transfer.hpp"

#include <fmt/core.h>

#include <set>

#include "judge/files/archive.hpp"
#include "judge/files/confinement.hpp"
#include "judge/files/encoding.hpp"
#include "judge/files/new_folder.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/problem/edit_settings.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/pairing.hpp"
#include "judge/problem/scaffold.hpp"
#include "judge/problem/uploaded.hpp"

namespace judge {
namespace {

constexpr int kDeepestUpload = 16;

bool is_foreign_to_problem(const std::string& part) {
  static const Strings kNames{".git", ".hg", ".svn", "__MACOSX", ".DS_Store", kUploadedMark, kAddedMark};
  return contains(kNames, part);
}

void add_names_below(const Path& root, const Path& inner, Strings& names) {
  if (std::distance(inner.begin(), inner.end()) > kDeepestUpload)
    throw InputError{fmt::format("{} is over {} folders deep", (root / inner).native(), kDeepestUpload)};
  std::error_code error;
  for (const auto& entry : fs::directory_iterator{root / inner, error}) {
    const Path name = inner / entry.path().filename();
    if (is_foreign_to_problem(name.filename())) continue;
    if (entry.is_directory() && stays_within(root, root / name))
      add_names_below(root, name, names);
    else
      names.push_back(name);
    if (names.size() > kMostUploadedFiles)
      throw InputError{root.string() + " has more than " + counted(kMostUploadedFiles, "file"), Refusal::TooLarge};
  }
  if (error) throw InputError{fmt::format("cannot read {}: {}", (root / inner).native(), error.message())};
}

/// Writes what was uploaded below a folder, within the limits. A link only ever leads to a file there.
class UploadWriter {
 public:
  explicit UploadWriter(const Path& folder) : folder_{folder} {}

  void add(const std::string& name, std::string_view bytes) {
    const std::string inner = counted_name(name);
    total_ += bytes.size();
    if (total_ > kLargestUpload) refuse_size();
    if (inner.empty()) return;
    if (fs::exists(folder_.draft() / inner)) throw InputError{"the upload has `" + printable(inner) + "` twice"};
    folder_.add(inner, bytes);
  }

  void link(const std::string& name, const Path& target) {
    const std::string inner = counted_name(name);
    if (inner.empty()) return;
    const std::string to = clean_name(target.lexically_normal().native());
    if (!is_inner_name(to))
      throw InputError{"`" + printable(inner) + "` is a link that leads outside the upload; put the file itself there"};
    links_[inner] = to;
  }

  void unpack(const File& file) try {
    using Kind = Archive::Entry::Kind;
    Archive archive{file.bytes};
    while (const auto entry = archive.next()) {
      const Path name = decode_names({entry->name}).front();
      if (entry->kind == Kind::Link) {
        link(name, entry->hard_link ? Path{entry->link_target} : name.parent_path() / entry->link_target);
      } else if (entry->kind == Kind::File) {
        const auto bytes = archive.read(kMaxTestSize);
        if (!bytes) refuse_size();
        add(name, *bytes);
      } else {
        count();
      }
    }
  } catch (const InputError& error) {
    throw InputError{prefixed(printable(file.name) + ": ", message_of(error)), error.refusal};
  }

  void finish() const {
    for (const auto& [name, first] : links_) {
      std::string target = first;
      for (int step = 0; step < kDeepestUpload && links_.contains(target); ++step) target = links_.at(target);
      folder_.link(name, target);
    }
    folder_.commit();
  }

 private:
  [[noreturn]] static void refuse_size() {
    throw InputError{fmt::format("an upload may have up to {} a file, and {} in all when it is unpacked",
                                 format_size(kMaxTestSize), format_size(kLargestUpload)),
                     Refusal::TooLarge};
  }

  void count() {
    if (++count_ > kMostUploadedFiles)
      throw InputError{"an upload may have up to " + counted(kMostUploadedFiles, "file"), Refusal::TooLarge};
  }

  /// Empty for a file that is left out.
  std::string counted_name(const std::string& name) {
    count();
    std::string inner = clean_name(name);
    while (inner.starts_with("./")) inner.erase(0, 2);
    if (is_inner_name(inner) && std::ranges::any_of(split(inner, '/'), is_foreign_to_problem)) return "";
    require_problem_file_name(inner);
    return inner;
  }

  NewFolder folder_;
  FileLinks links_;
  Bytes total_ = 0;
  size_t count_ = 0;
};

bool is_one_archive(const Files& files) { return files.size() == 1 && is_archive(files.front().name); }

void write_uploaded(const Files& files, const FileLinks& links, const Path& folder) {
  UploadWriter writer{folder};
  if (is_one_archive(files))
    writer.unpack(files.front());
  else
    for (const File& file : files) writer.add(file.name, file.bytes);
  for (const auto& [name, target] : links) writer.link(name, target);
  writer.finish();
}

/// Without the folders that only wrap it. A link must not lead into those.
Path unwrapped_problem(Path folder) {
  while (!is_problem(folder)) {
    const std::vector<Path> inside = entries_of(folder);
    if (inside.size() != 1 || !fs::is_directory(inside.front())) {
      refuse_misnamed(folder / "problem.yaml");
      throw InputError{
          "these files have no problem.yaml, and are no package or folder of tests; make a problem of them",
          Remedy::MakeProblem};
    }
    folder = inside.front();
  }
  for (const std::string& name : names_of_problem_files(folder))
    if (!stays_within(folder, folder / name))
      throw InputError{"`" + printable(name) + "` is a link that leads outside the problem; put the file itself there"};
  return folder;
}

/// So that it has a place for its limits, and can be edited. It is judged as it was.
void give_own_format(const Path& folder, const ProblemUpload& upload) {
  const GivenLimits limits = parse_limits(upload.time, upload.memory);
  if (!limits.time || !limits.memory)
    throw InputError{"these tests state no limits; give a time limit and a memory limit", Remedy::StateLimits};
  const Confinement within{{folder}};
  std::vector<TestSource> tests = tests_in_folder(folder);
  if (const auto input = unpaired_input(folder, tests))
    throw InputError{input->string() + " has no answer; add its .out file, or remove it"};
  std::set<std::string> names;
  for (const TestSource& test : tests) names.insert(test.name);
  if (names.size() < tests.size()) name_after_inputs(tests);  // As with 1.in and input1.txt.
  for (const TestSource& test : tests) {
    write_file(folder / "tests" / (test.name + ".in"), read_file(test.input.value(), kMaxTestSize));
    write_file(folder / "tests" / (test.name + ".ans"), read_file(test.answer.value(), kMaxTestSize));
  }
  for (const TestSource& test : tests) {
    fs::remove(*test.input);
    fs::remove(*test.answer);
  }
  const Materials materials{.title = upload.title.empty() ? folder.filename().native() : upload.title,
                            .time = exact_time_text(*limits.time),
                            .memory = exact_size_text(*limits.memory),
                            .encoding = checked_encoding(upload.encoding)};
  write_file(folder / "problem.yaml", first_keys_for(materials, {}));
}

Messages make_of_materials(const ProblemUpload& upload, const Path& folder, const Languages& languages) {
  const Path scratch = folder.parent_path() / ".materials";
  const GivenLimits limits = parse_limits(upload.time, upload.memory);
  Materials materials{.inputs = {scratch / "inputs"},
                      .title = trim(upload.title).empty() ? folder.filename().native() : upload.title,
                      .time = limits.time ? exact_time_text(*limits.time) : "",
                      .memory = limits.memory ? exact_size_text(*limits.memory) : "",
                      .encoding = checked_encoding(upload.encoding)};
  UploadWriter inputs{scratch / "inputs"};
  for (const File& file : upload.inputs) {
    if (is_archive(file.name))
      inputs.unpack(file);
    else
      inputs.add(file.name, file.bytes);
  }
  inputs.finish();
  if (!upload.solution.empty()) {
    write_uploaded(upload.solution, {}, scratch / "solution");
    const std::vector<Path> given = entries_of(scratch / "solution");
    materials.solution = given.size() == 1 ? given.front() : scratch / "solution";
    if (!fs::is_directory(*materials.solution) && !languages.with_all().is_code(*materials.solution))
      throw InputError{"the solution must be a source file, and the name " + materials.solution->filename().string() +
                       " ends like none"};
  }
  const Scaffolded made = scaffold_problem(folder, materials, languages);
  if (!trim(upload.statement).empty()) write_file(folder / "statement.md", upload.statement);
  if (made.warning.empty()) return {};
  return {replace_all(made.warning, (scratch / "").native(), "")};
}

/// Empty unless all of the files are in one.
std::string top_folder_of(const Files& files) {
  const std::string top = files.front().name.substr(0, files.front().name.find('/'));
  const bool has_all = std::ranges::all_of(files, [&](const File& file) { return file.name.starts_with(top + "/"); });
  return has_all ? top : "";
}

std::string id_from_title(const std::string& title) {
  std::string words = lower(title);
  for (char& c : words)
    if (static_cast<unsigned char>(c) < 0x80 && !is_letter(c) && !is_digit(c)) c = ' ';
  return join(words_of(words), "-");
}

std::string id_shown_by(const ProblemUpload& upload) {
  if (!trim(upload.id).empty()) return std::string{trim(upload.id)};
  if (upload.files.empty()) return id_from_title(upload.title);
  const std::string& first = upload.files.front().name;
  return is_one_archive(upload.files) ? id_of_problem(Path{first}.filename()) : top_folder_of(upload.files);
}

}  // namespace

Strings names_of_problem_files(const Path& folder) {
  Strings names;
  add_names_below(folder, {}, names);
  std::ranges::sort(names, natural_less);
  return names;
}

ProblemUpload upload_of(const Path& path, Bytes limit) {
  const Path folder = path.filename() == "problem.yaml" ? normal_absolute_path(path).parent_path() : path;
  if (!fs::exists(folder)) throw InputError{"there is no folder or archive " + folder.string(), Refusal::NotFound};
  if (!is_problem(folder)) {
    refuse_misnamed(folder / "problem.yaml");
    throw InputError{
        folder.string() + " has no problem.yaml, and is no package or folder of tests; make a problem of it",
        Remedy::MakeProblem};
  }
  ProblemUpload upload{.id = id_of_problem(folder)};
  if (!fs::is_directory(folder)) {
    upload.files.push_back({.name = folder.filename(), .bytes = read_file(folder, limit)});
    return upload;
  }
  const Path real = fs::canonical(folder);
  const Confinement within{{folder}};
  Bytes total = 0;
  for (const std::string& name : names_of_problem_files(folder)) {
    const Fd file = open_regular(folder / name, kMaxTestSize);
    if (const std::string target = fs::canonical(folder / name).lexically_relative(real); target != name) {
      upload.links[clean_name(name)] = clean_name(target);
      continue;
    }
    total += size_of(file);
    if (total > limit)
      throw InputError{
          fmt::format("{} has more than {}; pack it as a zip, or put it into the course's folder of problems",
                      folder.native(), format_size(limit)),
          Refusal::TooLarge};
    upload.files.push_back({.name = clean_name(name), .bytes = read_all(file)});
  }
  return upload;
}

std::string id_of_upload(const ProblemUpload& upload) {
  constexpr size_t kLongestId = 100;
  if (upload.files.empty() && upload.inputs.empty())
    throw InputError{upload.solution.empty() && upload.title.empty()
                         ? "there are no files; give a problem's folder or archive"
                         : "there are no test inputs; give at least one"};
  if (!upload.files.empty() && (!upload.inputs.empty() || !upload.solution.empty()))
    throw InputError{"give a problem's files, or a solution and inputs to make one of, but not both"};
  std::string id = clean_name(id_shown_by(upload));
  if (id.empty()) throw InputError{"the problem needs an id, such as `sorting`"};
  if (id.size() > kLongestId || id != printable(id) || id.find_first_of("/\\") != std::string::npos ||
      id.starts_with('.') || id.starts_with('-') || is_archive(id))
    throw InputError{fmt::format("`{}` cannot be an id; give up to {} letters, digits and `-`, such as `sorting`",
                                 printable(shorten(id, kLongestId)), kLongestId)};
  return id;
}

void require_problem_file_name(const std::string& name) {
  constexpr size_t kLongestPart = 255;
  constexpr size_t kLongestName = 1000;
  const std::string shown = printable(shorten(name, kLongestPart));
  if (!is_inner_name(name)) throw InputError{"`" + shown + "` is no name of a file within the problem's folder"};
  const Strings parts = split(name, '/');
  const bool has_long_part = std::ranges::any_of(parts, [](const auto& part) { return part.size() > kLongestPart; });
  if (has_long_part || name.size() > kLongestName || std::ssize(parts) > kDeepestUpload)
    throw InputError{fmt::format("the name `{}` is too long, or over {} folders deep", shown, kDeepestUpload)};
  if (std::ranges::any_of(parts, is_foreign_to_problem))
    throw InputError{"`" + shown + "` is not a file of the problem, and cannot be changed"};
}

void unpack_upload(const File& archive, const Path& folder) {
  UploadWriter writer{folder};
  writer.unpack(archive);
  writer.finish();
}

Messages lay_out_upload(const ProblemUpload& upload, const Path& folder, const Languages& languages) {
  if (upload.files.empty()) return make_of_materials(upload, folder, languages);
  const Path scratch = folder.parent_path() / ".upload/files";
  write_uploaded(upload.files, upload.links, scratch);
  fs::rename(unwrapped_problem(scratch), folder);
  if (format_of_problem(folder) == ProblemFormat::Plain) give_own_format(folder, upload);
  return {};
}

}  // namespace judge
