#pragma once

#include <map>
#include <optional>
#include <string>

#include "io/files/bytes.h"

namespace clothbake {

/// XXH3's 128 bits in hexadecimal, as `xxhsum -H2` prints them.
std::string hash_of(ByteView bytes);

struct Fingerprint {
  std::size_t size = 0;
  std::string hash;  ///< Empty for a file that is not there, or cannot be read.
};

inline Fingerprint fingerprint_of(ByteView bytes) { return {bytes.size(), hash_of(bytes)}; }

Fingerprint fingerprint_of_file(const Path& path);

/// While one exists, it notes what is read, as it was then; so that a file that changes during a
/// bake counts as changed. There may be one at a time.
class Journal {
 public:
  Journal();
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  static void note_read(const Path& path, ByteView content);

  /// For a file that counts though it was not read, or that would count if it were there.
  static void note_file(const Path& path);

  [[nodiscard]] const std::map<Path, Fingerprint>& files() const { return files_; }

 private:
  std::map<Path, Fingerprint> files_;
};

}  // namespace clothbake
