// How a class looks on a terminal.
#pragma once

#include "judge/classroom/sheets/sheet.hpp"
#include "judge/cli/terminal.hpp"

namespace judge::cli {

void print_sheet(const Terminal& out, const Sheet& sheet);
/// The grades that differ from those last exported.
void print_changes(const Terminal& out, const Grades& grades);
/// `verb` is "moved" or "would move".
void print_moves(const Terminal& out, const std::vector<GradeMove>& moves, const std::string& verb);

/// Who handed in which files, before any grading.
void print_findings(const Terminal& out, const GradedBatch& batch);

enum class Listing : uint8_t {
  Full,
  Brief,  ///< Many files with one reason are only counted.
};
/// The skipped files, the students who handed in nothing, and the doubtful matches.
void print_loose_ends(const Terminal& out, const GradedBatch& batch, Listing listing);
void print_doubts(const Terminal& out, const std::vector<Doubt>& doubts);

}  // namespace judge::cli
