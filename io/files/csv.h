#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// `text` as a cell that a spreadsheet keeps as text. One that it would run as a formula, or turn
/// into a number, gets an apostrophe in front.
std::string text_cell(std::string_view text);

/// The text that `text_cell` was given, from its cell without the quotes.
std::string_view text_of_cell(std::string_view cell);

/// Splits CSV into rows, with any line ending.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator) : text_(text), separator_(separator) {}

  /// Moves to the next row; false at the end.
  bool next();

  /// Unquoted cells have lost the spaces around them.
  [[nodiscard]] const std::vector<std::string>& cells() const { return cells_; }

  /// Where the row starts.
  [[nodiscard]] Index line() const { return line_; }

 private:
  std::string read_cell();

  std::string_view text_;
  char separator_;
  std::vector<std::string> cells_;
  Index line_ = 0;
  Index next_line_ = 1;
};

}  // namespace clothbake
