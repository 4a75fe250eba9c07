#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/files/io.hpp"
#include "judge/model/names.hpp"

namespace judge {

/// A value in a YAML file that knows where it stands. Asking for something that it is not throws an InputError with
/// the file, the line and the remedy.
class Yaml {
 public:
  static constexpr Bytes kMaxSize = kMiB;
  static constexpr int kMaxDepth = 32;

  /// In any encoding.
  static Yaml load(const Path& file);
  /// For UTF-8 that a person typed or pasted, as `load` takes it.
  static Yaml parse_typed(const std::string& text, const std::string& file);
  /// Refuses a text of which a part would be lost. `max_values` bounds what aliases can expand to.
  static Yaml parse(const std::string& text, const std::string& file, size_t max_values = 200'000);

  // For the fields of a form, which are read as a file's keys would be. A complaint about them names no line.
  static Yaml field(std::string key, std::string text);
  static Yaml fields(std::string key, std::vector<Yaml> entries);

  [[nodiscard]] bool is_map() const { return kind_ == Kind::Map; }
  [[nodiscard]] bool is_list() const { return kind_ == Kind::List; }
  [[nodiscard]] bool is_scalar() const { return kind_ == Kind::Scalar; }
  /// The key that it stands under.
  [[nodiscard]] const std::string& key() const { return key_; }

  /// Refuses any other key of this map, and names the nearest.
  void allow_keys(const Strings& keys) const;
  /// Null if the key is missing or has no value.
  [[nodiscard]] const Yaml* find(std::string_view key) const;
  /// For a key that is required. The complaint about a missing one shows `example` as its value.
  [[nodiscard]] const Yaml& at(std::string_view key, std::string_view example) const;
  [[nodiscard]] const std::vector<Yaml>& entries() const;
  /// A single value counts as a list of one.
  [[nodiscard]] std::vector<Yaml> items() const;

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] Strings texts() const;
  /// A list, or one text that is split at spaces.
  [[nodiscard]] Strings words() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] double number(double least, double most) const;
  [[nodiscard]] int64_t integer(int64_t least, int64_t most) const;
  [[nodiscard]] Millis duration(Millis most) const;
  [[nodiscard]] Bytes size(Bytes least, Bytes most) const;

  template <Named E>
  [[nodiscard]] E choice() const {
    if (const auto value = parse_name<E>(text())) return *value;
    fail("`" + key_ + "` cannot be `" + text() + "`; " + suggest(text(), all_names<E>()));
  }

  [[noreturn]] void fail(const std::string& message) const;

 private:
  enum class Kind : uint8_t { Null, Scalar, List, Map };

  class Reader;

  /// What a complaint starts with. A text that was typed into a form has no file.
  static std::string place(const std::string& file, int line);

  Kind kind_ = Kind::Null;
  std::string key_, scalar_;
  std::vector<Yaml> children_;
  std::shared_ptr<const std::string> file_;
  int line_ = 1;  ///< 0 in a form.
};

}  // namespace judge
