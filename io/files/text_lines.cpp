#include "io/files/text_lines.h"

#include "core/base/cancellation.h"
#include "core/base/names.h"
#include "core/base/numbers.h"
#include "io/platform/text_encoding.h"

namespace clothbake {

bool TextLines::next() {
  throw_if_cancelled();
  words_.clear();
  for (bool goes_on = true; goes_on && !unread_.empty();) {
    add_words_of_next_line();
    goes_on = words_.empty() || words_.back() == "\\";
    if (goes_on && !words_.empty()) words_.pop_back();
  }
  return !words_.empty();
}

void TextLines::add_words_of_next_line() {
  ++line_number_;
  const auto ends_line = [](char each) { return each == '\n' || each == '\r'; };
  const auto is_blank = [](char each) { return each == ' ' || each == '\t'; };
  const std::string_view line(unread_.begin(), std::ranges::find_if(unread_, ends_line));
  unread_.remove_prefix(line.size());
  unread_.remove_prefix(unread_.starts_with("\r\n") ? 2 : std::min<std::size_t>(unread_.size(), 1));
  for (const char* end = line.begin();;) {
    const char* start = std::find_if_not(end, line.end(), is_blank);
    if (start == line.end() || *start == '#') return;
    end = std::find_if(start, line.end(), is_blank);
    words_.emplace_back(start, end);
  }
}

std::string TextLines::name_from(std::size_t first) const {
  return first < words_.size() ? as_utf8({words_[first].begin(), words_.back().end()}) : "";
}

double TextLines::number(std::size_t word) const {
  if (word >= words_.size()) refuse("it ends where a number should follow; export the file again");
  const std::string_view text = words_[word];
  const std::optional<double> value = parse_number<double>(text.substr(text[0] == '+' ? 1 : 0));
  if (value && !std::isnan(*value) && std::isfinite(to_float(*value))) return *value;
  refuse("{} is not a finite number; export the file again", quoted_word(text));
}

std::string quoted_word(std::string_view word) {
  constexpr std::size_t kLongestQuote = 40;
  return in_quotes(as_utf8(Bytes(word.substr(0, kLongestQuote))));
}

}  // namespace clothbake
