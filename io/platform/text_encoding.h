// Turns bytes into UTF-8. All text that comes from files is decoded here.
#pragma once

#include <optional>
#include <string>

#include "io/platform/bytes.h"

namespace clothbake {

/// Returns `bytes` without the UTF-8 byte order mark that they may begin with.
ByteView without_byte_order_mark(ByteView bytes);

/// Decodes a text file that is in UTF-16 with a byte order mark, in UTF-8, or else in Windows-1252.
/// The result has no such mark. Returns none if the file is in none of the three.
std::optional<std::string> decode_text(ByteView file);

/// Decodes a name that is in UTF-8 or else in Windows-1252. A name is never refused: in one that is
/// in neither, each byte stands for the character of that number.
std::string as_utf8(Bytes text);

}  // namespace clothbake
