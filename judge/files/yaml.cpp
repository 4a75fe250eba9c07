#include "judge/files/yaml.hpp"

#include <fmt/core.h>

#include "judge/model/errors.hpp"

namespace judge {

Yaml Yaml::load(const Path& file) { return parse_typed(read_text(file, kMaxSize), file); }

Yaml Yaml::parse_typed(const std::string& text, const std::string& file) {
  // Text that was copied from a web page is spaced with no-break spaces, and can hold Unicode's line separator.
  return parse(replace_all(replace_all(text, "\u00A0", " "), "\u2028", " "), file);
}

Yaml Yaml::field(std::string key, std::string text) {
  Yaml value = fields(std::move(key), {});
  value.kind_ = Kind::Scalar;
  value.scalar_ = std::move(text);
  return value;
}

Yaml Yaml::fields(std::string key, std::vector<Yaml> entries) {
  Yaml value;
  value.kind_ = Kind::Map;
  value.key_ = std::move(key);
  value.children_ = std::move(entries);
  value.file_ = std::make_shared<const std::string>();
  value.line_ = 0;
  return value;
}

std::string Yaml::place(const std::string& file, int line) {
  if (line == 0) return "";
  if (file.empty()) return fmt::format("line {}: ", line);
  return fmt::format("{}:{}: ", file, line);
}

void Yaml::fail(const std::string& message) const { throw InputError{place(*file_, line_) + message}; }

const std::vector<Yaml>& Yaml::entries() const {
  if (kind_ != Kind::Map && kind_ != Kind::Null)
    fail((key_.empty() ? "the file" : "`" + key_ + "`") +
         " must hold `key: value` pairs, with a space after each colon");
  return children_;
}

void Yaml::allow_keys(const Strings& keys) const {
  for (const Yaml& entry : entries())
    if (!contains(keys, entry.key_)) entry.fail("unknown key `" + entry.key_ + "`; " + suggest(entry.key_, keys));
}

const Yaml* Yaml::find(std::string_view key) const {
  const auto found = std::ranges::find(entries(), key, &Yaml::key_);
  if (found == children_.end() || found->kind_ == Kind::Null) return nullptr;
  return &*found;
}

const Yaml& Yaml::at(std::string_view key, std::string_view example) const {
  if (const Yaml* found = find(key)) return *found;
  fail(fmt::format("`{0}` is missing; add for example `{0}: {1}`", key, example));
}

std::vector<Yaml> Yaml::items() const {
  if (is_list() || kind_ == Kind::Null) return children_;
  return std::vector{*this};
}

const std::string& Yaml::text() const {
  if (!is_scalar()) fail("`" + key_ + "` must be a single value");
  return scalar_;
}

Strings Yaml::texts() const {
  Strings all;
  for (const Yaml& item : items()) all.push_back(item.text());
  return all;
}

Strings Yaml::words() const { return is_scalar() ? words_of(scalar_) : texts(); }

bool Yaml::flag() const {
  const std::string word = lower(text());
  if (word == "true" || word == "yes" || word == "y" || word == "on") return true;
  if (word == "false" || word == "no" || word == "n" || word == "off") return false;
  fail(fmt::format("`{}` must be true or false, not `{}`", key_, scalar_));
}

double Yaml::number(double least, double most) const {
  const auto value = parse_number(text());
  if (!value || *value < least || *value > most)
    fail(fmt::format("`{}` must be a number from {} to {}, not `{}`", key_, least, most, scalar_));
  return *value;
}

int64_t Yaml::integer(int64_t least, int64_t most) const {
  const auto value = parse_integer(text());
  if (!value || *value < least || *value > most)
    fail(fmt::format("`{}` must be a whole number from {} to {}, not `{}`", key_, least, most, scalar_));
  return *value;
}

Millis Yaml::duration(Millis most) const {
  const auto value = parse_duration(text());
  if (!value) fail(fmt::format("`{}` must be a time with its unit, like 1s or 500ms, not `{}`", key_, scalar_));
  if (*value <= Millis{0} || *value > most)
    fail(fmt::format("`{}` must be from 1 ms to {}", key_, format_duration(most)));
  return *value;
}

Bytes Yaml::size(Bytes least, Bytes most) const {
  const auto value = parse_size(text());
  if (!value) fail(fmt::format("`{}` must be a size with its unit, like 64MB or 65536KB, not `{}`", key_, scalar_));
  if (*value < least || *value > most)
    fail(fmt::format("`{}` must be from {} to {}", key_, format_size(least), format_size(most)));
  return *value;
}

}  // namespace judge
