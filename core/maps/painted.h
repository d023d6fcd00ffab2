// Maps that were painted on a mesh or on its texture.
#pragma once

#include "core/base/warnings.h"
#include "core/maps/map_spec.h"

namespace clothbake {

/// The attribute that `mask` writes unless it is given another name.
constexpr const char* kMaskAttribute = "_MASK";

/// The name of the attribute that `source` reads in `scene`. If no mesh has it, a usage error.
std::string attribute_name(const Scene& scene, const AttributeSource& source);

inline std::string uv_name(std::size_t set) { return fmt::format("TEXCOORD_{}", set); }
inline std::string colour_name(std::size_t set) { return fmt::format("COLOR_{}", set); }

/// The node's mesh must have the attribute.
WeightMap attribute_values(const Scene& scene, Index node, const AttributeSource& source,
                           Warnings& warnings);

/// The node's mesh must have the UV set.
WeightMap texture_values(const Scene& scene, Index node, const TextureSource& source,
                         Warnings& warnings);

}  // namespace clothbake
