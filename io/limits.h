// What an input or an output may hold. Each limit is checked before the room for it is taken.
#pragma once

#include <cstddef>
#include <string_view>

#include "core/base/error.h"
#include "io/files/bytes.h"

namespace clothbake {

constexpr std::size_t kLargestModel = std::size_t{8} << 30U;  ///< Bytes, of a model or a buffer.
constexpr std::size_t kMostVertices = 50'000'000;  ///< In one mesh, and in all that are shown.
constexpr std::size_t kMostNodes = 200'000;
constexpr std::size_t kMostJoints = 32'768;  ///< In one skin.
constexpr std::size_t kDeepestTree = 2'048;  ///< Nodes from a root to a leaf.

/// Refuses a `count` of things, such as "nodes", that is past their limit.
inline void require_at_most(std::size_t count, std::size_t limit, std::string_view things) {
  if (count <= limit) return;
  fail(Fault::kInput, "its {} {} are past the limit of {}", count, things, limit);
}

/// Refuses an output that would have at least that many bytes, if that is past the limit.
inline void require_output_size(const Path& path, double bytes) {
  constexpr double kGibibyte = 0x1p30;
  constexpr double kLargestOutput = 256;
  if (bytes <= kLargestOutput * kGibibyte) return;
  fail(Fault::kInput, "{} would have {:.0f} GiB, past the limit of {}; bake fewer frames or nodes",
       path.string(), bytes / kGibibyte, kLargestOutput);
}

/// Adds up the memory that a file decodes to. Compression, and data that is referred to many
/// times, let a small file ask for any amount.
class Budget {
 public:
  /// Charges for `count` items of `size` bytes.
  void spend(std::size_t count, std::size_t size) {
    if (size != 0 && count > left_ / size) {
      fail(Fault::kInput,
           "decoded, it would be past the limit of {} GiB; export fewer meshes, morph targets or "
           "clips to a file",
           kLargestModel >> 30U);
    }
    left_ -= count * size;
  }

 private:
  std::size_t left_ = kLargestModel;
};

}  // namespace clothbake
