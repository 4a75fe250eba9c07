#include "judge/language/gather.hpp"

#include "judge/language/notebook.hpp"
#include "judge/language/source_text.hpp"
#include "judge/language/tool_files.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

/// The folder that all the files are in. A Python package keeps its own, since imports name it.
std::string shared_folder(const Project& project, const Project::Positions& files) {
  std::string shared = files.empty() ? "" : project[files.front()].path;
  for (const size_t file : files) {
    shared = common_folder(shared, project[file].path);
    if (!project[file].has_syntax(Syntax::Python)) continue;
    for (const Mention& import : project[file].outline.imports)
      if (const auto module = project.python_module(file, import.name)) shared = common_folder(shared, module->root);
  }
  return shared;
}

void drop_tool_files(Files& files, const Languages& languages) {
  const std::vector<bool> is_tools = find_tool_files(names_in(files));
  Files own;
  for (size_t i = 0; i < files.size(); ++i)
    if (!is_tools[i]) own.push_back(files[i]);
  if (std::ranges::any_of(own, [&](const File& file) { return languages.is_code(file.name); })) files = std::move(own);
}

/// A file that cannot be read is left out, if another can start the program.
std::vector<HandedFile> examine_files(Files files, const Languages& languages, const GatherOptions& options) {
  std::vector<HandedFile> handed;
  std::string fault;
  for (File& file : files) {
    const std::string name = name_of_file(file.name);
    try {
      handed.push_back(examine_file(std::move(file), languages, options.encoding));
    } catch (const InputError& error) {
      fault = std::string{name}.append(": ").append(error.what());
    }
  }
  const auto starts = [](const HandedFile& own) { return own.file.outline.has_main; };
  if (!fault.empty() && std::ranges::none_of(handed, starts)) throw InputError{fault};
  return handed;
}

}  // namespace

void drop_other_languages(Files& files, const Languages& languages, const Language& wanted) {
  const auto is_wanted = [&](const File& file) { return wanted.is_source(file.name); };
  if (std::ranges::none_of(files, is_wanted)) return;
  std::erase_if(files, [&](const File& file) {
    const Language* own = languages.of_file(file.name);
    return own && !is_wanted(file) && !can_be_part_of(*own, wanted);
  });
}

Bytes worth_reading(const std::string& name, const Languages& languages) {
  if (is_notebook(name)) return kMaxNotebookSize;
  return languages.is_code(name) || languages.secondary_of_file(name) || may_be_data(name) ? kMaxSubmissionSize : 0;
}

HandedFile examine_file(File file, const Languages& languages, const std::string& stated) {
  if (is_notebook(file.name)) file = {.name = file.name + ".py", .bytes = script_of_notebook(file.bytes)};
  ProjectFile examined{.path = file.name, .language = languages.of_file(file.name)};
  examined.is_header = !examined.language && languages.is_code(file.name);
  examined.text = examined.is_code() ? source_text(file, stated) : file.bytes;
  // Code that is too large for a submission is refused whatever it says.
  const std::string_view code = std::string_view{examined.text}.substr(0, kMaxSubmissionSize);
  if (examined.language) examined.outline = outline_of(code, *examined.language);
  if (examined.is_header) examined.outline = outline_of_header(code);
  const bool converted = !stated.empty() && examined.is_code() && source_encoding(file, "").guessed;
  return {.bytes = converted ? examined.text : file.bytes, .file = std::move(examined)};
}

Packed pack_program(const std::vector<const HandedFile*>& handed, const Project& project, const Choice& choice,
                    Need least) {
  Project::Positions wanted;
  for (size_t file = 0; file < project.size(); ++file)
    if (choice.needs[file] <= least) wanted.push_back(file);
  const auto by_need_then_size = [&](size_t file) { return std::pair{choice.needs[file], handed[file]->bytes.size()}; };
  std::ranges::stable_sort(wanted, {}, by_need_then_size);
  Packed packed;
  Bytes size = 0;
  for (const size_t file : wanted) {
    const Bytes more = handed[file]->bytes.size();
    const bool has_room = packed.kept.size() < kMaxSubmissionFiles && size + more <= kMaxSubmissionSize;
    if (!has_room && choice.needs[file] != Need::Code) continue;
    size += more;
    packed.kept.push_back(file);
  }
  std::ranges::sort(packed.kept);

  const std::string shared = shared_folder(project, packed.kept);
  packed.files.reserve(packed.kept.size());
  for (const size_t file : packed.kept)
    packed.files.push_back({.name = project[file].path.substr(shared.size()), .bytes = handed[file]->bytes});
  return packed;
}

Packed gather_program(Files files, const Languages& languages, const GatherOptions& options) {
  drop_tool_files(files, languages);
  if (options.language) drop_other_languages(files, languages, *options.language);
  std::vector<HandedFile> examined = examine_files(std::move(files), languages, options);
  const bool has_source = std::ranges::any_of(examined, [](const HandedFile& own) { return own.file.language; });
  std::vector<const HandedFile*> handed;
  std::vector<const ProjectFile*> members;
  handed.reserve(examined.size());
  members.reserve(examined.size());
  for (const HandedFile& own : examined) {
    handed.push_back(&own);
    members.push_back(&own.file);
  }
  const Project project{members};
  Choice choice = choose_program(project, {.problem = options.problem});
  const std::set<std::string> named{options.named.begin(), options.named.end()};
  for (size_t file = 0; file < project.size(); ++file) {
    if (choice.needs[file] != Need::Unused || !named.contains(project[file].path)) continue;
    // With the language chosen by hand, a source can have any name. Else it gets the least need that is still packed.
    choice.needs[file] = has_source ? Need::Test : Need::Code;
    if (!has_source && !options.encoding.empty())
      examined[file].bytes = source_text({.name = project[file].path, .bytes = examined[file].bytes}, options.encoding);
  }
  return pack_program(handed, project, choice, Need::Test);
}

}  // namespace judge
