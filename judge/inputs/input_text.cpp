#include "judge/inputs/input_text.hpp"

#include <fmt/core.h>

#include <span>

#include "judge/inputs/evaluate.hpp"
#include "judge/model/unicode.hpp"

namespace judge::inputs {
namespace {

class InputReader {
 public:
  InputReader(const Format& format, std::string_view text, const OnToken& on_token)
      : format_{format}, values_{format}, rest_{text}, on_token_{on_token} {}

  Values all() && {
    read(format_.layout, {});
    ++line_;
    if (!is_at_end()) fail("the input goes on after its end");
    return std::move(values_);
  }

 private:
  [[noreturn]] void fail(const std::string& why) const { throw Misfit{fmt::format("on line {}, {}", line_, why)}; }

  [[nodiscard]] bool is_at_end() const { return std::ranges::all_of(rest_, is_space); }

  /// One empty line may be missing at the end.
  Tokens next_line() {
    ++line_;
    if (rest_.empty() && std::exchange(is_past_end_, true)) fail("the input ends too early");
    return tokens_of(take_line(rest_));
  }

  [[nodiscard]] size_t checked_size(ScopeId scope, Place within, size_t most) const {
    const auto size = size_of(scope, values_, within);
    if (!size || *size > most) fail("there is less than `" + format_.scopes[scope].size_text + "` announces");
    return *size;
  }

  void read(const std::vector<Part>& parts, Place at) {
    for (const Part& part : parts)
      if (part.is_repeat())
        read_repeat(part, at);
      else
        read_line(part, at);
  }

  void read_repeat(const Part& repeat, Place at) {
    if (format_.scopes[repeat.rounds].size) {
      for (const size_t index : values_.open(repeat.rounds, at, checked_size(repeat.rounds, at, rest_.size() + 1)))
        read(repeat.body, {.scope = repeat.rounds, .index = index});
      return;
    }
    while (!is_at_end() && !is_at(repeat.sentinel)) {
      const size_t line_before = line_;
      read(repeat.body, values_.add_member(repeat.rounds, at));
      if (line_ == line_before) fail("a round of the repeat has no line");
    }
    if (!repeat.sentinel.empty() && next_line().empty()) fail("`" + join(repeat.sentinel, " ") + "` is missing");
  }

  [[nodiscard]] bool is_at(const Strings& sentinel) const {
    std::string_view ahead = rest_;
    return !sentinel.empty() && std::ranges::equal(tokens_of(take_line(ahead)), sentinel);
  }

  Tokens wrapped_lines(const Part& line, Place at) {
    const size_t size = checked_size(format_.variables[line.fields.front().variable].scope, at, rest_.size());
    Tokens all;
    do {
      const Tokens more = next_line();
      if (more.size() != std::min(line.per_line, size - all.size()))
        fail(fmt::format("there are not {} values to a line", line.per_line));
      append(all, more);
    } while (all.size() < size);
    return all;
  }

  void read_line(const Part& line, Place at) {
    const Tokens tokens = line.per_line == 0 ? next_line() : wrapped_lines(line, at);
    std::span<const std::string_view> left = read_fields(line.fields, tokens, at);
    if (!line.branches.empty()) {
      const auto branch = std::ranges::find(line.branches, tokens.front(), &Branch::keyword);
      if (branch == line.branches.end()) fail("no kind of line starts with " + quoted_token(tokens.front()));
      left = read_fields(branch->fields, left, values_.add_member(branch->scope, at));
    }
    if (!left.empty()) fail(quoted_token(left.front()) + " is one value too many");
  }

  /// Returns the tokens that are left.
  std::span<const std::string_view> read_fields(const std::vector<Field>& fields,
                                                std::span<const std::string_view> tokens, Place at) {
    size_t later_fields = fields.size();
    for (const Field& field : fields) {
      --later_fields;
      const Variable& variable = format_.variables[field.variable];
      Indices indices{at.index, at.index + 1};
      if (field.is_list && format_.scopes[variable.scope].size)
        indices = values_.open(variable.scope, at, checked_size(variable.scope, at, tokens.size()));
      else if (field.is_list)
        indices = values_.open(variable.scope, at, tokens.size() - std::min(later_fields, tokens.size()));
      else if (tokens.empty())
        fail("`" + variable.name + "` is missing");
      for (const size_t index : indices) {
        store(field.variable, index, tokens.front());
        tokens = tokens.subspan(1);
      }
    }
    return tokens;
  }

  void store(VariableId id, size_t index, std::string_view token) {
    const Variable& variable = format_.variables[id];
    if (!variable.domain.allows(token))
      fail(fmt::format("{} does not fit `{} in {}`", quoted_token(token), variable.name, variable.domain.text));
    values_.set(id, index, token);
    if (on_token_) on_token_(id, token);
  }

  static std::string quoted_token(std::string_view token) { return "`" + valid_utf8(shorten(token, 40)) + "`"; }

  const Format& format_;
  Values values_;
  std::string_view rest_;
  const OnToken& on_token_;
  size_t line_ = 0;
  bool is_past_end_ = false;
};

class InputWriter {
 public:
  InputWriter(const Values& values, const IsLeftOut& is_left_out)
      : values_{values}, is_left_out_{is_left_out}, lines_of_branch_(values.format().scopes.size()) {}

  std::string all() && {
    write(values_.format().layout, {}, /*is_shown=*/true);
    return std::move(text_);
  }

 private:
  [[nodiscard]] bool shows(Place place) const { return !is_left_out_ || !is_left_out_(place); }

  /// What is not shown is still passed through, to keep count of the branches.
  void write(const std::vector<Part>& parts, Place at, bool is_shown) {
    for (const Part& part : parts) {
      if (!part.is_repeat()) {
        write_line(part, at, is_shown);
        continue;
      }
      for (const size_t index : values_.members(part.rounds, at)) {
        const Place round{.scope = part.rounds, .index = index};
        write(part.body, round, is_shown && shows(round));
      }
      if (is_shown && !part.sentinel.empty()) add_line(part.sentinel);
    }
  }

  void write_line(const Part& line, Place at, bool is_shown) {
    Strings tokens = tokens_for(line.fields, at);
    for (const Branch& branch : line.branches)
      if (branch.keyword == tokens.front())
        append(tokens, tokens_for(branch.fields, {.scope = branch.scope, .index = lines_of_branch_[branch.scope]++}));
    if (is_shown && line.fields.empty())
      ++blank_lines_;
    else if (is_shown)
      add_line(tokens, line.per_line);
  }

  /// A `blank` stands between lines, and never at the end.
  void add_line(const Strings& tokens, size_t per_line = 0) {
    text_.append(std::exchange(blank_lines_, 0), '\n');
    for (size_t i = 0; i < tokens.size(); ++i) {
      if (i > 0) text_ += per_line > 0 && i % per_line == 0 ? '\n' : ' ';
      text_ += tokens[i];
    }
    text_ += '\n';
  }

  [[nodiscard]] Strings tokens_for(const std::vector<Field>& fields, Place at) const {
    Strings tokens;
    for (const Field& field : fields) {
      const ScopeId scope = values_.format().variables[field.variable].scope;
      for (const size_t index : values_.members(scope, at))
        if (!field.is_list || shows({.scope = scope, .index = index}))
          tokens.push_back(values_.token(field.variable, index));
    }
    return tokens;
  }

  const Values& values_;
  const IsLeftOut& is_left_out_;
  std::vector<size_t> lines_of_branch_;  ///< So far, by its scope.
  size_t blank_lines_ = 0;
  std::string text_;
};

}  // namespace

Tokens tokens_of(std::string_view line) {
  Tokens tokens;
  for (size_t at = 0; at < line.size(); ++at) {
    const size_t start = at;
    while (at < line.size() && !is_space(line[at])) ++at;
    if (at > start) tokens.push_back(line.substr(start, at - start));
  }
  return tokens;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

Values read_values(const Format& format, std::string_view text, const OnToken& on_token) {
  return InputReader{format, text, on_token}.all();
}

std::optional<std::string> misfit_of(const Format& format, std::string_view text) try {
  const Fact* broken = broken_fact(read_values(format, text));
  if (!broken) return {};
  return "`" + broken->text + "` does not hold";
} catch (const Misfit& misfit) {
  return misfit.what();
}

std::string text_of(const Values& values, const IsLeftOut& is_left_out) {
  return InputWriter{values, is_left_out}.all();
}

}  // namespace judge::inputs
