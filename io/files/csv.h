// Reads CSV with libcsv, and writes cells that a spreadsheet keeps as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// Returns `text` as a cell that a spreadsheet keeps as text. If it would be run as a formula or
/// turned into a number, it gets an apostrophe in front.
std::string text_cell(std::string_view text);

/// Returns the text that `text_cell` was given, from its cell without the quotes.
std::string_view text_of_cell(std::string_view cell);

/// Splits CSV into rows, with any line ending.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator) : text_(text), separator_(separator) {}

  /// Moves to the next row. Returns false at the end of the text.
  bool next();

  /// Returns the row's cells. Those that were not quoted have lost the spaces around them.
  [[nodiscard]] const std::vector<std::string>& cells() const { return cells_; }

  /// Returns the number of the line on which the row starts.
  [[nodiscard]] Index line() const { return line_; }

 private:
  std::string_view take_line();

  std::string_view text_;
  char separator_;
  std::vector<std::string> cells_;
  Index line_ = 0;
  Index next_line_ = 1;
};

}  // namespace clothbake
