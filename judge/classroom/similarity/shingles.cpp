#include "judge/classroom/similarity/shingles.hpp"

#include <array>
#include <bit>
#include <unordered_set>

#include "judge/files/encoding.hpp"
#include "judge/language/outline.hpp"
#include "judge/language/tokens.hpp"

namespace judge {
namespace {

constexpr size_t kShingleLength = 10;
constexpr std::array<std::string_view, 7> kUncountedTokens{"const", "static", "final", "public", "private", "std", ":"};

bool is_keyword(std::string_view word) {
  static const Strings kWords = words_of(
      "if else elif for while do switch case default break continue return goto try catch except finally throw raise "
      "new delete class struct enum def lambda in is not and or int long short char bool boolean float double void "
      "auto unsigned true false True False None null sizeof printf scanf cin cout print input range len System");
  static const std::unordered_set<std::string_view> kSet{kWords.begin(), kWords.end()};
  return kSet.contains(word);
}

/// The factor is 2^64 over the golden ratio, which spreads each bit over the higher ones.
uint64_t mixed(uint64_t hash, uint64_t value) { return std::rotl(hash ^ value, 23) * 0x9e3779b97f4a7c15; }

/// The last tokens of a function, or of what lies between two.
class TokenWindow {
 public:
  void clear() { size_ = 0; }

  [[nodiscard]] bool is_full() const { return size_ >= kShingleLength; }

  /// All string literals are alike.
  void add(const Token& token) {
    std::copy(slots_.begin() + 1, slots_.end(), slots_.begin());
    slots_.back() = {.hash = token.kind == Token::Kind::Text ? 0 : std::hash<std::string_view>{}(token.text),
                     .line = token.line,
                     .is_name = token.kind == Token::Kind::Word && !is_keyword(token.text)};
    ++size_;
  }

  /// A name counts by where in the run it first stands, which keeps `a = a + b` apart from `a = b + a`.
  [[nodiscard]] Shingle shingle(uint32_t file) const {
    uint64_t hash = 1;
    for (const Slot& slot : slots_) {
      uint64_t value = slot.hash;
      if (slot.is_name)
        value = static_cast<uint64_t>(std::ranges::find(slots_, slot.hash, &Slot::hash) - slots_.begin()) + 1;
      hash = mixed(hash, value);
    }
    return {.hash = hash, .file = file, .first_line = slots_.front().line, .last_line = slots_.back().line};
  }

 private:
  struct Slot {
    uint64_t hash = 0;
    int line = 0;
    bool is_name = false;
  };

  std::array<Slot, kShingleLength> slots_;
  size_t size_ = 0;
};

/// Makes the shingles of one file, from the tokens that count.
class Shingler {
 public:
  Shingler(std::string_view source, Syntax syntax, uint32_t file) : source_{source}, syntax_{syntax}, file_{file} {}

  std::vector<Shingle> shingles() && {
    const std::vector<Token> tokens = tokenise(source_, syntax_);
    shingles_.reserve(tokens.size());
    size_t at = 0;
    while (at < tokens.size()) {
      const size_t import_end = end_of_import(tokens, at);
      if (import_end > at) {
        at = import_end;
        continue;
      }
      if (syntax_ == Syntax::Python)
        add_indented(tokens[at]);
      else
        add_braced(tokens[at]);
      ++at;
    }
    return std::move(shingles_);
  }

 private:
  void add(const Token& token) {
    window_.add(token);
    if (window_.is_full()) shingles_.push_back(window_.shingle(file_));
  }

  /// The first token after the import that begins at `start`; `start` itself if none begins there.
  [[nodiscard]] size_t end_of_import(const std::vector<Token>& tokens, size_t start) const {
    const std::string_view word = tokens[start].text;
    if (syntax_ == Syntax::Python) {
      const bool is_import = (word == "import" || word == "from") && starts_line(tokens, start);
      return is_import ? end_of_line(tokens, start) : start;
    }
    const bool is_include = word == "#" && start + 1 < tokens.size() && tokens[start + 1].text == "include";
    if (is_include) return end_of_line(tokens, start);
    if (word == "import" || word == "package" || word == "using") return end_of_statement(tokens, start);
    return start;
  }

  static size_t end_of_line(const std::vector<Token>& tokens, size_t start) {
    size_t end = start;
    while (end < tokens.size() && tokens[end].line == tokens[start].line) ++end;
    return end;
  }

  static size_t end_of_statement(const std::vector<Token>& tokens, size_t start) {
    for (size_t at = start; at < tokens.size(); ++at)
      if (tokens[at].text == ";") return at + 1;
    return tokens.size();
  }

  static bool starts_line(const std::vector<Token>& tokens, size_t at) {
    return at == 0 || tokens[at - 1].line != tokens[at].line;
  }

  void add_indented(const Token& token) {
    const bool in_margin = token.text.data() == source_.data() || *(token.text.data() - 1) == '\n';
    const bool starts_definition = token.text == "def" || token.text == "class";
    const bool ends_definition = in_margin && in_function_;
    if (starts_definition || ends_definition) {
      window_.clear();
      in_function_ = starts_definition;
    }
    const bool is_docstring = token.text.starts_with(R"(""")");
    if (!is_docstring) add(token);
  }

  void add_braced(const Token& token) {
    const bool opens = token.text == "{";
    const bool closes = token.text == "}";
    if (opens) ++depth_;
    if (closes && depth_ > 0) --depth_;
    const bool is_brace = opens || closes;
    if (!is_brace && !contains(kUncountedTokens, token.text)) add(token);

    const int depth_between_functions = syntax_ == Syntax::Java ? 1 : 0;  // Java's stand inside a class.
    if ((is_brace || token.text == ";") && depth_ <= depth_between_functions) window_.clear();
  }

  std::string_view source_;
  Syntax syntax_;
  uint32_t file_;
  TokenWindow window_;
  std::vector<Shingle> shingles_;
  int depth_ = 0;
  bool in_function_ = false;
};

}  // namespace

std::vector<Shingle> shingles_of(const Files& files, const Languages& known) {
  const Languages languages = known.for_program(names_in(files));
  std::vector<Shingle> shingles;
  for (uint32_t index = 0; index < files.size(); ++index) {
    if (!languages.is_code(files[index].name) && files.size() > 1) continue;
    const Language* language = languages.of_file(files[index].name);
    std::string source = clean_text(files[index].bytes);
    if (language) source = plain_for_tokens(std::move(source), *language);
    append(shingles, Shingler{source, language ? syntax_of_tokens(*language) : Syntax::C, index}.shingles());
  }
  return shingles;
}

}  // namespace judge
