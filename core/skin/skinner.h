#pragma once

#include <span>

#include "core/scene/mesh.h"
#include "core/skin/palette.h"
#include "core/skin/skin_kernel.h"

namespace clothbake {

/// How much of a shape is wanted.
enum class Detail { kPositions, kShading };

/// Morph targets, and then linear blend skinning, for one mesh. Built once, run for each pose.
class Skinner {
 public:
  Skinner(const Mesh& mesh, std::size_t palette_size);

  /// Fills `result`, reusing its memory. Normals and tangents come out at unit length.
  void run(const Palette& palette, std::span<const float> morph_weights, Detail detail,
           Shape& result) const;

 private:
  SkinLayout layout_;
};

}  // namespace clothbake
