#include "io/fbx/text.h"

#include <algorithm>

#include "core/base/numbers.h"

namespace clothbake::fbx {
namespace {

class TextParser {
 public:
  /// Without `keeps`, it only checks the file and counts its records.
  TextParser(ByteView file, bool keeps) : file_(file), keeps_(keeps) {}

  Record parse() {
    Record root;
    while (peek() != kEnd) keep(record(1), root.children);
    return root;
  }

 private:
  static constexpr char kEnd = '\0';

  [[nodiscard]] std::size_t next_of(ByteView marks) const {
    return std::min(file_.find_first_of(marks, at_), file_.size());
  }

  /// Skips spaces and comments.
  char peek() {
    for (; at_ < file_.size(); at_ = next_of("\r\n")) {
      at_ = std::min(file_.find_first_not_of(" \t\r\n", at_), file_.size());
      if (at_ < file_.size() && file_[at_] != ';') return file_[at_];
    }
    return kEnd;
  }

  bool accept(char mark) {
    const bool is_there = peek() == mark;
    if (is_there) ++at_;
    return is_there;
  }

  void expect(char mark) {
    if (!accept(mark)) refuse_damage(file_, at_);
  }

  ByteView word() {
    peek();
    const std::size_t start = std::exchange(at_, next_of(" \t\r\n,:;{}\""));
    if (at_ == start) refuse_damage(file_, at_);
    return file_.substr(start, at_ - start);
  }

  /// Returns the text up to `mark`, and moves past the mark.
  ByteView until(char mark) {
    const std::size_t end = file_.find(mark, at_);
    if (end == ByteView::npos) refuse_damage(file_, end);
    const std::size_t start = std::exchange(at_, end + 1);
    return file_.substr(start, end - start);
  }

  /// Fields run on over line ends, so only a name or a brace ends them.
  bool has_field() {
    const char next = peek();
    if (next == '"') return true;
    if (next == kEnd || next == '{' || next == '}') return false;
    const std::size_t start = at_;
    word();
    const bool is_name = peek() == ':';
    at_ = start;
    return !is_name;
  }

  Field array() {
    word();
    expect('{');
    ByteView numbers = until('}');
    numbers.remove_prefix(numbers.find(':') + 1);
    return {.bytes = numbers,
            .count = static_cast<std::size_t>(std::ranges::count(numbers, ',')) + 1,
            .element = kWrittenOut};
  }

  Field next_field() {
    if (accept('"')) return {.bytes = until('"')};
    if (accept('*')) return array();
    const ByteView text = word();
    if (!keeps_) return {};
    const double number = parse_number<double>(text).value_or(std::nan(""));
    // An id may fill all 64 bits.
    const auto id = static_cast<std::int64_t>(parse_number<std::uint64_t>(text).value_or(0));
    return {
        .number = number, .whole = parse_number<std::int64_t>(text).value_or(id), .bytes = text};
  }

  template <class Item>
  void keep(Item item, std::vector<Item>& list) const {
    if (keeps_) list.push_back(std::move(item));
  }

  void count_item() {
    require_at_most(++items_, kMostRecordsAndFields, "or more records and fields");
  }

  Record record(std::size_t depth) {
    if (depth > kDeepestRecord) refuse_damage(file_, at_);
    count_item();
    Record result{.name = word()};
    expect(':');
    for (;;) {
      if (accept(',')) continue;
      if (!has_field()) break;
      count_item();
      keep(next_field(), result.fields);
    }
    if (accept('{')) {
      while (!accept('}')) keep(record(depth + 1), result.children);
    }
    return result;
  }

  ByteView file_;
  bool keeps_;
  std::size_t at_ = 0;
  std::size_t items_ = 0;
};

}  // namespace

Record parse_text(ByteView file) {
  if (file.size() > kMostRecordsAndFields) TextParser(file, false).parse();
  return TextParser(file, true).parse();
}

}  // namespace clothbake::fbx
