// The simplified materials of previews, and their conversion into solids for the rasteriser.
#pragma once

#include <memory>
#include <vector>

#include "core/draw/rasteriser.h"

namespace clothbake {

/// The part of a material that a preview shows: its base colour and texture.
struct Look {
  Vec4 colour{0.5F, 0.53F, 0.6F, 1.0F};  ///< Linear RGBA.
  std::shared_ptr<const Image> texture;  ///< In sRGB; may be null.
  std::string uv_attribute;
  Vec2 uv_scale{1.0F};
  Vec2 uv_offset{0.0F};
  bool has_holes = false;  ///< Whether to discard fragments whose alpha is below 0.5.
};

/// For each mesh of a scene, the look of each primitive.
using Looks = std::vector<std::vector<Look>>;

/// Appends a solid for each primitive of `mesh`, deformed to `shape`. `mesh`, `shape` and `looks`
/// must outlive the solids.
void add_solids(const Mesh& mesh, const Shape& shape, std::span<const Look> looks,
                std::vector<Solid>& solids);

}  // namespace clothbake
