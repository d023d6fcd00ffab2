#include "io/files/mapping.h"

#include <fcntl.h>

#include "io/files/descriptor.h"

namespace clothbake {

Mapping map_file(const Path& path) {
  std::error_code error;
  const std::size_t size = file_size(path, error);
  if (error || size == 0) return {};
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
  if (start == MAP_FAILED) return {};  // NOLINT(performance-no-int-to-ptr)
  return {start, size};
}

}  // namespace clothbake
