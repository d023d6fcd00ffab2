// Identifies a file's content by its size and a hash.
#pragma once

#include <string>

#include "io/platform/bytes.h"

namespace clothbake {

/// Returns the 128 bits of XXH3 in hexadecimal, as `xxhsum -H2` prints them.
std::string hash_of(ByteView bytes);

struct Fingerprint {
  std::size_t size = 0;
  std::string hash;  ///< Empty for a file that is missing or cannot be read.
};

inline Fingerprint fingerprint_of(ByteView bytes) { return {bytes.size(), hash_of(bytes)}; }
Fingerprint fingerprint_of_file(const Path& path);

}  // namespace clothbake
