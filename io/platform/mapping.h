// Files mapped into memory for reading.
#pragma once

#include <memory>
#include <span>

#include "io/platform/bytes.h"

namespace clothbake {

/// A file's bytes in memory, which the system reads and drops as it needs to.
class Mapping {
 public:
  Mapping() = default;

  /// Takes ownership of the memory that `mmap` returned.
  Mapping(void* start, std::size_t size);

  [[nodiscard]] ByteView bytes() const { return {static_cast<const char*>(start_.get()), size_}; }

  template <class Item>
  [[nodiscard]] std::span<const Item> items() const {
    return {static_cast<const Item*>(start_.get()), size_ / sizeof(Item)};
  }

 private:
  std::shared_ptr<void> start_;
  std::size_t size_ = 0;
};

/// Maps an ordinary file. The mapping is empty if `path` is anything else, or cannot be read.
Mapping map_file(const Path& path);

}  // namespace clothbake
