// Bakes a weight map into a texture, by rasterising it in UV space.
#pragma once

#include <span>

#include "core/base/warnings.h"
#include "core/maps/map_spec.h"

namespace clothbake {

/// Returns the map as a grey image, `size` pixels square, over the meshes' UV set `uv`, with its
/// islands padded. Warns of what the image cannot hold: overlapping UVs that disagree, and values
/// outside 0..1.
Image draw_in_uv_space(const Scene& scene, std::span<const MeshValues> meshes, std::size_t uv,
                       int size, Warnings& warnings);

}  // namespace clothbake
