#include "io/platform/text_encoding.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>

namespace clothbake {
namespace {

/// Returns none if `bytes` are not valid in the encoding `from`.
std::optional<std::string> converted(Bytes bytes, const char* from, const char* to) {
  std::string text(3 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv_t converter = iconv_open(to, from);
  if (std::bit_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return in_left == 0 ? std::optional(text) : std::nullopt;
}

std::optional<std::string> to_utf8(Bytes bytes, const char* encoding) {
  return converted(std::move(bytes), encoding, "UTF-8");
}

std::optional<std::string> from_utf8_or_windows_1252(Bytes bytes) {
  if (std::ranges::all_of(bytes, [](unsigned char each) { return each < 0x80; })) return bytes;
  // Between UTF-8 and itself, iconv lets through the code points that are too large for Unicode.
  return converted(bytes, "UTF-8", "UTF-16LE") ? bytes : to_utf8(std::move(bytes), "CP1252");
}

}  // namespace

ByteView without_byte_order_mark(ByteView bytes) {
  constexpr ByteView kMark = "\xEF\xBB\xBF";
  return bytes.substr(bytes.starts_with(kMark) ? kMark.size() : 0);
}

std::optional<std::string> decode_text(ByteView file) {
  const bool is_utf16 = file.starts_with("\xFF\xFE") || file.starts_with("\xFE\xFF");
  return is_utf16 ? to_utf8(Bytes(file), "UTF-16")
                  : from_utf8_or_windows_1252(Bytes(without_byte_order_mark(file)));
}

std::string as_utf8(Bytes text) {
  const std::optional<std::string> decoded = from_utf8_or_windows_1252(text);
  if (decoded) return *decoded;
  std::string name;
  for (const char byte : std::exchange(text, {})) {
    name += to_utf8({byte}, "CP1252")
                .value_or(fmt::format("%{:02X}", static_cast<unsigned char>(byte)));
  }
  return name;
}

}  // namespace clothbake
