// A class's results as JSON, in pieces.
#pragma once

#include "judge/classroom/sheets/class_results.hpp"
#include "judge/wire/json_stream.hpp"

namespace judge {

// Each gives what `to_json` would if the submissions were in their places.
void write_batch_json(const ClassResults& results, bool with_files, const OnText& out);
/// Of the first assignment.
void write_grades_json(const ClassResults& results, bool with_files, const OnText& out);
void write_term_json(const ClassResults& results, bool with_files, const OnText& out);

/// All of it, a `ResultLine` on each line, so that a reader never has much to parse at once.
void write_result_lines(const ClassResults& results, const OnText& out);

/// Puts together again what `write_result_lines` gave.
class ResultLinesReader {
 public:
  /// A piece may end anywhere.
  void add(std::string_view piece);
  /// Throws if the lines have stopped short.
  ClassResults finish() &&;

 private:
  void add_line(ResultLine line);

  std::string unfinished_line_;
  ClassResults results_;
  std::vector<Grades> assignments_;
  bool ended_ = false;
};

}  // namespace judge
