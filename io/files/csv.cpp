#include "io/files/csv.h"

#include <algorithm>

#include "core/base/names.h"

namespace clothbake {
namespace {

bool needs_apostrophe(std::string_view text) {
  // Text that already looks guarded is guarded again, so that reading can tell the two apart.
  while (text.starts_with('\'')) text.remove_prefix(1);
  text = trimmed(text);
  if (text.empty()) return false;
  const bool is_formula =
      std::string_view("=+-@\t\r\n").find(text.front()) != std::string_view::npos;
  const bool is_number_or_date =
      text.find_first_not_of("0123456789.,-+/:%eE") == std::string_view::npos &&
      text.find_first_of("0123456789") <= 1;
  return is_formula || is_number_or_date || lower_case(text) == "true" ||
         lower_case(text) == "false";
}

}  // namespace

std::string text_cell(std::string_view text) {
  std::string cell = needs_apostrophe(text) ? "'" : "";
  for (const char each : text) cell.append(each == '"' ? 2 : 1, each);
  const bool is_plain =
      cell.find_first_of("\",;\t\r\n") == std::string::npos && trimmed(cell) == cell;
  return is_plain ? cell : '"' + cell + '"';
}

std::string_view text_of_cell(std::string_view cell) {
  return cell.starts_with('\'') && needs_apostrophe(cell) ? cell.substr(1) : cell;
}

bool CsvReader::next() {
  if (text_.empty()) return false;
  line_ = next_line_++;
  cells_.clear();
  cells_.push_back(read_cell());
  while (text_.starts_with(separator_)) {
    text_.remove_prefix(1);
    cells_.push_back(read_cell());
  }
  if (text_.starts_with('\r')) text_.remove_prefix(1);
  if (text_.starts_with('\n')) text_.remove_prefix(1);
  return true;
}

std::string CsvReader::read_cell() {
  const auto take = [&](std::size_t size) {
    const std::string_view taken = text_.substr(0, size);
    text_.remove_prefix(taken.size());
    return taken;
  };
  take(text_.find_first_not_of(' '));
  std::string cell;
  for (bool is_first = true; text_.starts_with('"'); is_first = false) {
    take(1);
    if (!is_first) cell += '"';
    cell += take(text_.find('"'));
    take(1);
  }
  next_line_ += static_cast<Index>(std::ranges::count(cell, '\n'));
  const auto ends_cell = [&](char each) {
    return each == separator_ || each == '\r' || each == '\n';
  };
  return cell.append(trimmed(
      take(static_cast<std::size_t>(std::ranges::find_if(text_, ends_cell) - text_.begin()))));
}

}  // namespace clothbake
