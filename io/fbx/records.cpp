#include "io/fbx/records.h"

#include <zlib.h>

#include <algorithm>

#include "core/base/names.h"
#include "core/base/numbers.h"
#include "io/fbx/binary.h"
#include "io/fbx/text.h"
#include "io/platform/text_encoding.h"

namespace clothbake::fbx {
namespace {

[[noreturn]] void refuse_array(const Record& record, const char* complaint) {
  fail(Fault::kInput, "its {} array {}; export the file again", printable(record.name), complaint);
}

template <class Number, class Stored>
Number checked(Stored stored, const Record& record, NonFinite non_finite) {
  constexpr double kLargest =
      std::is_integral_v<Number> ? 0x1p62 : std::numeric_limits<float>::max();
  const bool is_in_range = std::abs(static_cast<double>(stored)) < kLargest;
  if (is_in_range) return static_cast<Number>(stored);
  if (non_finite == NonFinite::kKeep) return 0;
  refuse_array(record, "holds a number that is not finite, or is too large");
}

Bytes inflated(const Record& record, std::size_t size) {
  constexpr std::size_t kBestRatio = 1032;  // Deflate's highest compression ratio.
  const ByteView packed = field(record).bytes;
  if (size > packed.size() * kBestRatio) refuse_array(record, "is shorter than it says");
  Bytes bytes(size, '\0');
  uLongf length = size;
  if (uncompress(unsigned_data(bytes), &length, unsigned_data(packed), packed.size()) != Z_OK) {
    refuse_array(record, "is damaged");
  }
  bytes.resize(length);
  return bytes;
}

template <class Number, class Stored>
std::vector<Number> stored_array(const Record& record, NonFinite non_finite) {
  const Field& array = field(record);
  const Bytes unpacked = array.is_deflated ? inflated(record, array.count * sizeof(Stored)) : "";
  const ByteView bytes = array.is_deflated ? unpacked : array.bytes;
  if (bytes.size() < array.count * sizeof(Stored)) refuse_array(record, "is shorter than it says");
  std::vector<Number> numbers(array.count);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] =
        checked<Number>(ordered_number_at<Stored>(bytes, i * sizeof(Stored), array.is_big_endian),
                        record, non_finite);
  }
  return numbers;
}

template <class Number>
std::vector<Number> written_array(const Record& record, NonFinite non_finite) {
  std::vector<Number> numbers;
  for (ByteView rest = field(record).bytes; !rest.empty();) {
    const bool is_comment = rest.starts_with(';');
    const std::size_t end =
        std::min(rest.find_first_of(is_comment ? "\r\n" : ", \t\r\n"), rest.size());
    const ByteView text = rest.substr(0, end);
    rest.remove_prefix(std::min(end + 1, rest.size()));
    if (text.empty() || is_comment) continue;
    const std::optional<Number> number = parse_number<Number>(text);
    if (!number) refuse_array(record, "holds something that is not a number");
    if (numbers.size() == field(record).count) refuse_array(record, "lacks a comma");
    numbers.push_back(checked<Number>(*number, record, non_finite));
  }
  return numbers;
}

}  // namespace

bool is_fbx(ByteView file) {
  file = without_byte_order_mark(file);
  const std::size_t start = file.find_first_not_of(" \t\r\n");
  if (start == ByteView::npos || file[start] == '{' || file.starts_with("glTF")) return false;
  constexpr std::size_t kLongestPreamble = 4096;
  return is_binary(file) || file.substr(start).starts_with("; FBX") ||
         file.substr(0, kLongestPreamble).find("FBXHeaderExtension:") != ByteView::npos;
}

Record parse_records(ByteView file) {
  return is_binary(file) ? parse_binary(file) : parse_text(file);
}

const Field& field(const Record& record, std::size_t index) {
  static const Field none;
  return index < record.fields.size() ? record.fields[index] : none;
}

const Record& child(const Record& record, std::string_view name) {
  static const Record none;
  const auto found = std::ranges::find(record.children, name, &Record::name);
  return found == record.children.end() ? none : *found;
}

template <class Number>
std::vector<Number> array_in(const Record& record, Budget& budget, NonFinite non_finite) {
  const Field& array = field(record);
  if (array.count == 0) return {};
  budget.spend(array.count, sizeof(Number));
  switch (array.element) {
    case 'd':
      return stored_array<Number, double>(record, non_finite);
    case 'f':
      return stored_array<Number, float>(record, non_finite);
    case 'l':
      return stored_array<Number, std::int64_t>(record, non_finite);
    case 'i':
      return stored_array<Number, std::int32_t>(record, non_finite);
    case kWrittenOut:
      return written_array<Number>(record, non_finite);
    default:
      return stored_array<Number, std::uint8_t>(record, non_finite);
  }
}

template std::vector<double> array_in(const Record&, Budget&, NonFinite);
template std::vector<std::int64_t> array_in(const Record&, Budget&, NonFinite);

void refuse_damage(ByteView file, std::size_t offset) {
  if (offset >= file.size()) fail(Fault::kInput, "the file is cut off; copy or export it again");
  if (is_binary(file)) fail(Fault::kInput, "it is damaged at byte {}; export it again", offset);
  fail(Fault::kInput, "it is damaged at line {}; mend it or export it again",
       std::ranges::count(file.substr(0, offset), '\n') + 1);
}

}  // namespace clothbake::fbx
