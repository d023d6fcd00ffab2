// Reads whole input files, as bytes or as text.
#pragma once

#include <string>

#include "io/platform/bytes.h"

namespace clothbake {

/// Returns all of a file or pipe. It refuses one that holds more than `most_bytes`, and the pointer
/// that Git LFS leaves in place of a file that it has not fetched.
Bytes read_file(const Path& path, std::size_t most_bytes);

/// Returns a text file as UTF-8, even if it was saved as UTF-16 or Windows-1252.
std::string read_text(const Path& path, std::size_t most_bytes);

}  // namespace clothbake
