// Bounds-checks and decodes the accessors of a glTF document, including sparse and normalised ones.
#pragma once

#include <vector>

#include "core/base/numbers.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// Refuses accessors of an unknown type, and those that reach past their buffer views.
void check_accessors(const Document& document);

/// Returns the number of components in one element, such as 3 for VEC3.
std::size_t channel_count(const tinygltf::Accessor& accessor);

/// Returns the size of one element in bytes, including the padding of matrix columns.
std::size_t element_size(const tinygltf::Accessor& accessor);

/// Returns an accessor's elements tightly packed, with its sparse values applied.
Bytes read_elements(const Document& document, int accessor);

/// Returns an accessor's components as floats, with normalised integers scaled. Throws unless each
/// element has `channels` components.
std::vector<float> read_floats(const Document& document, int accessor, std::size_t channels,
                               NonFinite non_finite = NonFinite::kRefuse);

/// Returns the values of a scalar accessor, which must hold unsigned integers.
std::vector<Index> read_indices(const Document& document, int accessor);

}  // namespace clothbake::gltf
