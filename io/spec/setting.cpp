#include "io/spec/setting.h"

#include <toml++/toml.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/numbers.h"

namespace clothbake {
namespace {

constexpr std::size_t kDeepest = 64;

struct Origin {
  std::string source;
  Lines lines;
};

std::string place_of(const Origin& origin, const toml::source_region& region) {
  if (origin.lines == Lines::kUnnamed) return origin.source;
  return fmt::format("{}:{}", origin.source, region.begin.line);
}

Setting convert(const toml::node& node, const Origin& origin, const std::string& path,
                std::size_t depth) {
  Setting setting{.place = place_of(origin, node.source()) + (path.empty() ? "" : ": " + path)};
  if (origin.lines == Lines::kNamed) setting.folder = Path(origin.source).parent_path();
  if (depth > kDeepest) {
    fail(Fault::kUsage, "{}: this is nested more than {} deep", setting.place, kDeepest);
  }
  if (const auto* flag = node.as_boolean()) setting.value = flag->get();
  if (const auto* whole = node.as_integer()) setting.value = whole->get();
  if (const auto* number = node.as_floating_point()) setting.value = number->get();
  if (const auto* text = node.as_string()) setting.value = text->get();
  if (const auto* array = node.as_array()) {
    std::vector<Setting>& items = setting.value.emplace<List>().items;
    for (const toml::node& item : *array) items.push_back(convert(item, origin, path, depth + 1));
  }
  if (const auto* table = node.as_table()) {
    std::vector<Setting>& members = setting.value.emplace<Table>().members;
    for (const auto& [key, member] : *table) {
      const std::string member_path =
          fmt::format("{}{}{}", path, path.empty() ? "" : ".", key.str());
      members.emplace_back(convert(member, origin, member_path, depth + 1)).key = key.str();
    }
  }
  return setting;
}

/// toml++ limits the nesting of values but not of dotted keys, which can overflow its stack.
void require_short_keys(std::string_view text, const std::string& source) {
  constexpr int kMostDotsInLine = 1000;
  int dots = 0;
  for (const char each : text) {
    if (each == '\n') dots = 0;
    if (each == '.' && ++dots > kMostDotsInLine) {
      fail(Fault::kUsage, "{}: a line has more than {} dots; break a long list over several lines",
           source, kMostDotsInLine);
    }
  }
}

std::string_view line_of(std::string_view text, std::size_t number) {
  constexpr std::size_t kLongestShown = 80;
  for (; number > 1 && text.find('\n') != std::string_view::npos; --number) {
    text.remove_prefix(text.find('\n') + 1);
  }
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  const bool is_printable =
      std::ranges::all_of(line, [](unsigned char each) { return each >= ' ' || each == '\t'; });
  return is_printable && line.size() <= kLongestShown ? line : "";
}

}  // namespace

Setting parse_toml(std::string_view text, const std::string& source, Lines lines) {
  require_short_keys(text, source);
  const Origin origin{source, lines};
  try {
    return convert(toml::parse(text), origin, "", 0);
  } catch (const toml::parse_error& error) {
    const std::string_view line = line_of(text, error.source().begin.line);
    fail(Fault::kUsage, "{}: this is not valid TOML ({}){}{}", place_of(origin, error.source()),
         error.description(), line.empty() ? "" : ": ", line);
  }
}

Setting parse_value(std::string_view text, const std::string& place) {
  // These also read what TOML does not: .5, 5. and 007.
  if (const auto whole = parse_number<std::int64_t>(text)) return {.place = place, .value = *whole};
  if (const auto number = parse_number<double>(text)) return {.place = place, .value = *number};
  require_short_keys(text, place);
  try {
    const toml::table table = toml::parse(fmt::format("value = {}", text));
    if (table.size() == 1) return convert(table.at("value"), {place, Lines::kUnnamed}, "", 0);
  } catch (const toml::parse_error& error) {
    if (text.starts_with('[') || text.starts_with('{')) {
      fail(Fault::kUsage, "{}: this is not a valid TOML value ({})", place, error.description());
    }
  }
  return {.place = place, .value = std::string(text)};
}

const Setting* find_member(const Setting& setting, std::string_view key) {
  const auto* table = std::get_if<Table>(&setting.value);
  if (table == nullptr) return nullptr;
  const auto found = std::ranges::find(table->members, key, &Setting::key);
  return found == table->members.end() ? nullptr : &*found;
}

}  // namespace clothbake
