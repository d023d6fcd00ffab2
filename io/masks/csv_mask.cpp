#include "io/masks/csv_mask.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/cancellation.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/numbers.h"
#include "core/scene/listing.h"
#include "io/files/csv.h"

namespace clothbake {
namespace {

constexpr std::array<std::string_view, 4> kColumns{"node", "primitive", "vertex", "value"};
constexpr Index kLatestHeaderLine = 100;

struct Header {
  std::array<std::size_t, kColumns.size()> columns{};
  std::size_t width = 0;
};

std::optional<Header> header_in(const std::vector<std::string>& cells) {
  std::vector<std::string> names(cells.size());
  std::ranges::transform(cells, names.begin(),
                         [](const std::string& cell) { return lower_case(trimmed(cell)); });
  Header header{.width = cells.size()};
  for (std::size_t i = 0; i < kColumns.size(); ++i) {
    if (std::ranges::count(names, kColumns[i]) != 1) return std::nullopt;
    header.columns[i] =
        static_cast<std::size_t>(std::ranges::find(names, kColumns[i]) - names.begin());
  }
  return header;
}

/// Reads "1.198E+03", but not "1.2E+03", which a spreadsheet may have rounded.
std::optional<Index> parse_scientific_index(std::string_view cell) {
  const std::size_t letter = cell.find_first_of("Ee");
  if (letter == std::string_view::npos || !cell.substr(letter + 1).starts_with('+')) {
    return std::nullopt;
  }
  const std::optional<std::uint8_t> exponent = parse_number<std::uint8_t>(cell.substr(letter + 2));
  std::string digits(cell.substr(0, letter));
  if (digits.find_first_of(".,") == 1) digits.erase(1, 1);
  if (!exponent || digits.size() <= *exponent || (digits.size() == letter && letter > 1) ||
      digits.find_first_not_of('0', *exponent + 1U) != std::string::npos) {
    return std::nullopt;
  }
  return parse_number<Index>(digits.substr(0, *exponent + 1U));
}

/// "12.0" is 12, but "1.000" could be a thousand.
Index parse_index(std::string_view cell, std::string_view column) {
  if (const std::optional<Index> index = parse_scientific_index(cell)) return *index;
  const std::size_t mark = std::min(cell.find_first_of(".,"), cell.size());
  const std::string_view fraction = cell.substr(std::min(mark + 1, cell.size()));
  const std::optional<Index> index = parse_number<Index>(cell.substr(0, mark));
  if (!index || fraction.size() == 3 || fraction.find_first_not_of('0') != std::string_view::npos) {
    fail(Fault::kInput, "the {} must be a whole number with no separators, not {}", column,
         in_quotes(cell));
  }
  return *index;
}

float parse_cell_value(std::string_view cell) {
  std::string text(cell.substr(cell.starts_with('+') ? 1 : 0));
  const bool is_percentage = text.ends_with('%');
  if (is_percentage) text.pop_back();
  std::ranges::replace(text, ',', '.');
  const std::optional<double> value = parse_number<double>(trimmed(text));
  if (!value || std::isnan(*value)) {
    fail(Fault::kInput, "the value must be a number, not {}", in_quotes(cell));
  }
  return to_float(is_percentage ? *value / 100 : *value);
}

void read_row(const CsvReader& reader, const Header& header, VertexTable& table) {
  const std::vector<std::string>& cells = reader.cells();
  const auto is_blank = [](const std::string& cell) { return trimmed(cell).empty(); };
  if (std::ranges::all_of(cells, is_blank)) return;
  if (cells.size() <= std::ranges::max(header.columns)) {
    fail(Fault::kInput, "the row has {} cell(s) where the header has {}", cells.size(),
         header.width);
  }
  if (!std::ranges::all_of(std::span(cells).subspan(std::min(header.width, cells.size())),
                           is_blank)) {
    fail(Fault::kInput,
         "the row has more cells than the header; put a number with a decimal comma in quotes, or "
         "separate the cells with semicolons");
  }
  const auto cell = [&](std::size_t column) { return trimmed(cells[header.columns[column]]); };
  if (lower_case(cell(2)) == kColumns[2]) return;  // Tables were joined, each with its header.
  if (cells[header.columns[0]].empty()) fail(Fault::kInput, "the node's name is missing");
  const TableRow row{parse_index(cell(1), kColumns[1]), parse_index(cell(2), kColumns[2]),
                     parse_cell_value(cell(3)), reader.line()};
  table.rows[std::string(text_of_cell(cells[header.columns[0]]))].push_back(row);
}

VertexTable read_rows(CsvReader& reader, const Header& header, const std::string& file) {
  VertexTable table{.file = file};
  try {
    while (reader.next()) read_row(reader, header, table);
  } catch (const Error& error) {
    fail(error.fault(), "{}:{}: {}", file, reader.line(), error.what());
  }
  if (table.rows.empty()) fail(Fault::kInput, "{}: there are no rows under the header", file);
  return table;
}

}  // namespace

void write_csv_mask(const Scene& scene, std::span<const MeshValues> meshes, OutputFile& file) {
  file.write(fmt::format("{}\n", fmt::join(kColumns, ",")));
  for (const auto& [node, map] : meshes) {
    const std::vector<Primitive> primitives = listed_primitives(mesh_of(scene, node));
    const std::vector<float> values = to_listed(mesh_of(scene, node), map);
    for (std::size_t primitive = 0; primitive < primitives.size(); ++primitive) {
      throw_if_cancelled();
      const std::string start = fmt::format("{},{},", text_cell(scene.nodes[node].name), primitive);
      std::size_t vertex = 0;
      for (const float value : vertices_of(values, primitives[primitive])) {
        file.write(start);
        file.write(fmt::format("{},{}\n", vertex++, value));
      }
    }
  }
}

VertexTable parse_csv_mask(std::string_view text, const std::string& file) {
  for (const char separator : {',', ';', '\t', '|'}) {
    CsvReader reader(text, separator);
    while (reader.next() && reader.line() <= kLatestHeaderLine) {
      if (const std::optional<Header> header = header_in(reader.cells())) {
        return read_rows(reader, *header, file);
      }
    }
  }
  fail(Fault::kInput, "{}: there is no header row that names the columns {}, each once", file,
       fmt::join(kColumns, ", "));
}

}  // namespace clothbake
