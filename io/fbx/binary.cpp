#include "io/fbx/binary.h"

#include <cmath>
#include <limits>
#include <optional>

namespace clothbake::fbx {
namespace {

constexpr std::size_t kVersionAt = 23;
constexpr std::uint32_t kFirstWideVersion = 7500;  ///< From here on, offsets have 64 bits.

class BinaryParser {
 public:
  /// Without `keeps`, it only checks the file and counts its records.
  BinaryParser(ByteView file, bool keeps) : file_(file), keeps_(keeps) {}

  Record parse() {
    is_big_endian_ = take(kVersionAt).back() == 1;
    const auto version = number<std::uint32_t>();
    if (version > std::numeric_limits<std::uint16_t>::max()) refuse_damage(file_, kVersionAt);
    is_wide_ = version >= kFirstWideVersion;
    Record root;
    while (std::optional<Record> each = record(1)) {
      if (keeps_) root.children.push_back(std::move(*each));
    }
    return root;
  }

 private:
  ByteView take(std::size_t size) {
    if (size > file_.size() - at_) refuse_damage(file_, file_.size());
    at_ += size;
    return file_.substr(at_ - size, size);
  }

  template <class Number>
  Number number() {
    return ordered_number_at<Number>(take(sizeof(Number)), 0, is_big_endian_);
  }

  std::size_t length() { return is_wide_ ? number<std::uint64_t>() : number<std::uint32_t>(); }

  template <class Number>
  Field scalar() {
    const auto value = number<Number>();
    Field result{.number = static_cast<double>(value)};
    if (std::is_integral_v<Number> || std::abs(result.number) < 0x1p62) {
      result.whole = static_cast<std::int64_t>(value);
    }
    return result;
  }

  Field array(char element) {
    Field result{
        .count = number<std::uint32_t>(), .element = element, .is_big_endian = is_big_endian_};
    result.is_deflated = number<std::uint32_t>() != 0;
    result.bytes = take(number<std::uint32_t>());
    return result;
  }

  Field next_field() {
    const char type = number<char>();
    if (type == 'C' || type == 'B' || type == 'Z') return scalar<std::uint8_t>();
    if (type == 'Y') return scalar<std::int16_t>();
    if (type == 'I') return scalar<std::int32_t>();
    if (type == 'L') return scalar<std::int64_t>();
    if (type == 'F') return scalar<float>();
    if (type == 'D') return scalar<double>();
    if (type == 'S' || type == 'R') return {.bytes = take(number<std::uint32_t>())};
    if (ByteView("bcdfil").find(type) == ByteView::npos) refuse_damage(file_, at_ - 1);
    return array(type);
  }

  /// Reads one record. Returns nothing for the blank record that ends a list.
  std::optional<Record> record(std::size_t depth) {
    const std::size_t start = at_;
    std::size_t end = length();
    const std::size_t field_count = length();
    const std::size_t fields_size = length();
    Record result{.name = take(number<std::uint8_t>())};
    if (end == 0 && result.name.empty()) return std::nullopt;
    // Some writers leave the end of a record with no children at 0.
    if (end == 0) end = at_ + fields_size;
    if (end > file_.size()) refuse_damage(file_, end);
    if (end < at_ || field_count > end - at_ || depth > kDeepestRecord) refuse_damage(file_, start);
    items_ += 1 + field_count;
    require_at_most(items_, kMostRecordsAndFields, "or more records and fields");
    if (keeps_) result.fields.reserve(field_count);
    for (std::size_t i = 0; i < field_count; ++i) {
      const Field each = next_field();
      if (keeps_) result.fields.push_back(each);
    }
    while (at_ < end) {
      std::optional<Record> each = record(depth + 1);
      if (each && keeps_) result.children.push_back(std::move(*each));
    }
    if (at_ != end) refuse_damage(file_, start);
    return result;
  }

  ByteView file_;
  std::size_t at_ = 0;
  bool keeps_;
  bool is_big_endian_ = false;
  bool is_wide_ = false;
  std::size_t items_ = 0;
};

}  // namespace

Record parse_binary(ByteView file) {
  if (file.size() > kMostRecordsAndFields) BinaryParser(file, false).parse();
  return BinaryParser(file, true).parse();
}

}  // namespace clothbake::fbx
