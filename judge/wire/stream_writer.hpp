#pragma once

#include "judge/wire/binding.hpp"
#include "judge/wire/json_stream.hpp"

namespace judge::wire {

/// Writes what a `Writer` would, and never has more than one item of an object's lists as a JSON value.
class StreamWriter {
 public:
  /// `of_grades` is for the assignments of a term.
  explicit StreamWriter(const OnText& out, SubmissionsOf<Grades> of_grades = {})
      : out_{out}, of_grades_{std::move(of_grades)} {}

  /// With `submissions`, those take the place of its own.
  template <class T>
  void write_object(const T& value, const SubmissionsOf<T>& submissions = {}) {
    Members members{.writer = *this};
    if (submissions) members.submissions = [&](const OnText& on_each) { submissions(value, on_each); };
    write("{");
    describe(members, const_cast<T&>(value));
    write("}");
  }

  /// Gives out what is still held.
  void flush() {
    out_(pending_);
    pending_.clear();
  }

 private:
  struct Members {
    StreamWriter& writer;
    std::function<void(const OnText&)> submissions;
    const char* separator = "";

    template <class T>
    void operator()(std::string_view key, const T& value) {
      if constexpr (kIs<T, std::vector> && !HasRemedy<T>) {
        begin(key);
        write_list(value);
      } else {
        Writer small;  // NOLINT(misc-const-correctness): the call below changes it
        small(key, value);
        write_all_of(small);
      }
    }

    template <class T>
    void if_set(std::string_view key, const T& value) {
      Writer small;
      small.if_set(key, value);
      write_all_of(small);
    }

    void begin(std::string_view key) {
      writer.write(std::exchange(separator, ","));
      writer.write(serialise(json::string{key}) + ":");
    }

    void write_all_of(const Writer& small) {
      for (const auto& member : small.object) {
        begin(member.key());
        writer.write(serialise(member.value()));
      }
    }

    template <class Item>
    void write_list(const std::vector<Item>& items) {
      const char* comma = "";
      const OnText write_item = [&](std::string_view text) {
        writer.write(std::exchange(comma, ","));
        writer.write(text);
      };
      writer.write("[");
      if constexpr (std::is_same_v<Item, Submission>) {
        if (submissions)
          submissions(write_item);
        else
          for (const Submission& own : items) write_item(serialise(encode(own)));
      } else if constexpr (std::is_same_v<Item, Grades>) {
        for (const Grades& grades : items) {
          writer.write(std::exchange(comma, ","));
          writer.write_object(grades, writer.of_grades_);
        }
      } else if constexpr (std::is_same_v<Item, Entry>) {
        for (const Entry& entry : items) write_item(serialise(encode(entry.with_files())));
      } else {
        for (const Item& item : items) write_item(serialise(encode(item)));
      }
      writer.write("]");
    }
  };

  void write(std::string_view text) {
    constexpr Bytes kPieceSize = 64 * kKiB;
    pending_ += text;
    if (pending_.size() >= kPieceSize) flush();
  }

  const OnText& out_;
  SubmissionsOf<Grades> of_grades_;
  std::string pending_;
};

}  // namespace judge::wire
