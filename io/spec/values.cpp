#include "io/spec/values.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/numbers.h"

namespace clothbake {
namespace {

std::string describe(const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return fmt::format("{}", *flag);
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return fmt::format("{}", *whole);
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  if (const auto* text = std::get_if<std::string>(&value)) return "the text " + in_quotes(*text);
  if (const auto* list = std::get_if<List>(&value)) {
    return fmt::format("a list of {}", list->items.size());
  }
  return std::holds_alternative<Table>(value) ? "a table" : "a date or time";
}

std::string describe(const Range& range) {
  if (std::isinf(range.highest)) return fmt::format("from {} up", range.lowest);
  if (range.excludes_lowest) {
    return fmt::format("above {} and at most {}", range.lowest, range.highest);
  }
  return fmt::format("from {} to {}", range.lowest, range.highest);
}

std::optional<double> number_in(const Setting& setting, const Range& range) {
  double number = std::numeric_limits<double>::quiet_NaN();
  if (const auto* whole = std::get_if<std::int64_t>(&setting.value)) {
    number = static_cast<double>(*whole);
  }
  if (const auto* real = std::get_if<double>(&setting.value)) number = *real;
  const bool is_high_enough =
      range.excludes_lowest ? number > range.lowest : number >= range.lowest;
  return is_high_enough && number <= range.highest ? std::optional(number) : std::nullopt;
}

template <class Kind>
const Kind& as(const Setting& setting, std::string_view wanted) {
  const auto* value = std::get_if<Kind>(&setting.value);
  if (value == nullptr) refuse(setting, wanted);
  return *value;
}

}  // namespace

void refuse(const Setting& setting, std::string_view wanted) {
  fail(Fault::kUsage, "{}: must be {}, not {}", setting.place, wanted, describe(setting.value));
}

bool as_switch(const Setting& setting) { return as<bool>(setting, "true or false"); }

double as_number(const Setting& setting, const Range& range) {
  const std::optional<double> number = number_in(setting, range);
  if (!number) refuse(setting, "a number " + describe(range));
  return *number;
}

std::int64_t as_whole(const Setting& setting, const Range& range) {
  const std::optional<double> number = number_in(setting, range);
  if (number && std::holds_alternative<std::int64_t>(setting.value)) {
    return std::get<std::int64_t>(setting.value);
  }
  constexpr double kLargestExact = 9e15;
  if (!number || *number != std::floor(*number) || std::abs(*number) > kLargestExact) {
    refuse(setting, "a whole number " + describe(range));
  }
  return static_cast<std::int64_t>(*number);
}

double as_length(const Setting& setting, double longest) {
  constexpr std::array<std::pair<std::string_view, double>, 7> kUnits{
      {{"mm", 1e3}, {"cm", 1e2}, {"um", 1e6}, {"µm", 1e6}, {"μm", 1e6}, {"m", 1}, {"", 1}}};
  std::optional<double> length = number_in(setting, {0, longest});
  if (const auto* given = std::get_if<std::string>(&setting.value)) {
    const std::string text = lower_case(trimmed(*given));
    const auto& [unit, per_metre] =
        *std::ranges::find_if(kUnits, [&](const auto& each) { return text.ends_with(each.first); });
    const auto number =
        parse_number<double>(trimmed(std::string_view(text).substr(0, text.size() - unit.size())));
    if (number) length = number_in({.value = *number / per_metre}, {0, longest});
  }
  if (!length) {
    refuse(setting, fmt::format("a length from 0 to {} m, such as 0.001 or \"1mm\"", longest));
  }
  return *length;
}

std::string as_text(const Setting& setting) { return as<std::string>(setting, "text in quotes"); }

std::vector<double> as_numbers(const Setting& setting, std::size_t count, const Range& range) {
  const std::string wanted = fmt::format("a list of {} numbers", count);
  const std::vector<Setting>& items = as<List>(setting, wanted).items;
  if (items.size() != count) refuse(setting, wanted);
  std::vector<double> numbers;
  numbers.reserve(count);
  for (const Setting& item : items) numbers.push_back(as_number(item, range));
  return numbers;
}

DVec3 as_vector(const Setting& setting, const Range& range) {
  const std::vector<double> numbers = as_numbers(setting, 3, range);
  return {numbers[0], numbers[1], numbers[2]};
}

std::vector<std::string> as_texts(const Setting& setting) {
  if (const auto* text = std::get_if<std::string>(&setting.value)) return {*text};
  constexpr std::string_view kWanted = "a name in quotes, or a list of one or more";
  std::vector<std::string> texts;
  for (const Setting& item : as<List>(setting, kWanted).items) texts.push_back(as_text(item));
  if (texts.empty()) refuse(setting, kWanted);
  return texts;
}

Path as_path(const Setting& setting) { return setting.folder / as_text(setting); }

std::vector<Path> as_paths(const Setting& setting) {
  std::vector<Path> paths;
  for (const std::string& text : as_texts(setting)) paths.push_back(setting.folder / text);
  return paths;
}

std::span<const Setting> as_items(const Setting& setting, std::string_view wanted) {
  return as<List>(setting, wanted).items;
}

std::size_t as_choice(const Setting& setting, const std::vector<std::string>& choices) {
  const std::string wanted = "one of " + listed(choices);
  const auto found = std::ranges::find(choices, as<std::string>(setting, wanted));
  if (found == choices.end()) refuse(setting, wanted);
  return static_cast<std::size_t>(found - choices.begin());
}

std::span<const Setting> as_members(const Setting& setting) {
  return as<Table>(setting, "a table").members;
}

std::span<const Setting> as_tables(const Setting& setting) {
  if (std::holds_alternative<Table>(setting.value)) return {&setting, 1};
  return as<List>(setting, "a table, or a list of them").items;
}

void read_table(const Setting& table, const std::vector<Key>& keys) {
  for (const Setting& member : as_members(table)) {
    if (std::ranges::find(keys, member.key, &Key::name) != keys.end()) continue;
    std::vector<std::string> names;
    names.reserve(keys.size());
    for (const Key& key : keys) names.emplace_back(key.name);
    fail(Fault::kUsage, "{}: unknown key {}; {}", member.place, in_quotes(member.key),
         suggestion(member.key, names));
  }
  for (const Key& key : keys) {
    if (const Setting* member = find_member(table, key.name)) key.read(*member);
  }
}

void require_key(const Setting& table, std::string_view key, std::string_view example) {
  if (find_member(table, key) != nullptr) return;
  fail(Fault::kUsage, "{}: the key {} is missing; add a line such as {} = {}", table.place,
       in_quotes(key), key, example);
}

}  // namespace clothbake
