// Limits on the size of inputs and outputs. Each is checked before the memory or disk space is
// used.
#pragma once

#include <cstddef>
#include <string_view>

#include "core/base/error.h"
#include "io/platform/bytes.h"

namespace clothbake {

/// Bytes in a model file or a buffer.
constexpr std::size_t kLargestModel = std::size_t{8} << 30U;
/// Vertices in one mesh, and in all shown meshes together.
constexpr std::size_t kMostVertices = 50'000'000;
constexpr std::size_t kMostNodes = 200'000;
constexpr std::size_t kMostJoints = 32'768;  ///< Joints in one skin.
constexpr std::size_t kDeepestTree = 2'048;  ///< Nodes from a root to a leaf.

/// Throws an input error if `count` exceeds `limit`. `things` names what is counted, as in "nodes".
inline void require_at_most(std::size_t count, std::size_t limit, std::string_view things) {
  if (count <= limit) return;
  fail(Fault::kInput, "its {} {} are past the limit of {}", count, things, limit);
}

/// Throws if `bytes`, a lower bound on the size of the output at `path`, exceeds 256 GiB.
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
  /// Charges for `count` items of `size` bytes. Throws once the total exceeds `kLargestModel`.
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
