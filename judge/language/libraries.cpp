#include "judge/language/libraries.hpp"

#include "judge/language/project.hpp"
#include "judge/language/tokens.hpp"

namespace judge {
namespace {

/// The folder of libraries itself, and each that is directly in it.
Strings library_folders(const Strings& names) {
  Strings folders{kLibraryFolder};
  for (const std::string& name : names) {
    const std::string folder = kLibraryFolder + name.substr(0, name.find('/') + 1);
    if (!contains(folders, folder)) folders.push_back(folder);
  }
  return folders;
}

Strings library_files_like(const Strings& names, std::string_view extensions) {
  Strings paths;
  for (const std::string& name : names)
    if (is_among(extension_of(name), extensions)) paths.push_back(kLibraryFolder + name);
  return paths;
}

}  // namespace

Strings library_path_of(const Strings& names, Syntax syntax) {
  if (syntax == Syntax::Java) return library_files_like(names, ".jar");
  if (syntax != Syntax::Python || names.empty()) return {};
  Strings path = library_folders(names);
  // A folder that is a package is imported by its name, and its modules must not hide the standard ones.
  std::erase_if(path, [&](const std::string& folder) {
    return contains(names, folder.substr(std::string_view{kLibraryFolder}.size()) + "__init__.py");
  });
  append(path, library_files_like(names, ".whl .zip"));
  return path;
}

Strings library_includes_of(const Strings& names, const Language& language) {
  if (std::ranges::none_of(names, [&](const std::string& name) { return language.is_header(name); })) return {};
  Strings options;
  for (const std::string& folder : library_folders(names))
    append(options, {"-isystem" + folder, "-isystem" + folder + "include"});
  return options;
}

Strings library_archives_of(const Strings& names) { return library_files_like(names, ".a .o"); }

void add_libraries(const Files& libraries, Recipe& recipe) {
  if (libraries.empty()) return;
  const Language& language = recipe.toolchain->language;
  const Strings names = names_in(libraries);
  Layout& layout = recipe.layout;
  const auto is_in_their_place = [](const std::string& name) { return (name + "/").starts_with(kLibraryFolder); };
  std::erase_if(layout.files, [&](const File& file) { return is_in_their_place(file.name); });
  for (const File& file : libraries) {
    layout.files.push_back({.name = kLibraryFolder + file.name, .bytes = file.bytes});
    if (language.syntax != Syntax::C) layout.data.push_back(layout.files.back().name);
  }
  recipe.library_path = library_path_of(names, language.syntax);
  if (language.syntax == Syntax::Java && !recipe.library_path.empty())
    append(layout.arguments, {"-cp", ".:" + join(recipe.library_path, ":")});
  if (language.syntax != Syntax::C) return;
  append(layout.arguments, library_includes_of(names, language));
  append(layout.arguments, library_archives_of(names));
}

}  // namespace judge
