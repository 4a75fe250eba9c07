#include "judge/inputs/notation.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>
#include <ranges>

#include "judge/inputs/expression_parser.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/units.hpp"

namespace judge::inputs {
namespace {

struct NotationLine {
  size_t indent = 0;
  std::string text;
};

/// Without a comment at its end, or the colon that Python would have there.
std::string bare(std::string_view line) {
  static const boost::regex kComment{R"((^|\s)#(\s[^"\]}]*)?$|^#[^:].*)"};
  static const boost::regex kColon{R"(^(where|repeat\s.*):$)"};
  return boost::regex_replace(std::string{trim(boost::regex_replace(std::string{trim(line)}, kComment, ""))}, kColon,
                              "$1");
}

std::vector<NotationLine> notation_lines(std::string_view notation) {
  constexpr Bytes kLongest = 16 * kKiB;
  constexpr size_t kLongestLine = 1000;
  if (notation.size() > kLongest) throw InputError{"it is longer than " + format_size(kLongest)};
  std::vector<NotationLine> lines;
  for (const std::string& line : lines_of(notation)) {
    if (line.size() > kLongestLine) throw InputError{fmt::format("a line has over {} characters", kLongestLine)};
    if (std::string text = bare(line); !text.empty())
      lines.push_back({.indent = line.find(text), .text = std::move(text)});
  }
  return lines;
}

struct Range {
  Strings names;
  std::string values;
};

/// `a, b in 1..9`, or as statements have it, `1 <= a, b <= 9`. Nothing if the line is a fact.
std::optional<Range> range_in(const std::string& line) {
  static const std::string kNames = R"((?<names>[A-Za-z]\w*(?:\[i\])?(?:\s*,\s*[A-Za-z]\w*(?:\[i\])?)*))";
  static const boost::regex kIn{kNames + R"(\s+in\s+(?<values>.*))"};
  static const boost::regex kBetween{R"((?<least>[^<>=]+?)\s*<=\s*)" + kNames + R"(\s*<=\s*(?<most>[^<>=]+))"};
  boost::smatch match;
  const bool has_in = boost::regex_match(line, match, kIn);
  if (!has_in && !boost::regex_match(line, match, kBetween)) return {};
  return Range{.names = words_of(replace_all(replace_all(match.str("names"), "[i]", ""), ",", " ")),
               .values = has_in ? match.str("values") : match.str("least") + ".." + match.str("most")};
}

/// Puts the line before the message of an InputError from `step`.
auto quoting(const NotationLine& line, const auto& step) -> decltype(step()) {
  try {
    return step();
  } catch (const InputError& error) {
    throw InputError{"in `" + line.text + "`, " + error.what()};
  }
}

class LayoutParser {
 public:
  explicit LayoutParser(std::vector<NotationLine> lines) : lines_{std::move(lines)} {}

  Format all() && {
    if (lines_.empty()) throw InputError{"it has no layout; start with a line that names the input's first values"};
    format_.layout = block(kWholeInput);
    if (next_ < lines_.size()) throw InputError{"`" + lines_[next_].text + "` is not indented like a line above it"};
    return std::move(format_);
  }

 private:
  [[nodiscard]] bool is_next_within(const NotationLine& line) const {
    return next_ < lines_.size() && lines_[next_].indent > line.indent;
  }

  std::vector<Part> block(ScopeId scope) {
    std::vector<Part> parts;
    for (const size_t indent = lines_[next_].indent; next_ < lines_.size() && lines_[next_].indent == indent;) {
      const NotationLine& line = lines_[next_++];
      if (line.text.starts_with("repeat "))
        parts.push_back(repeat(line, scope));
      else if (line.text.ends_with(", then"))
        parts.push_back(branching_line(line, scope));
      else
        parts.push_back(quoting(line, [&] { return plain_line(line.text, scope); }));
    }
    return parts;
  }

  Part plain_line(const std::string& text, ScopeId scope) {
    static const boost::regex kWrapped{R"((\w+\[[^\]]*\S[^\]]*\]),\s*([1-9]\d{0,5}) to a line)"};
    if (boost::smatch match; boost::regex_match(text, match, kWrapped))
      return {.fields = fields(match.str(1), scope), .per_line = std::stoul(match.str(2))};
    return {.fields = fields(text == "blank" ? "" : text, scope)};
  }

  Part repeat(const NotationLine& line, ScopeId scope) {
    Part part = quoting(line, [&] {
      if (!is_next_within(line)) throw InputError{"nothing is repeated; indent the lines below it"};
      const std::string how{trim(line.text.substr(std::string_view{"repeat"}.size()))};
      if (!how.starts_with("until")) return Part{.rounds = scope_of_size(how, scope)};
      boost::smatch match;
      if (!boost::regex_match(how, match, boost::regex{R"re(until\s+(?:end|"(.*\S.*)"))re"}))
        throw InputError{R"(write `until end`, or the last line in quotes, like `until "0 0"`)"};
      return Part{.rounds = new_scope({.parent = scope}), .sentinel = words_of(match.str(1))};
    });
    part.body = block(part.rounds);
    return part;
  }

  Part branching_line(const NotationLine& line, ScopeId scope) {
    Part part = quoting(line, [&] {
      if (scope == kWholeInput || !is_next_within(line))
        throw InputError{"`then` belongs in a repeat, with an indented line like `ADD: x` for each keyword"};
      return Part{.fields = {{.variable = new_variable(line.text.substr(0, line.text.rfind(',')), scope)}}};
    });
    while (is_next_within(line)) {
      const NotationLine& choice = lines_[next_++];
      quoting(choice, [&] {
        const std::string start = words_of(choice.text).front();
        Branch branch{.keyword = start.substr(0, start.size() - 1)};
        if (!start.ends_with(':')) throw InputError{"a colon and a space must follow the keyword"};
        if (std::ranges::count(part.branches, branch.keyword, &Branch::keyword) > 0)
          throw InputError{"that keyword has a line already"};
        branch.scope = new_scope({.parent = format_.scopes[scope].parent, .is_branch = true});
        branch.fields = fields(choice.text.substr(start.size()), branch.scope);
        part.branches.push_back(std::move(branch));
      });
    }
    return part;
  }

  std::vector<Field> fields(std::string text, ScopeId scope) {
    static const boost::regex kField{R"(\s*([^\s\[]+)(?:\[([^\]]*)\])?(?:\s+(.*))?)"};
    std::vector<Field> all;
    for (boost::smatch match; !trim(text).empty(); text = match.str(3)) {
      if (!boost::regex_match(text, match, kField)) throw InputError{"write names like `n`, and lists like `a[n]`"};
      const bool is_list = match[2].matched;
      const ScopeId own = is_list ? scope_of_size(match.str(2), scope) : scope;
      all.push_back({.variable = new_variable(match.str(1), own), .is_list = is_list});
    }
    return all;
  }

  ScopeId scope_of_size(const std::string& size, ScopeId parent) {
    if (trim(size).empty()) return new_scope({.parent = parent});
    Scope scope{.parent = parent, .size = parse_expression(format_, size), .size_text = std::string{trim(size)}};
    if (!format_.encloses(scope.size->scope, parent)) throw InputError{"`" + size + "` is not one number here"};
    for (ScopeId id = 1; id < format_.scopes.size(); ++id)
      if (format_.scopes[id].parent == parent && format_.scopes[id].size_text == scope.size_text) return id;
    return new_scope(std::move(scope));
  }

  ScopeId new_scope(Scope scope) {
    constexpr size_t kMostScopes = 32;
    if (format_.scopes.size() > kMostScopes)
      throw InputError{fmt::format("there are over {} lists and repeats", kMostScopes)};
    format_.scopes.push_back(std::move(scope));
    return format_.scopes.size() - 1;
  }

  VariableId new_variable(const std::string& name, ScopeId scope) {
    static const boost::regex kName{R"([A-Za-z]\w*)"};
    constexpr size_t kMostVariables = 64;
    if (!boost::regex_match(name, kName) || contains(words_of("i in repeat until where blank none"), name))
      throw InputError{"`" + name + "` cannot be the name of a value"};
    if (std::ranges::count(format_.variables, name, &Variable::name) > 0)
      throw InputError{"`" + name + "` names another value already"};
    if (format_.variables.size() == kMostVariables)
      throw InputError{fmt::format("there are over {} names", kMostVariables)};
    format_.variables.push_back({.name = name, .scope = scope});
    return format_.variables.size() - 1;
  }

  std::vector<NotationLine> lines_;
  size_t next_ = 0;
  Format format_;
};

void set_domains(Format& format, const Range& range) {
  for (const std::string& name : range.names) {
    const Expression named = parse_expression(format, name);
    if (named.kind != Expression::Kind::Variable) throw InputError{"only a name from the layout can have a range"};
    if (format.variables[named.variable].domain.kind != Domain::Kind::Anything)
      throw InputError{"`" + name + "` has a range already"};
    set_domain(format, named.variable, range.values);
  }
}

void require_branches_for_keywords(const Format& format, const std::vector<Part>& parts) {
  for (const Part& part : parts) {
    require_branches_for_keywords(format, part.body);
    if (part.branches.empty()) continue;
    const Variable& variable = format.variables[part.fields.front().variable];
    Strings keywords;
    for (const Branch& branch : part.branches) keywords.push_back(branch.keyword);
    if (!std::ranges::is_permutation(keywords, variable.domain.choices))
      throw InputError{fmt::format("`{0}` must be one of its keywords; write `{0} in {{{1}}}`", variable.name,
                                   join(keywords, ", "))};
  }
}

void require_domains(const Format& format) {
  for (VariableId id = 0; id < format.variables.size(); ++id) {
    const Variable& variable = format.variables[id];
    if (variable.domain.kind == Domain::Kind::Anything)
      throw InputError{fmt::format("`{0}` has no range; add a line like `{0} in 1..100` below `where`", variable.name)};
    const auto is_sized_by_it = [&](const Scope& scope) { return scope.size && scope.size->mentions(id); };
    if (variable.is_word() && std::ranges::any_of(format.scopes, is_sized_by_it))
      throw InputError{"`" + variable.name + "` gives a size, so it must be a number"};
  }
  require_branches_for_keywords(format, format.layout);
}

}  // namespace

Format parse_layout(std::string_view notation) {
  const std::vector<NotationLine> lines = notation_lines(notation);
  return LayoutParser{{lines.begin(), std::ranges::find(lines, "where", &NotationLine::text)}}.all();
}

Format parse_format(std::string_view notation) {
  const std::vector<NotationLine> lines = notation_lines(notation);
  const auto where = std::ranges::find(lines, "where", &NotationLine::text);
  Format format = parse_layout(notation);

  // Facts come second, since they need to know which values are words.
  std::vector<NotationLine> facts;
  for (const NotationLine& line : std::ranges::subrange{where, lines.end()} | std::views::drop(1)) {
    const std::optional<Range> range = range_in(line.text);
    if (range)
      quoting(line, [&] { set_domains(format, *range); });
    else
      facts.push_back(line);
  }
  require_domains(format);
  for (Fact& bound : format.facts)
    bound = quoting({.text = bound.text}, [&] { return parse_fact(format, bound.text); });
  for (const NotationLine& line : facts)
    format.facts.push_back(quoting(line, [&] { return parse_fact(format, line.text); }));
  return format;
}

}  // namespace judge::inputs
