#include "io/files/csv.h"

#include <csv.h>

#include <algorithm>
#include <memory>
#include <new>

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

/// What libcsv's callbacks have found of one row.
struct ParsedRow {
  std::vector<std::string>& cells;
  bool has_ended = false;
};

void add_cell(void* text, std::size_t size, void* row) {
  static_cast<ParsedRow*>(row)->cells.emplace_back(
      std::string_view(static_cast<char*>(text), size));
}

void end_row(int /*terminator*/, void* row) { static_cast<ParsedRow*>(row)->has_ended = true; }

}  // namespace

std::string text_cell(std::string_view text) {
  std::string cell = needs_apostrophe(text) ? "'" : "";
  cell += text;
  if (cell.find_first_of("\",;\t\r\n") == std::string::npos && trimmed(cell) == cell) return cell;
  std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
  csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
  return quoted;
}

std::string_view text_of_cell(std::string_view cell) {
  return cell.starts_with('\'') && needs_apostrophe(cell) ? cell.substr(1) : cell;
}

bool CsvReader::next() {
  if (text_.empty()) return false;
  line_ = next_line_;
  cells_.clear();

  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator_));
  ParsedRow row{cells_};
  // A row goes on past the end of a line only while a quote is open.
  std::ptrdiff_t quotes = 0;
  do {
    const std::string_view line = take_line();
    quotes += std::ranges::count(line, '"');
    if (csv_parse(&parser, line.data(), line.size(), add_cell, end_row, &row) != line.size()) {
      throw std::bad_alloc();
    }
  } while (!row.has_ended && quotes % 2 == 1 && !text_.empty());
  csv_fini(&parser, add_cell, end_row, &row);

  // libcsv trims spaces and tabs, but not the no-break spaces that spreadsheets also leave.
  for (std::string& cell : cells_) {
    if (quotes == 0) cell = std::string(trimmed(cell));
  }
  return true;
}

/// Takes the next line, with its ending, off the text.
std::string_view CsvReader::take_line() {
  const auto ends_line = [](char each) { return each == '\r' || each == '\n'; };
  const auto end = static_cast<std::size_t>(std::ranges::find_if(text_, ends_line) - text_.begin());
  const std::string_view line = text_.substr(0, end + (text_.substr(end, 2) == "\r\n" ? 2 : 1));
  text_.remove_prefix(line.size());
  ++next_line_;
  return line;
}

}  // namespace clothbake
