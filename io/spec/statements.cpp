// There is no second TOML grammar here. A statement is the fewest whole lines that toml++ accepts
// by themselves, and its parts are found in the same way.
#include "io/spec/statements.h"

#include <toml++/toml.h>

#include <map>

namespace clothbake {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

std::optional<toml::table> parsed_alone(std::string_view text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
}

std::size_t line_end(std::string_view text, std::size_t from) {
  return std::min(text.find('\n', from), text.size() - 1) + 1;
}

std::size_t statement_end(std::string_view text, std::size_t begin) {
  std::size_t end = line_end(text, begin);
  for (bool may_end = true; end < text.size();) {
    if (may_end && parsed_alone(text.substr(begin, end - begin))) break;
    const std::size_t next = line_end(text, end);
    may_end = text.substr(end, next - end).find_first_of("]\"'") != std::string_view::npos;
    end = next;
  }
  return end;
}

/// Returns the first `mark` in `text` before which it is a statement, once `rest` is added.
std::size_t first_valid_cut(std::string_view text, std::size_t from, char mark, const char* rest) {
  std::size_t cut = text.find(mark, from);
  while (cut != std::string_view::npos && !parsed_alone(std::string(text.substr(0, cut)) + rest)) {
    cut = text.find(mark, cut + 1);
  }
  return std::min(cut, text.size());
}

/// Follows the one chain of keys in `root`, and calls `visit(key, opens_list)` for each.
template <class Visit>
void follow_keys(const toml::table& root, const Visit& visit) {
  for (const toml::table* table = &root; table != nullptr && !table->empty();) {
    const auto entry = table->begin();
    visit(std::string(entry->first.str()), entry->second.is_array());
    table = entry->second.as_table();
  }
}

}  // namespace

std::vector<Statement> statements_of(std::string_view text) {
  std::vector<Statement> statements;
  std::map<KeyPath, std::size_t> list_sizes;
  KeyPath table;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end) {
    end = statement_end(text, begin);
    const std::string_view own = text.substr(begin, end - begin);
    const std::size_t first = own.find_first_not_of(kBlanks);
    if (first == std::string_view::npos || own[first] == '#') continue;
    if (own[first] == '[') {
      table.clear();
      follow_keys(toml::parse(own), [&](const std::string& key, bool opens_list) {
        table.emplace_back(key);
        if (opens_list) ++list_sizes[table];
        if (list_sizes.contains(table)) table.emplace_back(list_sizes[table] - 1);
      });
      statements.push_back({table, true, begin, end});
      continue;
    }
    const std::size_t equals = first_valid_cut(own, 0, '=', "= 0");
    const std::size_t comment = first_valid_cut(own, equals, '#', "");
    KeyPath path = table;
    follow_keys(toml::parse(std::string(own.substr(0, equals)) + "= 0"),
                [&](const std::string& key, bool) { path.emplace_back(key); });
    statements.push_back({path, false, begin, end,
                          begin + own.find_first_not_of(kBlanks, equals + 1),
                          begin + own.find_last_not_of(kBlanks, comment - 1) + 1});
  }
  return statements;
}

}  // namespace clothbake
