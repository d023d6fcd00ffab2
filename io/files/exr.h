#pragma once

#include <vector>

#include "core/base/vectors.h"
#include "io/files/bytes.h"

namespace clothbake {

/// An OpenEXR image of RGB `texels`, row by row from the top, in full or half floats.
Bytes encode_exr(std::span<const Vec3> texels, std::size_t width, bool is_half);

/// The texels of such an image.
std::vector<Vec3> decode_exr(ByteView file);

/// `vector` as half floats hold it.
Vec3 through_halves(const Vec3& vector);

}  // namespace clothbake
