// Writes a solver plugin as ordinary C++20 functions. See docs/plugins.md.
//
//   std::string solve(judge::plugin::Reader& in) { return std::to_string(2 * in.integer()) + "\n"; }
//   JUDGE_PLUGIN(.solve = solve)
//
// A plugin given as source is compiled on first use, so this header keeps clear of streams and <random>.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "plugin.h"

namespace judge::plugin {

/// The input breaks the statement's rules. Any other exception is a failure of the plugin.
struct Invalid : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws Invalid unless the condition holds. Reader::require also names the line.
inline void require(bool condition, std::string_view complaint) {
  if (!condition) throw Invalid{std::string{complaint}};
}

/// Reads an input that outlives it, and throws Invalid, naming the line, at the first surprise.
///
/// A strict reader skips nothing: every space and line end must be asked for. A lenient one skips white space before
/// each token and ignores `space` and `newline`. So one parsing function can serve both `validate` and `solve`.
class Reader {
 public:
  enum class Layout : std::uint8_t { Strict, Lenient };

  Reader(std::string_view text, Layout layout) : text_{text}, strict_{layout == Layout::Strict} {}

  /// The whole input, for those who would rather parse it another way.
  [[nodiscard]] std::string_view text() const { return text_; }

  /// The next run of characters other than white space. `name` is what a complaint calls it.
  std::string_view word(std::string_view name = "a word") {
    skip_if_lenient();
    mark_ = position_;
    const std::string_view token = upcoming_token();
    if (token.empty()) unexpected(name);
    position_ += token.size();
    return token;
  }

  /// A decimal integer in [low, high], of their type. A strict reader also refuses "007" and "-0".
  template <class Integer>
  Integer integer(Integer low, Integer high, std::string_view name = "a number") {
    const std::string_view token = word(name);
    Integer value{};
    const auto [stop, error] = std::from_chars(token.data(), token.data() + token.size(), value);
    const bool padded = (token.size() > 1 && token.front() == '0') || token.starts_with("-0");
    const bool whole = error == std::errc{} && stop == token.data() + token.size();
    const bool well_formed = whole && !(strict_ && padded);
    if (!well_formed || value < low || value > high) {
      position_ = mark_;
      unexpected(std::string{name} + " from " + std::to_string(low) + " to " + std::to_string(high));
    }
    return value;
  }

  long long integer() { return integer(std::numeric_limits<long long>::min(), std::numeric_limits<long long>::max()); }

  void space() { separator(' ', "a space"); }
  void newline() { separator('\n', "the end of the line"); }

  [[nodiscard]] bool at_end() {
    skip_if_lenient();
    return position_ == text_.size();
  }

  /// Insists that nothing is left.
  void end() {
    if (!at_end()) unexpected("the end of the input");
  }

  /// Throws Invalid unless the condition holds, naming the line of the last token read.
  void require(bool condition, std::string_view complaint) const {
    if (!condition) reject(mark_, complaint);
  }

 private:
  static bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

  void skip_if_lenient() {
    while (!strict_ && position_ < text_.size() && is_blank(text_[position_])) ++position_;
  }

  void separator(char wanted, std::string_view name) {
    if (!strict_) return;
    if (position_ == text_.size() || text_[position_] != wanted) unexpected(name);
    ++position_;
  }

  [[nodiscard]] std::string_view upcoming_token() const {
    std::size_t stop = position_;
    while (stop < text_.size() && !is_blank(text_[stop])) ++stop;
    return text_.substr(position_, stop - position_);
  }

  [[nodiscard]] std::string describe_upcoming() const {
    if (position_ == text_.size()) return "the end of the input";
    switch (text_[position_]) {
      case ' ': return "a space";
      case '\t': return "a tab";
      case '\n': return "the end of the line";
      case '\r': return "a carriage return";
      default: break;
    }
    constexpr std::size_t longest_quote = 24;
    const std::string_view token = upcoming_token();
    if (token.empty()) return "white space";
    std::string quoted = "\"";
    for (const char c : token.substr(0, longest_quote)) {
      const bool printable = c > ' ' && c <= '~';
      quoted += printable ? c : '?';
    }
    if (token.size() > longest_quote) quoted += "...";
    return quoted + '"';
  }

  [[noreturn]] void unexpected(std::string_view wanted) const {
    reject(position_, "expected " + std::string{wanted} + ", found " + describe_upcoming());
  }

  [[noreturn]] void reject(std::size_t offset, std::string_view complaint) const {
    std::size_t line = 1;
    for (const char c : text_.substr(0, offset))
      if (c == '\n') ++line;
    throw Invalid{"line " + std::to_string(line) + ": " + std::string{complaint}};
  }

  std::string_view text_;
  bool strict_;
  std::size_t position_ = 0;
  std::size_t mark_ = 0;  // where the last token began
};

/// Random numbers (SplitMix64) that are the same with every compiler and library, which <random>'s distributions and
/// std::shuffle are not. Draw once per statement: the order in which arguments are evaluated also varies.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_{seed} {}

  std::uint64_t next() {
    state_ += 0x9e3779b97f4a7c15;
    std::uint64_t bits = state_;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  /// Uniform in [low, high].
  template <class Integer>
  Integer between(Integer low, Integer high) {
    if (low > high) throw std::invalid_argument{"Random::between was given an empty range"};
    const auto first = static_cast<std::uint64_t>(low);
    const std::uint64_t count = static_cast<std::uint64_t>(high) - first + 1;
    if (count == 0) return static_cast<Integer>(next());  // all 2^64 values
    // This is 2^64 modulo count. Without the draws below it, each result is equally likely.
    const std::uint64_t biased = (0 - count) % count;
    std::uint64_t bits = next();
    while (bits < biased) bits = next();
    return static_cast<Integer>(first + bits % count);
  }

  bool chance(int percent) { return between(1, 100) <= percent; }

  /// A copy of one element of a vector, array or string.
  template <class Items>
  auto pick(const Items& items) {
    if (items.empty()) throw std::invalid_argument{"Random::pick was given nothing to pick from"};
    return items[between<std::size_t>(0, items.size() - 1)];
  }

  template <class Items>
  void shuffle(Items& items) {
    for (std::size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[between<std::size_t>(0, left - 1)]);
  }

 private:
  std::uint64_t state_;
};

/// Takes a shrinker's candidates. Those that are not smaller than the input (shorter, or as long and earlier in byte
/// order) are dropped, so shrinking again and again always ends.
class Candidates {
 public:
  Candidates(const judge_host& host, std::string_view input) : host_{&host}, input_{input} {}

  void offer(std::string_view text) {
    const bool smaller = text.size() == input_.size() ? text < input_ : text.size() < input_.size();
    if (!smaller || full_) return;
    const int wants_more = host_->write(host_->context, text.data(), text.size());
    full_ = wants_more == 0;
  }

  /// Whether the host has enough, so that making more is wasted work.
  [[nodiscard]] bool full() const { return full_; }

 private:
  const judge_host* host_;
  std::string_view input_;
  bool full_ = false;
};

/// The arguments of JUDGE_PLUGIN, in this order. `validate` gets a strict reader, and must read all of the input.
struct Roles {
  std::string (*solve)(Reader& in) = nullptr;
  void (*validate)(Reader& in) = nullptr;
  std::string (*generate)(Random& random, int size) = nullptr;
  void (*shrink)(Reader& in, Candidates& smaller) = nullptr;
};

namespace detail {

template <class Work>
int guarded(const judge_host* host, Work work) noexcept {
  try {
    work();
    return JUDGE_OK;
  } catch (const Invalid& invalid) {
    host->explain(host->context, invalid.what());
    return JUDGE_INVALID;
  } catch (const std::exception& failure) {
    host->explain(host->context, failure.what());
  } catch (...) {
    host->explain(host->context, "it threw something that is not a std::exception");
  }
  return JUDGE_FAILED;
}

inline void write(const judge_host* host, std::string_view text) {
  host->write(host->context, text.data(), text.size());
}

/// The C face of a set of roles.
template <const Roles& roles>
struct Adapter {
  static int solve(const judge_host* host, const char* input, std::size_t length) {
    Reader in{{input, length}, Reader::Layout::Lenient};
    return guarded(host, [&] { detail::write(host, roles.solve(in)); });
  }

  static int validate(const judge_host* host, const char* input, std::size_t length) {
    Reader in{{input, length}, Reader::Layout::Strict};
    return guarded(host, [&] {
      roles.validate(in);
      in.end();
    });
  }

  static int generate(const judge_host* host, std::uint64_t seed, std::uint32_t size) {
    Random random{seed ^ (std::uint64_t{size} << 56)};  // so that one seed makes unrelated choices at each size
    return guarded(host, [&] { detail::write(host, roles.generate(random, static_cast<int>(size))); });
  }

  static int shrink(const judge_host* host, const char* input, std::size_t length) {
    Reader in{{input, length}, Reader::Layout::Lenient};
    Candidates smaller{*host, in.text()};
    return guarded(host, [&] { roles.shrink(in, smaller); });
  }

  static const judge_plugin* table() {
    static const judge_plugin plugin{.abi_version = JUDGE_PLUGIN_ABI,
                                     .struct_size = sizeof(judge_plugin),
                                     .solve = roles.solve ? solve : nullptr,
                                     .validate = roles.validate ? validate : nullptr,
                                     .generate = roles.generate ? generate : nullptr,
                                     .shrink = roles.shrink ? shrink : nullptr};
    return &plugin;
  }
};

}  // namespace detail
}  // namespace judge::plugin

/// Exports the given Roles. Write it once, outside any namespace.
#define JUDGE_PLUGIN(...)                                    \
  extern "C" const judge_plugin* judge_plugin_entry() {      \
    static const ::judge::plugin::Roles roles{__VA_ARGS__};  \
    return ::judge::plugin::detail::Adapter<roles>::table(); \
  }
