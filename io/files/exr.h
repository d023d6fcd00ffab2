// Encodes and decodes RGB OpenEXR images in memory, for vertex animation textures.
#pragma once

#include <vector>

#include "core/base/vectors.h"
#include "io/platform/bytes.h"

namespace clothbake {

/// Returns an OpenEXR file of RGB `texels`, given row by row from the top, in full or half floats.
Bytes encode_exr(std::span<const Vec3> texels, std::size_t width, bool is_half);

/// Returns the RGB texels of an OpenEXR file, row by row from the top.
std::vector<Vec3> decode_exr(ByteView file);

/// Returns `vector` rounded to half-float precision.
Vec3 through_halves(const Vec3& vector);

}  // namespace clothbake
