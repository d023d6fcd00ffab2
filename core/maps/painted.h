// Reads weight maps that were painted into a vertex attribute or a texture.
#pragma once

#include "core/base/warnings.h"
#include "core/maps/map_spec.h"

namespace clothbake {

/// The attribute that the `mask` command writes unless it is given another name.
constexpr const char* kMaskAttribute = "_MASK";

/// Returns the name of the attribute that `source` reads in `scene`. Throws a usage error if no
/// mesh has it.
std::string attribute_name(const Scene& scene, const AttributeSource& source);

inline std::string uv_name(std::size_t set) { return fmt::format("TEXCOORD_{}", set); }
inline std::string colour_name(std::size_t set) { return fmt::format("COLOR_{}", set); }

/// Returns the attribute channel that `source` selects, for each vertex of the mesh at `node`. That
/// mesh must have the attribute.
WeightMap attribute_values(const Scene& scene, Index node, const AttributeSource& source,
                           Warnings& warnings);

/// Samples the image of `source` at each vertex of the mesh at `node`. That mesh must have the UV
/// set.
WeightMap texture_values(const Scene& scene, Index node, const TextureSource& source,
                         Warnings& warnings);

}  // namespace clothbake
