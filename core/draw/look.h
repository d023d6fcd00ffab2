#pragma once

#include <memory>
#include <vector>

#include "core/draw/rasteriser.h"

namespace clothbake {

/// As much of a material as a preview shows.
struct Look {
  Vec4 colour{0.5F, 0.53F, 0.6F, 1.0F};  ///< Linear.
  std::shared_ptr<const Image> texture;  ///< In sRGB; may be null.
  std::string uv_attribute;
  Vec2 uv_scale{1.0F};
  Vec2 uv_offset{0.0F};
  bool has_holes = false;
};

/// For each mesh of a scene, the look of each primitive.
using Looks = std::vector<std::vector<Look>>;

/// Adds a solid for each primitive of `mesh`, in `shape`. All three must outlive the solids.
void add_solids(const Mesh& mesh, const Shape& shape, std::span<const Look> looks,
                std::vector<Solid>& solids);

}  // namespace clothbake
