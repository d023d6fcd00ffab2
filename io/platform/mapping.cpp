#include "io/platform/mapping.h"

#include <sys/mman.h>

#include "io/platform/descriptor.h"

namespace clothbake {

Mapping::Mapping(void* start, std::size_t size)
    : start_(start, [size](void* memory) { munmap(memory, size); }), size_(size) {}

Mapping map_file(const Path& path) {
  std::error_code error;
  const std::size_t size = file_size(path, error);
  if (error || size == 0) return {};
  const Descriptor file = open_for_reading(path);
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
  if (start == MAP_FAILED) return {};  // NOLINT(performance-no-int-to-ptr)
  return {start, size};
}

}  // namespace clothbake
