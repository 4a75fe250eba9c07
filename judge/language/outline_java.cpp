// Java: the package, the types, and the class that has `main`.

#include "judge/language/outline.hpp"

namespace judge {
namespace {

bool declares_type(const TokenList& words, size_t at) {
  return is_among(words[at], "class interface enum record") && words[at - 1] != "." && words.is_name(at + 1);
}

/// How well a method suits as the start, in the order of Java's launcher. A higher one is better.
enum class MainRank : uint8_t { NoMain, Other, OtherInPublicClass, Classic, ClassicInPublicClass };

MainRank rank_as_main(const TokenList& words, size_t at, bool in_public_class) {
  if (!words.spell(at, {"void", "main", "("})) return MainRank::NoMain;
  const bool is_static = words[at - 1] == "static" || words[at - 2] == "static" || words[at - 3] == "static";
  const bool takes_arguments = words[at + 3] != ")";
  if (is_static && takes_arguments) return in_public_class ? MainRank::ClassicInPublicClass : MainRank::Classic;
  return in_public_class ? MainRank::OtherInPublicClass : MainRank::Other;
}

void note_types(const TokenList& words, Outline& outline, std::set<std::string_view>& nested) {
  constexpr size_t kLongestName = 240;  // A class is a file, and this bounds the cost of deep nesting.
  constexpr size_t kDeepest = 1000;
  Strings enclosing{""};  // For each open brace, the type that it is in.
  std::string declared;
  bool is_public = false;
  MainRank best = MainRank::NoMain;
  for (size_t i = 0; i < words.size() && enclosing.size() < kDeepest; ++i) {
    const std::string around = enclosing.back();
    is_public |= words[i] == "public";
    if (declares_type(words, i) && around.empty()) {
      declared = words[i + 1].substr(0, kLongestName);
      outline.defines.insert(declared);
      if (is_public) outline.public_class = declared;
    } else if (declares_type(words, i)) {
      declared = std::string{around}.append("$").append(words[i + 1]).substr(0, kLongestName);
      nested.insert(words[i + 1]);
    } else if (words[i] == "{") {
      enclosing.push_back(declared.empty() ? around : declared);
      declared.clear();
    } else if (words[i] == "}" && enclosing.size() > 1) {
      enclosing.pop_back();
      is_public = false;
    } else if (const MainRank rank = rank_as_main(words, i, around == outline.public_class); rank > best) {
      best = rank;
      outline.has_main = true;
      outline.main_class = around;
    }
  }
}

}  // namespace

void outline_java(const TokenList& words, Outline& outline) {
  if (words[0] == "package")
    for (size_t i = 1; words.is_name(i) || words[i] == "."; ++i) outline.package += words[i];
  std::set<std::string_view> nested;
  note_types(words, outline, nested);
  note_needs(words, outline);
  std::erase_if(outline.needs, [&](const std::string& name) { return nested.contains(name); });
  const auto says = [&](const char* name) { return outline.needs.contains(name); };
  outline.uses_test_framework = says("junit") || says("testng");
  outline.open_ended = says("forName") || says("loadClass") || says("ServiceLoader");

  if (outline.has_main && outline.main_class.empty()) {
    // All that a compact source file declares is inside a class that is named after the file.
    outline.public_class.clear();
    outline.defines.clear();
  } else if (outline.has_main && !outline.package.empty()) {
    outline.main_class.insert(0, outline.package + ".");
  }
}

}  // namespace judge
