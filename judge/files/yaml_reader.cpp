// From text to values. A file of which any part would be left out is refused.

#include <fmt/core.h>

#include <array>
#include <map>
#include <set>

#include "judge/files/yaml.hpp"
#include "judge/files/yaml_events.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

constexpr std::array<std::string_view, 5> kYamlNulls{"", "~", "null", "Null", "NULL"};

/// Whether a quoted value runs on into a line that is, by its look and its column, a later key.
bool swallows_a_key(std::string_view quoted_lines, size_t key_column) {
  size_t line_end = quoted_lines.find('\n');
  while (line_end != std::string_view::npos) {
    const size_t line_start = line_end + 1;
    line_end = quoted_lines.find('\n', line_start);
    const std::string_view line = quoted_lines.substr(line_start, line_end - line_start);
    const size_t indent = line.find_first_not_of(' ');
    if (indent > key_column) continue;
    const std::string_view first_word = line.substr(indent, line.find(' ', indent) - indent);
    if (first_word.ends_with(':')) return true;
  }
  return false;
}

}  // namespace

class Yaml::Reader {
 public:
  Reader(std::string_view text, const std::string& file, size_t max_values, const std::set<int>& tab_indented,
         size_t& copied)
      : events_{text},
        file_{std::make_shared<const std::string>(file)},
        tab_indented_{tab_indented},
        copied_{copied},
        values_left_{max_values},
        anchored_left_{max_values} {}

  Yaml read() && {
    Yaml root = empty_value("", 1);
    for (YamlEvent marker = events_.next(); marker.type == Type::Document; marker = events_.next()) {
      Yaml document = empty_value("", 1);
      fill(document, events_.next(), 0);
      if (document.kind_ == Kind::Null) continue;
      if (root.kind_ != Kind::Null)
        throw YamlFault{
            .line = marker.line,
            .message = "a second document starts here, and would be lost; remove this `---`, or split the file"};
      root = std::move(document);
    }
    return root;
  }

 private:
  using Type = YamlEvent::Type;

  [[nodiscard]] Yaml empty_value(const std::string& key, int line) const {
    Yaml value;
    value.key_ = key;
    value.file_ = file_;
    value.line_ = line;
    return value;
  }

  /// Takes a value's cost off the budget that is `left`, and returns the cost. A long text counts as several values.
  static size_t charge(const Yaml& value, int depth, size_t& left) {
    if (depth > kMaxDepth) value.fail(fmt::format("values are nested more than {} deep", kMaxDepth));
    constexpr size_t kBytesPerValue = 64;
    const size_t cost = 1 + ((value.scalar_.size() + value.key_.size()) / kBytesPerValue);
    if (left < cost) value.fail("the file holds too many values; if it uses aliases, write fewer");
    left -= cost;
    return cost;
  }

  void copy_into(Yaml& to, const Yaml& from, int depth, size_t& left) const {
    to.kind_ = from.kind_;
    to.scalar_ = from.scalar_;
    copied_ += charge(to, depth, left);
    to.children_.reserve(from.children_.size());
    for (const Yaml& child : from.children_) {
      Yaml& copy = to.children_.emplace_back(empty_value(from.is_list() ? to.key_ : child.key_, child.line_));
      copy_into(copy, child, depth + 1, left);
    }
  }

  [[nodiscard]] const Yaml& target_of(const YamlEvent& alias) const {
    if (const auto found = anchors_.find(alias.text); found != anchors_.end()) return found->second;
    if (begun_.contains(alias.text))
      throw YamlFault{
          .line = alias.line,
          .message = fmt::format("`&{0}` is nested more than {1} deep, because it contains itself; remove this `*{0}`",
                                 alias.text, kMaxDepth)};
    throw YamlFault{
        .line = alias.line,
        .message = "`*" + alias.text + "` names no value above; put quotes around text that starts with `*`"};
  }

  /// Reads the value that starts with `event`.
  void fill(Yaml& value, YamlEvent event, int depth) {
    if (event.type == Type::Alias) {
      copy_into(value, target_of(event), depth, values_left_);
      return;
    }
    if (!event.anchor.empty()) {
      anchors_.erase(event.anchor);
      begun_.insert(event.anchor);
    }
    const bool is_null = event.plain && contains(kYamlNulls, event.text);
    if (event.type == Type::Scalar && !is_null) value.kind_ = Kind::Scalar;
    value.scalar_ = std::move(event.text);
    charge(value, depth, values_left_);
    if (event.type == Type::List) fill_list(value, event.block, depth);
    if (event.type == Type::Map) fill_map(value, event.block, depth);
    if (event.anchor.empty()) return;
    Yaml anchored = empty_value("", event.line);
    copy_into(anchored, value, 0, anchored_left_);
    anchors_[event.anchor] = std::move(anchored);
  }

  /// Indentation decides which list or map a line belongs to, and the width of a tab is not known.
  void refuse_tab_before(const YamlEvent& member) const {
    if (tab_indented_.contains(member.line))
      throw YamlFault{.line = member.line,
                      .message = "this is not valid YAML (a tab indents this line); indent with spaces"};
  }

  void fill_list(Yaml& list, bool block, int depth) {
    list.kind_ = Kind::List;
    for (YamlEvent item = events_.next(); item.type != Type::Close; item = events_.next()) {
      if (block) refuse_tab_before(item);
      Yaml& child = list.children_.emplace_back(empty_value(list.key_, item.line));
      fill(child, std::move(item), depth + 1);
    }
  }

  std::string key_from(const YamlEvent& event) {
    Yaml key = empty_value("", event.line);
    if (event.type == Type::Scalar && event.anchor.empty()) return event.text;
    if (event.type == Type::Scalar || event.type == Type::Alias) fill(key, event, 0);
    if (!key.is_scalar()) key.fail("a key must be a single value; put quotes around text that starts with `[` or `{`");
    return key.scalar_;
  }

  void fill_map(Yaml& map, bool block, int depth) {
    map.kind_ = Kind::Map;
    std::set<std::string> seen;
    std::vector<Yaml> merged;
    for (YamlEvent key = events_.next(); key.type != Type::Close; key = events_.next()) {
      if (block) refuse_tab_before(key);
      Yaml child = empty_value(key_from(key), key.line);
      YamlEvent value = events_.next();
      if (block && swallows_a_key(value.quoted_lines, key.column))
        throw YamlFault{
            .line = value.line,
            .message = "the quote that opens here takes in the keys below it; close it, or indent its lines"};
      fill(child, std::move(value), depth + 1);
      if (key.plain && key.text == "<<") {
        append(merged, child.items());
        continue;
      }
      const bool is_new = seen.insert(child.key_).second;
      if (!is_new) child.fail("`" + child.key_ + "` is given twice; remove one");
      map.children_.push_back(std::move(child));
    }
    // A map's own keys outrank those that `<<` brings in, and earlier ones of those outrank later ones.
    for (const Yaml& other : merged)
      for (const Yaml& entry : other.entries())
        if (seen.insert(entry.key_).second) map.children_.push_back(entry);
  }

  YamlEvents events_;
  std::shared_ptr<const std::string> file_;
  const std::set<int>& tab_indented_;
  size_t& copied_;  ///< The cost of all copies for anchors and aliases, also in earlier tries at this text.
  std::map<std::string, Yaml> anchors_;
  std::set<std::string> begun_;         ///< Anchors. One that is not yet among `anchors_` is still being read.
  size_t values_left_, anchored_left_;  ///< The budgets of the document, and of the copies in `anchors_`.
};

Yaml Yaml::parse(const std::string& text, const std::string& file, size_t max_values) {
  // libyaml stops at some harmless forms, such as a tab before a comment. Only a parser can tell those from the same
  // characters within a value, so each is respelled when it is met, and the parser starts again.
  constexpr Bytes kMostParsedAgain = 8 * kMiB;
  std::string source = spelled_for_libyaml(text);
  std::set<int> tab_indented;
  size_t copied = 0;
  Bytes parsed = 0;
  while (true) {
    parsed += source.size();
    try {
      return Reader{source, file, max_values, tab_indented, copied}.read();
    } catch (const YamlFault& fault) {
      const bool has_cost_too_much = parsed > kMostParsedAgain || copied > max_values;
      if (!fault.respelling || has_cost_too_much) throw InputError{place(file, fault.line) + fault.message};
      const YamlRespelling& change = *fault.respelling;
      if (change.indents) tab_indented.insert(line_at_offset(source, change.at));
      source.replace(change.at, change.size, change.text);
    }
  }
}

}  // namespace judge
