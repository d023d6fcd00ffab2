#pragma once

#include <string>

#include "io/files/bytes.h"

namespace clothbake {

/// All of a file or pipe. One that holds more than `most_bytes` is refused, as is the pointer that
/// Git LFS leaves in place of a file that it has not fetched.
Bytes read_file(const Path& path, std::size_t most_bytes);

/// Text that may be in Windows-1252, or in no known encoding, as valid UTF-8.
std::string as_utf8(Bytes text);

/// A text file as UTF-8 with no byte order mark, even if it was saved as UTF-16 or Windows-1252.
std::string read_text(const Path& path, std::size_t most_bytes);

}  // namespace clothbake
