#pragma once

#include <span>

#include "core/base/image.h"
#include "core/draw/picture.h"
#include "io/files/bytes.h"

namespace clothbake {

constexpr std::size_t kLargestImage = std::size_t{1} << 30U;  ///< Bytes, of a file.

/// Decodes a PNG of 8 or 16 bits, a JPEG, a TGA or a BMP. No colour profile is applied.
Image decode_image(ByteView file);

/// A grey image as a PNG of 16 bits.
Bytes encode_png(const Image& grey);

Bytes encode_png(const Picture& picture);

/// Any image that can be decoded, as a PNG of 8 bits.
Bytes convert_to_png(ByteView file);

/// PNGs of one size as an animated PNG that shows each for `seconds`, over and over.
Bytes join_pngs(std::span<const Bytes> frames, double seconds);

}  // namespace clothbake
