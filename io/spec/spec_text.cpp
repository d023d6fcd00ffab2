#include "io/spec/spec_text.h"

#include <fmt/ranges.h>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include "core/base/error.h"
#include "core/base/names.h"
#include "io/spec/statements.h"
#include "io/spec/values.h"

namespace clothbake {
namespace {

std::string key_text(const std::string& key) {
  const bool is_bare = !key.empty() && std::ranges::all_of(key, [](unsigned char each) {
    return absl::ascii_isalnum(each) || each == '_' || each == '-';
  });
  return is_bare ? key : in_quotes(key);
}

std::string dotted_keys(KeySteps steps) {
  std::vector<std::string> keys;
  for (const auto& step : steps) {
    if (const auto* key = std::get_if<std::string>(&step)) keys.push_back(key_text(*key));
  }
  return fmt::format("{}", fmt::join(keys, "."));
}

bool is_index(const KeyPath::value_type& step) { return std::holds_alternative<std::size_t>(step); }

Setting tree_of(std::string_view text) { return parse_toml(text, "the spec", Lines::kUnnamed); }

const Setting* child_at(const Setting& parent, const KeyPath::value_type& step) {
  if (!is_index(step)) return find_member(parent, std::get<std::string>(step));
  const std::span<const Setting> items = as_tables(parent);
  return std::get<std::size_t>(step) < items.size() ? &items[std::get<std::size_t>(step)] : nullptr;
}

/// Drops the places that stand for a single table, which statements do not have in their paths.
KeyPath as_written(const Setting& root, const KeyPath& path) {
  KeyPath result;
  const Setting* at = &root;
  for (const auto& step : path) {
    const Setting* child = at == nullptr ? nullptr : child_at(*at, step);
    if (at == nullptr || child != at) result.push_back(step);
    at = child;
  }
  return result;
}

/// Sets what `steps` lead to within `parent`, or removes it if `value` is null.
void change_within(Setting& parent, KeySteps steps, const Setting* value) {
  if (steps.empty()) {
    parent.value = value->value;
    return;
  }
  const bool is_item = is_index(steps[0]);
  if (auto* table = std::get_if<Table>(&parent.value); table != nullptr && is_item) {
    parent.value = table->members.empty() ? List{} : List{{parent}};
  }
  const Setting* child = child_at(parent, steps[0]);
  if (!is_item) as_members(parent);
  std::vector<Setting>& children =
      is_item ? std::get<List>(parent.value).items : std::get<Table>(parent.value).members;
  if (child == nullptr && value == nullptr) return;
  if (child == nullptr) {
    child = &children.emplace_back(
        Setting{is_item ? "" : std::get<std::string>(steps[0]), "", Table{}});
  }
  const auto place = children.begin() + (child - children.data());
  if (steps.size() > 1 || value != nullptr) return change_within(*place, steps.subspan(1), value);
  children.erase(place);
}

std::string with_line_ends_of(std::string_view text, const std::string& lines) {
  const bool has_returns = text.find("\r\n") != std::string_view::npos;
  return has_returns ? absl::StrReplaceAll(lines, {{"\n", "\r\n"}}) : lines;
}

void insert_lines(const std::string& lines, std::size_t offset, std::string& text) {
  const bool is_in_line = offset > 0 && text[offset - 1] != '\n';
  text.insert(offset, with_line_ends_of(text, is_in_line ? '\n' + lines : lines));
}

std::string assignment(KeySteps keys, const Setting& value) {
  return fmt::format("{} = {}\n", dotted_keys(keys), toml_text(value));
}

std::string table_text(const KeyPath& path, const Setting& table) {
  const bool is_item = is_index(path.back());
  std::string lines =
      fmt::format("\n{}{}{}\n", is_item ? "[[" : "[", dotted_keys(path), is_item ? "]]" : "]");
  for (const Setting& each : as_members(table)) lines += assignment(KeyPath{each.key}, each);
  return lines;
}

/// Changes the value if it lies within one statement, and returns whether it does.
bool change_statement(const KeyPath& path, const Setting* value, std::string& text) {
  for (const Statement& each : statements_of(text)) {
    if (each.is_header || !leads_to(each.path, path)) continue;
    if (value == nullptr && each.path == path) return false;
    Setting whole = *find_value(tree_of(text), each.path);
    change_within(whole, KeySteps(path).subspan(each.path.size()), value);
    text.replace(each.value_begin, each.value_end - each.value_begin, toml_text(whole));
    return true;
  }
  return false;
}

/// Erases the statements at and under `path`, with the comments between them.
void erase_statements(const KeyPath& path, std::string& text) {
  const std::vector<Statement> statements = statements_of(text);
  for (std::size_t i = statements.size(); i-- > 0;) {
    if (!leads_to(path, statements[i].path)) continue;
    std::size_t begin = statements[i].begin;
    const std::size_t after_last = i == 0 ? 0 : statements[i - 1].end;
    const bool follows_own = i > 0 && leads_to(path, statements[i - 1].path);
    const bool follows_gap =
        statements[i].is_header && text.find_first_not_of("\r\n", after_last) == begin;
    if (follows_own || follows_gap) begin = after_last;
    text.erase(begin, statements[i].end - begin);
  }
}

/// Returns the end of the last section that has a statement at or under `path`, if there is one.
std::optional<std::size_t> end_of_table(std::span<const Statement> statements, KeySteps path) {
  std::optional<std::size_t> end;
  for (bool is_in_section = false; const Statement& each : statements) {
    is_in_section = leads_to(path, each.path) || (is_in_section && !each.is_header);
    if (is_in_section) end = each.end;
  }
  return end;
}

void append_table(const KeyPath& path, const Setting& table, std::string& text) {
  const KeySteps list = KeySteps(path).first(path.size() - 1);
  for (const Statement& each : statements_of(text)) {
    if (!each.is_header || !std::ranges::equal(each.path, list)) continue;
    // A single table becomes the first of a list.
    text.insert(text.find(']', each.begin), "]").insert(text.find('[', each.begin), "[");
  }
  const KeySteps owner = list.first(list.size() - 1);
  const std::optional<std::size_t> end = end_of_table(statements_of(text), owner);
  insert_lines(table_text(path, table), owner.empty() ? text.size() : end.value_or(text.size()),
               text);
}

/// Writes the table at `list` as the first of a list, if it was written with dotted keys.
void give_header(KeyPath list, std::string& text) {
  const Setting tree = tree_of(text);
  const Setting* table = find_value(tree, list);
  if (table == nullptr || !std::holds_alternative<Table>(table->value) ||
      std::ranges::count(statements_of(text), list, &Statement::path) > 0) {
    return;
  }
  erase_statements(list, text);
  list.emplace_back(0U);
  append_table(list, *table, text);
}

/// Adds a key that `text` lacks, under the nearest header above it.
void add_key(const KeyPath& path, const Setting& value, std::string& text) {
  const std::vector<Statement> statements = statements_of(text);
  std::size_t depth = 0;
  std::size_t end = 0;
  bool is_in_section = true;
  bool has_sibling =
      false;  // Whether dotted keys have begun its table, which then takes no header.
  for (const Statement& each : statements) {
    if (each.is_header) is_in_section = each.path.size() > depth && leads_to(each.path, path);
    if (!is_in_section) continue;
    if (each.is_header) depth = each.path.size();
    has_sibling = !each.is_header &&
                  (has_sibling || leads_to(KeySteps(path).first(path.size() - 1), each.path));
    end = each.end;
  }
  const KeySteps rest = KeySteps(path).subspan(depth);
  if (std::ranges::any_of(rest, is_index)) fail(Fault::kUsage, "the spec has no such table");
  if (depth == 0 && std::holds_alternative<Table>(value.value)) {
    insert_lines(table_text(path, value), text.size(), text);
  } else if (depth == 0 && path.size() > 1 && !has_sibling) {
    Setting table{.value = Table{}};
    change_within(table, rest.last(1), &value);
    insert_lines(table_text({path.begin(), path.end() - 1}, table), text.size(), text);
  } else {
    insert_lines(assignment(rest, value), end, text);
  }
}

}  // namespace

std::string toml_text(const Setting& setting) {
  if (const auto* flag = std::get_if<bool>(&setting.value)) return *flag ? "true" : "false";
  if (const auto* whole = std::get_if<std::int64_t>(&setting.value)) return std::to_string(*whole);
  if (const auto* number = std::get_if<double>(&setting.value)) return fmt::format("{}", *number);
  if (const auto* text = std::get_if<std::string>(&setting.value)) return in_quotes(*text);
  std::vector<std::string> parts;
  if (const auto* list = std::get_if<List>(&setting.value)) {
    std::ranges::transform(list->items, std::back_inserter(parts), toml_text);
    // A line may hold only so many dots.
    constexpr std::size_t kMostInLine = 200;
    return fmt::format("[{}]", fmt::join(parts, parts.size() > kMostInLine ? ",\n" : ", "));
  }
  for (const Setting& each : as_members(setting)) {
    parts.push_back(fmt::format("{} = {}", key_text(each.key), toml_text(each)));
  }
  return fmt::format("{{ {} }}", fmt::join(parts, ", "));
}

const Setting* find_value(const Setting& root, const KeyPath& path) {
  const Setting* at = &root;
  for (const auto& step : path) {
    if (at != nullptr) at = child_at(*at, step);
  }
  return at;
}

std::string with_value(std::string text, KeyPath path, const Setting& value) {
  path = as_written(tree_of(text), path);
  if (path.empty() || is_index(path.front())) fail(Fault::kUsage, "name the key to change");
  if (change_statement(path, &value, text)) return text;
  erase_statements(path, text);
  if (is_index(path.back())) {
    give_header({path.begin(), path.end() - 1}, text);
    append_table(path, value, text);
  } else {
    add_key(path, value, text);
  }
  return text;
}

std::string without_value(std::string text, KeyPath path) {
  path = as_written(tree_of(text), path);
  if (!change_statement(path, nullptr, text)) erase_statements(path, text);
  return text;
}

std::string with_lines(std::string text, std::string_view more) {
  insert_lines(fmt::format("{}{}", text.empty() ? "" : "\n", more), text.size(), text);
  return text;
}

}  // namespace clothbake
