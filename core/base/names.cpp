#include "core/base/names.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <optional>
#include <set>

#include "core/base/error.h"

namespace clothbake {
namespace {

constexpr std::size_t kLongestCompared = 200;

/// Levenshtein's distance.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t corner = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = corner + (letter == b[j - 1] ? 0 : 1);
      corner = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

/// Returns how unlike two names are, from 0 to 1. A name that contains the other is a fair match.
double difference(std::string_view wanted, std::string_view known) {
  const std::string a = lower_case(wanted.substr(0, kLongestCompared));
  const std::string b = lower_case(known.substr(0, kLongestCompared));
  const double share = static_cast<double>(edit_distance(a, b)) /
                       static_cast<double>(std::max({a.size(), b.size(), std::size_t{1}}));
  const bool holds = std::min(a.size(), b.size()) >= 3 &&
                     (a.find(b) != std::string::npos || b.find(a) != std::string::npos);
  return holds ? share / 2 : share;
}

/// The first character of a text.
struct Letter {
  std::string_view bytes;
  std::optional<char32_t> code;  ///< None for a byte that begins no character of UTF-8.
};

Letter first_letter(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {text.substr(0, 1), lead};
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  const Letter invalid{text.substr(0, 1)};
  if (length < 2 || length > std::min<std::size_t>(4, text.size())) return invalid;
  char32_t code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!continues_character(byte)) return invalid;
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  constexpr std::array<char32_t, 3> kSmallest{0x80, 0x800, 0x1'0000};
  const bool is_valid = code >= kSmallest[length - 2] && code <= 0x10'FFFF;
  return !is_valid ? invalid : Letter{text.substr(0, length), code};
}

/// The controls of ASCII and of Latin-1, the separators of lines, and those that turn text around.
bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::string unicode_escape(char32_t code) {
  return fmt::format("\\u{:04X}", static_cast<unsigned>(code));
}

template <class Rewrite>
std::string rewritten(std::string_view text, const Rewrite& rewrite) {
  std::string result;
  while (!text.empty()) {
    const Letter letter = first_letter(text);
    result += rewrite(letter);
    text.remove_prefix(letter.bytes.size());
  }
  return result;
}

}  // namespace

std::string in_quotes(std::string_view text) {
  const auto escaped = [](const Letter& letter) {
    if (letter.code && is_control(*letter.code)) return unicode_escape(*letter.code);
    const bool is_escaped = letter.bytes == "\"" || letter.bytes == "\\";
    return fmt::format("{}{}", is_escaped ? "\\" : "", letter.bytes);
  };
  return fmt::format("\"{}\"", rewritten(text, escaped));
}

std::string printable(std::string_view text) {
  return rewritten(text, [](const Letter& letter) {
    if (letter.code && !is_control(*letter.code)) return std::string(letter.bytes);
    if (letter.code && letter.bytes.size() > 1) return unicode_escape(*letter.code);
    return fmt::format("\\x{:02X}", static_cast<unsigned char>(letter.bytes.front()));
  });
}

std::string printable_json(std::string_view text) {
  return rewritten(text, [](const Letter& letter) {
    const bool is_escaped = letter.code && *letter.code != '\n' && is_control(*letter.code);
    return is_escaped ? unicode_escape(*letter.code) : std::string(letter.bytes);
  });
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kNoBreak = "\u00A0";
  while (text.starts_with(' ') || text.starts_with(kNoBreak)) {
    text.remove_prefix(text.front() == ' ' ? 1 : kNoBreak.size());
  }
  while (text.ends_with(' ') || text.ends_with(kNoBreak)) {
    text.remove_suffix(text.back() == ' ' ? 1 : kNoBreak.size());
  }
  return text;
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t comma = std::min(text.find(',', start), text.size());
    parts.emplace_back(trimmed(text.substr(start, comma - start)));
    start = comma + 1;
  }
  return parts;
}

bool matches(std::string_view pattern, std::string_view name) {
  std::size_t in_pattern = 0;
  std::size_t in_name = 0;
  std::size_t after_star = std::string_view::npos;
  std::size_t star_end = 0;
  while (in_name < name.size()) {
    const bool more = in_pattern < pattern.size();
    if (more && pattern[in_pattern] == '*') {
      after_star = ++in_pattern;
      star_end = in_name;
    } else if (more && pattern[in_pattern] == '?') {
      ++in_pattern;
      ++in_name;
      while (in_name < name.size() && continues_character(name[in_name])) ++in_name;
    } else if (more && pattern[in_pattern] == name[in_name]) {
      ++in_pattern;
      ++in_name;
    } else if (after_star != std::string_view::npos) {
      in_pattern = after_star;
      in_name = ++star_end;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', in_pattern) == std::string_view::npos;
}

bool matches_any(std::span<const std::string> patterns, std::string_view name) {
  return std::ranges::any_of(
      patterns, [&](const std::string& each) { return each == name || matches(each, name); });
}

std::string listed(std::span<const std::string> names, std::size_t most) {
  std::string result;
  for (const std::string& name : names.first(std::min(names.size(), most))) {
    result += (result.empty() ? "" : ", ") + in_quotes(name);
  }
  if (names.size() > most) result += fmt::format(" and {} more", names.size() - most);
  return result;
}

std::string suggestion(std::string_view wanted, std::span<const std::string> known) {
  if (known.empty()) return "there are none";
  const auto unlike = [&](const std::string& name) { return difference(wanted, name); };
  const std::string& nearest = *std::ranges::min_element(known, {}, unlike);
  if (unlike(nearest) <= 0.5) return fmt::format("did you mean {}?", in_quotes(nearest));
  return "choose from " + listed(known);
}

std::vector<std::size_t> find_names(std::string_view wanted, std::span<const std::string> names,
                                    std::string_view kind) {
  std::vector<std::size_t> equal;
  std::vector<std::size_t> matching;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == wanted) equal.push_back(i);
    if (matches(wanted, names[i])) matching.push_back(i);
  }
  if (!equal.empty()) return equal;
  if (matching.empty()) {
    fail(Fault::kUsage, "no {} named {}; {}", kind, in_quotes(wanted), suggestion(wanted, names));
  }
  return matching;
}

std::vector<std::size_t> find_all_names(std::span<const std::string> wanted,
                                        std::span<const std::string> names, std::string_view kind) {
  std::set<std::size_t> places;
  for (const std::string& each : wanted) {
    for (const std::size_t place : find_names(each, names, kind)) places.insert(place);
  }
  return {places.begin(), places.end()};
}

}  // namespace clothbake
