// Reads how a glTF material refers to its textures: by which UV set, and through which transform.
#pragma once

#include "core/base/numbers.h"
#include "core/scene/mesh.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// Overwrites as much of `vector` as `list` has numbers for.
template <class Vector>
void read_numbers(const Json& list, Vector& vector) {
  for (int i = 0;
       list.is_array() && i < std::min<int>(Vector::length(), static_cast<int>(list.size())); ++i) {
    if (at(list, i).is_number()) vector[i] = to_float(at(list, i).template get<double>());
  }
}

/// Returns the UV set and the KHR_texture_transform of a material's reference to a texture.
UvTransform transform_of(const Json& reference);

/// Returns for each UV set the transform of the first texture that uses it, base colour first.
std::vector<UvTransform> uv_transforms_of(const Document& document,
                                          const tinygltf::Primitive& primitive);

}  // namespace clothbake::gltf
