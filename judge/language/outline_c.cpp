// C and C++: includes, the functions that a source defines, and whether it has a `main` that would be compiled.

#include "judge/language/outline.hpp"

namespace judge {
namespace {

bool is_test_header(const Mention& include) {
  const std::string path = lower(include.name);
  const Strings parts = split(path, '/');
  return is_among(parts.front(), "gtest gmock catch2 doctest cppunit cunit criterion cpputest") ||
         is_among(parts.back(), "gtest.h catch.hpp catch_amalgamated.hpp doctest.h cppunittest.h acutest.h unity.h") ||
         path.starts_with("boost/test/") || (include.angled && is_among(path, "check.h cmocka.h"));
}

/// Follows directives far enough to pass over `#if 0` and `#ifdef DEMO`. Of other branches it takes the first.
class Directives {
 public:
  enum class MacroBodies : uint8_t { Drop, Keep };

  /// Notes the includes in `outline`.
  Directives(std::string_view source, const TokenList& all, Outline& outline)
      : source_{source}, all_{all}, outline_{outline} {}

  /// The tokens that are left for the compiler.
  TokenList code(MacroBodies macros) {
    TokenList live;
    for (size_t i = 0; i < all_.size(); ++i) {
      const bool starts_directive = all_[i] == "#" && all_.line(i - 1) != all_.line(i);
      if (!starts_directive) {
        if (is_live()) live.tokens.push_back(all_.tokens[i]);
        continue;
      }
      const size_t first = i + 1;
      const size_t last = last_of_directive(i);
      if (first <= last) follow(first, last);
      if (macros == MacroBodies::Keep && is_live() && all_[first] == "define")
        for (size_t at = first; at <= last; ++at) live.tokens.push_back(all_.tokens[at]);
      i = last;
    }
    return live;
  }

 private:
  struct Branch {
    bool live = false;
    bool any_taken = false;  ///< This branch of its `#if`, or an earlier one.
  };

  [[nodiscard]] bool is_live() const { return dead_branches_ == 0; }

  /// A directive ends with its line, unless a backslash continues it.
  [[nodiscard]] size_t last_of_directive(size_t at) const {
    while (all_.line(at + 1) == all_.line(at) || (all_[at] == "\\" && at + 1 < all_.size())) ++at;
    return at;
  }

  void follow(size_t first, size_t last) {
    const std::string_view word = all_[first];
    if (word == "include") include(first + 1, last);
    if (word == "define" && is_live()) defined_[all_[first + 1]] = all_[first + 2];
    if (word == "undef" && is_live()) defined_.erase(all_[first + 1]);
    if (word.starts_with("if")) enter_branch(first, Branch{});
    if (branches_.empty() || !is_among(word, "else elif endif")) return;
    const Branch ended = branches_.back();
    branches_.pop_back();
    if (!ended.live) --dead_branches_;
    if (word != "endif") enter_branch(first, ended);
  }

  void enter_branch(size_t directive, Branch previous) {
    const bool live = !previous.any_taken && holds(directive);
    branches_.push_back({.live = live, .any_taken = live || previous.any_taken});
    if (!live) ++dead_branches_;
  }

  [[nodiscard]] bool is_defined(std::string_view name) const {
    return defined_.contains(name) || is_among(name, "ONLINE_JUDGE __cplusplus __GNUC__ __linux__ __unix__");
  }

  /// Of an expression it understands only a leading `defined`, a leading 0 and a single name. Any other holds.
  [[nodiscard]] bool holds(size_t at) const {
    const std::string_view directive = all_[at];
    const std::string_view operand = all_[at + 1];
    if (directive == "else") return true;
    if (directive == "ifdef") return is_defined(operand);
    if (directive == "ifndef") return !is_defined(operand);
    if (operand == "defined") return is_defined(all_[at + 2] == "(" ? all_[at + 3] : all_[at + 2]);
    const bool is_single_name = all_.is_name(at + 1) && all_.line(at + 2) != all_.line(at);
    if (!is_single_name) return operand != "0";
    if (const auto macro = defined_.find(operand); macro != defined_.end()) return macro->second != "0";
    return is_defined(operand) || operand == "true";
  }

  void include(size_t first, size_t last) {
    const bool angled = all_[first] == "<" && all_[last] == ">" && last > first + 1;
    const std::string_view name =
        angled ? std::string_view{all_[first + 1].begin(), all_[last].begin()} : all_.inside(first);
    if (name.empty() || first > last || outline_.imports.size() >= Outline::kMostMentions) return;
    Mention& added = outline_.imports.emplace_back(mention_of(source_, name));
    added.angled = angled;
    added.conditional = !branches_.empty();
    added.dead = !is_live();
    outline_.uses_test_framework |= is_live() && is_test_header(added);
  }

  std::string_view source_;
  const TokenList& all_;
  Outline& outline_;
  std::map<std::string_view, std::string_view> defined_;  ///< With the token after each macro's name.
  std::vector<Branch> branches_;
  size_t dead_branches_ = 0;
};

/// What stands before a `{` or a `;` outside all functions and classes.
struct Declaration {
  std::string_view function;  ///< Empty if it declares none.
  std::string signature;
  bool local = false;  ///< No other source can see it, or each may have its own.
};

Declaration declaration_in(const TokenList& code, size_t first, size_t end) {
  Declaration found;
  for (size_t i = first; i < end; ++i) {
    if (found.function.empty()) {
      if (code[i] == "=") return {};
      found.local |= is_among(code[i], "static inline template constexpr");
      if (code.is_name(i) && (code[i + 1] == "(" || code[i] == "operator")) found.function = code[i];
    }
    found.signature.append(code[i]).append(" ");
  }
  return found;
}

void note_definition(const Declaration& found, const Strings& scopes, Outline& outline) {
  if (found.function.empty()) return;
  outline.defines.emplace(found.function);
  if (!found.local && found.function != "main") outline.signatures.insert(join(scopes, " ").append(found.signature));
}

void note_functions(const TokenList& code, Outline& outline) {
  constexpr size_t kDeepestScope = 8;
  constexpr size_t kLongestScopeName = 32;
  std::vector<std::string_view> declared;
  Strings scopes;    // Namespaces with a name, and `extern "C"` blocks.
  size_t first = 0;  // Of the current declaration.
  for (size_t i = 0; i < code.size(); ++i) {
    if (code[i] != "{" && code[i] != "}" && code[i] != ";") continue;
    const Declaration found = declaration_in(code, first, i);
    const bool opens_scope =
        (code[first] == "namespace" && i > first + 1) || (code[first] == "extern" && code.is_text(i - 1));
    if (code[i] == ";") {
      if (!found.function.empty()) declared.push_back(found.function);
    } else if (code[i] == "}") {
      if (!scopes.empty()) scopes.pop_back();
    } else if (opens_scope && scopes.size() < kDeepestScope) {
      scopes.emplace_back(code[i - 1].substr(0, kLongestScopeName));
    } else {
      note_definition(found, scopes, outline);
      i = code.closing(i);
    }
    first = i + 1;
  }
  outline.open_ended |= std::ranges::any_of(
      declared, [&](std::string_view name) { return name == "operator" || !outline.defines.contains(name); });
}

/// What sources and headers have in common. Returns the tokens that are compiled.
TokenList note_includes_and_linkage(std::string_view source, const TokenList& all, Outline& outline) {
  for (size_t i = 0; i < all.size(); ++i) outline.has_c_linkage |= all.spell(i, {"extern", "\"C\""});
  return Directives{source, all, outline}.code(Directives::MacroBodies::Drop);
}

}  // namespace

TokenList live_tokens(std::string_view source, const TokenList& all) {
  Outline unused;
  return Directives{source, all, unused}.code(Directives::MacroBodies::Keep);
}

void outline_c_header(std::string_view source, const TokenList& all, Outline& outline) {
  note_includes_and_linkage(source, all, outline);
  outline.open_ended = true;  // Whatever a header declares may be defined anywhere.
}

void outline_c_source(std::string_view source, const TokenList& all, Outline& outline) {
  const TokenList code = note_includes_and_linkage(source, all, outline);
  for (size_t i = 0; i < code.size(); ++i) {
    outline.open_ended |= code[i] == "extern";
    if (code[i] != "main" && code[i] != "_tmain") continue;
    outline.mains.push_back(mention_of(source, code[i]));
    outline.has_main |= code[i + 1] == "(" && !is_among(code[i - 1], ". : return");
  }
  note_functions(code, outline);
  note_needs(all, outline);
}

}  // namespace judge
