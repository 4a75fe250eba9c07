#include "judge/classroom/shingles.hpp"

#include <bit>
#include <span>
#include <unordered_set>

#include "judge/files/encoding.hpp"
#include "judge/language/tokens.hpp"

namespace judge {
namespace {

constexpr size_t kShingleLength = 10;

bool is_keyword(std::string_view word) {
  static const Strings kWords = words_of(
      "if else elif for while do switch case default break continue return goto try catch except finally throw raise "
      "new "
      "delete class struct enum def lambda in is not and or int long short char bool boolean float double void auto "
      "unsigned true false True False None null sizeof printf scanf cin cout print input range len System");
  static const std::unordered_set<std::string_view> kSet{kWords.begin(), kWords.end()};
  return kSet.contains(word);
}

uint64_t mixed(uint64_t hash, uint64_t value) { return std::rotl(hash ^ value, 23) * 0x9e3779b97f4a7c15; }

/// A name counts by where in the run it first stands, which keeps `a = a + b` apart from `a = b + a`.
uint64_t hash_of_run(std::span<const Token> run) {
  uint64_t hash = 1;
  for (const Token& token : run) {
    if (token.kind == Token::Kind::Word && !is_keyword(token.text))
      hash = mixed(hash, static_cast<uint64_t>(std::ranges::find(run, token.text, &Token::text) - run.begin()) + 1);
    else
      hash = mixed(hash, token.kind == Token::Kind::Text ? 0 : std::hash<std::string_view>{}(token.text));
  }
  return hash;
}

/// Splits tokens into functions and what lies between them, and drops those that do not count.
class Splitter {
 public:
  Splitter(std::string_view source, Syntax syntax) : source_{source}, syntax_{syntax} {}

  std::vector<std::vector<Token>> split() && {
    const std::vector<Token> tokens = tokenise(source_, syntax_);
    for (size_t i = 0; i < tokens.size(); ++i) {
      if (const size_t end = end_of_import(tokens, i); end != i)
        i = end - 1;
      else if (syntax_ == Syntax::Python)
        add_indented(tokens[i]);
      else
        add_braced(tokens[i]);
    }
    return std::move(parts_);
  }

 private:
  [[nodiscard]] size_t end_of_import(const std::vector<Token>& tokens, size_t start) const {
    const std::string_view word = tokens[start].text;
    const bool to_line_end = syntax_ == Syntax::Python
                                 ? (word == "import" || word == "from") && starts_line(tokens, start)
                                 : word == "#" && start + 1 < tokens.size() && tokens[start + 1].text == "include";
    const bool to_semicolon = syntax_ != Syntax::Python && (word == "import" || word == "package" || word == "using");
    size_t end = start;
    while (to_line_end && end < tokens.size() && tokens[end].line == tokens[start].line) ++end;
    while (to_semicolon && end < tokens.size() && tokens[end++].text != ";") {
    }
    return end;
  }
  static bool starts_line(const std::vector<Token>& tokens, size_t at) {
    return at == 0 || tokens[at - 1].line != tokens[at].line;
  }

  void add_indented(const Token& token) {
    const bool in_margin = token.text.data() == source_.data() || *(token.text.data() - 1) == '\n';
    if (token.text == "def" || token.text == "class" || (in_margin && in_function_)) {
      parts_.emplace_back();
      in_function_ = token.text == "def" || token.text == "class";
    }
    if (!token.text.starts_with(R"(""")")) parts_.back().push_back(token);  // That is a comment by another name.
  }

  void add_braced(const Token& token) {
    const int outer_depth = syntax_ == Syntax::Java ? 1 : 0;
    depth_ = std::max(0, depth_ + (token.text == "{") - (token.text == "}"));
    const bool brace = token.text == "{" || token.text == "}";
    if (!brace && !contains(std::array{"const", "static", "final", "public", "private", "std", ":"}, token.text))
      parts_.back().push_back(token);
    if ((brace || token.text == ";") && depth_ <= outer_depth) parts_.emplace_back();
  }

  std::string_view source_;
  Syntax syntax_;
  std::vector<std::vector<Token>> parts_{1};
  int depth_ = 0;
  bool in_function_ = false;
};

}  // namespace

std::vector<Shingle> shingles_of(const Files& files, const Languages& languages) {
  std::vector<Shingle> shingles;
  for (uint32_t index = 0; index < files.size(); ++index) {
    if (!languages.is_code(files[index].name) && files.size() > 1) continue;
    const Language* language = languages.of_file(files[index].name);
    const std::string source = clean_text(files[index].bytes);
    for (const std::vector<Token>& part : Splitter{source, language ? language->syntax : Syntax::C}.split())
      for (size_t start = 0; start + kShingleLength <= part.size(); ++start) {
        const std::span run{&part[start], kShingleLength};
        shingles.push_back({hash_of_run(run), index, run.front().line, run.back().line});
      }
  }
  return shingles;
}

}  // namespace judge
