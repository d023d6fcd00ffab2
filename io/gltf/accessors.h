#pragma once

#include <vector>

#include "core/base/numbers.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// Refuses accessors of an unknown type, and those that reach past their buffer views.
void check_accessors(const Document& document);

std::size_t channel_count(const tinygltf::Accessor& accessor);

/// The bytes of one element.
std::size_t element_size(const tinygltf::Accessor& accessor);

/// An accessor's elements side by side, with its sparse ones put in.
Bytes read_elements(const Document& document, int accessor);

/// An accessor's numbers, of which each element must have `channels`. Normalised integers are
/// scaled.
std::vector<float> read_floats(const Document& document, int accessor, std::size_t channels,
                               NonFinite non_finite = NonFinite::kRefuse);

std::vector<Index> read_indices(const Document& document, int accessor);

}  // namespace clothbake::gltf
