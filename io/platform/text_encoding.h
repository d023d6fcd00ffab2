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

/// Decodes a name that is in UTF-8 or else in Windows-1252. A name is never refused: the five bytes
/// that Windows-1252 leaves undefined become `%81` and so on.
std::string as_utf8(Bytes text);

}  // namespace clothbake
