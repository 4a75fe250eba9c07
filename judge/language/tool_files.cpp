#include "judge/language/tool_files.hpp"

#include <map>
#include <set>

#include "judge/language/tokens.hpp"

namespace judge {
namespace {

constexpr std::string_view kEnvironmentFolders =
    "bin scripts lib lib64 libs include share dlls tools library etc ssl man pkgs conda-meta condabin envs";

/// What a folder is, by the files in it.
struct FolderSigns {
  bool environment = false, conda = false;
  bool project = false;  ///< It has a build tool's file.
  bool built = false;    ///< A build tool writes to it.
  bool pages = false;    ///< Its scripts are for a browser.
};

/// The folders of the paths as a tree, so that the cost does not grow with the square of their depth.
class FolderTree {
 public:
  /// The folders that lead to a file, from the top, as positions in `signs`. It adds those that are new.
  std::vector<size_t> chain(const Strings& parts) {
    std::vector<size_t> folders{0};
    for (size_t i = 0; i + 1 < std::min(parts.size(), kDeepest); ++i) {
      const size_t if_new = children_.size() + 1;
      const auto child = children_.try_emplace({folders.back(), parts[i]}, if_new).first;
      folders.push_back(child->second);
    }
    signs.resize(children_.size() + 1);
    return folders;
  }

  std::vector<FolderSigns> signs;

 private:
  static constexpr size_t kDeepest = 24;
  std::map<std::pair<size_t, std::string>, size_t> children_;  ///< By parent and name.
};

std::string_view ending_of(std::string_view name) { return name.substr(std::min(name.rfind('.'), name.size())); }

void note_signs(const Strings& parts, FolderTree& tree) {
  const std::vector<size_t> folders = tree.chain(parts);
  if (folders.size() != parts.size()) return;  // It is deeper than the tree goes.
  const std::string& name = parts.back();
  FolderSigns& here = tree.signs[folders.back()];
  here.environment |= name == "pyvenv.cfg";
  here.built |= is_among(name, "cmakecache.txt cachedir.tag");
  here.pages |= name == "index.html";
  here.project |= is_among(ending_of(name), ".iml .sln .vcxproj .cbp") ||
                  is_among(name,
                           "pom.xml build.gradle build.gradle.kts build.xml cargo.toml setup.py pyproject.toml "
                           "package.json cmakelists.txt");
  if (parts.size() < 2) return;
  const std::string& folder = parts[parts.size() - 2];
  FolderSigns& above = tree.signs[folders[folders.size() - 2]];
  above.conda |= folder == "conda-meta";
  above.environment |= folder == "conda-meta" ||
                       (is_among(folder, "bin scripts") && is_among(name, "activate activate.bat activate_this.py"));
}

bool is_tools_folder(const std::string& name, const FolderSigns& own, const FolderSigns& parent) {
  if (own.built && !own.project) return true;
  if (parent.environment && is_among(name, kEnvironmentFolders)) return true;
  if (parent.project && is_among(name, "target build out dist coverage gradle")) return true;
  return is_among(name, "nbproject _deps googletest googlemock gtest gmock catch2 htmlcov") ||
         name.starts_with("googletest-") || is_among(ending_of(name), ".egg-info .dist-info .xcodeproj .dsym");
}

bool is_tools_file(const std::string& name, const FolderSigns& folder) {
  if (folder.conda && name == "cwp.py") return true;
  if (folder.project && (is_among(name, "build.rs gulpfile.js gruntfile.js") || name.ends_with(".config.js")))
    return true;
  return is_among(name,
                  "module-info.java package-info.java mavenwrapperdownloader.java conftest.py get-pip.py catch.hpp "
                  "catch_amalgamated.hpp catch_amalgamated.cpp doctest.h acutest.h");
}

}  // namespace

std::vector<bool> find_tool_files(const Strings& paths) {
  FolderTree tree;
  for (const std::string& path : paths) note_signs(split(lower(path), '/'), tree);
  std::vector<bool> found;
  found.reserve(paths.size());
  for (const std::string& path : paths) {
    const Strings parts = split(lower(path), '/');
    const std::vector<size_t> folders = tree.chain(parts);
    bool is_tools = is_tools_file(parts.back(), tree.signs[folders.back()]);
    for (size_t i = 1; i < folders.size(); ++i) {
      const std::string& name = parts[i - 1];
      const FolderSigns& own = tree.signs[folders[i]];
      const FolderSigns& parent = tree.signs[folders[i - 1]];
      const bool is_generated_manual = own.pages && is_among(name, "doc docs javadoc html apidocs");
      is_tools |= is_tools_folder(name, own, parent) || (is_generated_manual && parts.back().ends_with(".js"));
      is_tools |= name == "obj" && parts.back().ends_with(".cs");  // MSBuild writes sources there.
    }
    found.push_back(is_tools);
  }
  return found;
}

std::vector<bool> find_tool_folders(const Strings& folders, const Strings& paths) {
  // A folder is a tool's if a file of no special name would be a tool's there.
  Strings with_probes = folders;
  for (std::string& folder : with_probes) folder += "file";
  append(with_probes, paths);
  std::vector<bool> found = find_tool_files(with_probes);
  found.resize(folders.size());
  return found;
}

bool is_editors_file(const std::string& path) {
  const std::string name = lower(path.substr(path.rfind('/') + 1));
  return name.ends_with('~') || name == "pyvenv.cfg" ||
         is_among(ending_of(name), ".iml .sln .vcxproj .filters .user .cbp .depend .layout .swp");
}

bool is_compiled(const std::string& path, std::string_view start) {
  constexpr std::string_view kMachO = "\xCF\xFA\xED\xFE";
  constexpr std::string_view kUniversalMachO = "\xCA\xFE\xBA\xBE";
  const std::string name = lower(path.substr(path.rfind('/') + 1));
  return start.starts_with(kMachO) || start.starts_with(kUniversalMachO) || name == "a.out" ||
         is_among(ending_of(name), ".so .dylib .dll .pdb .idb .ilk .pch .ipch .tlog .gcda .gcno .ppu .rlib .rmeta");
}

bool may_be_data(const std::string& path) {
  const std::string name = lower(path.substr(path.rfind('/') + 1));
  if (is_among(name, "a.out cmakelists.txt pom.xml package-lock.json") || name.starts_with("readme")) return false;
  return !ending_of(name).empty() &&
         !is_among(ending_of(name),
                   ".pdf .doc .docx .odt .rtf .ppt .pptx .md .html .png .jpg .jpeg .gif .heic .mp4 .mov .exe .dll .so "
                   ".dylib .a .lib .o .obj .d .gch .pch .ipch .pdb .idb .ilk .tlog .log .class .jar .pyc .pyd .whl "
                   ".rlib .rmeta .ppu .iml .sln .vcxproj .filters .user .cbp .depend .layout .dev .win .pbxproj "
                   ".cmake .gradle .kts .lock .bat .cmd .sh .bak");
}

}  // namespace judge
