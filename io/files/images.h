// Decodes the images used as textures and masks, and encodes PNG and animated PNG, all in memory.
#pragma once

#include <span>

#include "core/base/image.h"
#include "core/draw/picture.h"
#include "io/platform/bytes.h"

namespace clothbake {

/// The largest image file that is read, in bytes.
constexpr std::size_t kLargestImage = std::size_t{1} << 30U;

/// Decodes a PNG of 8 or 16 bits, a JPEG, a TGA or a BMP. No colour profile is applied.
Image decode_image(ByteView file);

/// Encodes a one-channel image as a 16-bit greyscale PNG.
Bytes encode_png(const Image& grey);

/// Encodes a picture as an 8-bit RGB PNG.
Bytes encode_png(const Picture& picture);

/// Converts any image that `decode_image` accepts to an 8-bit PNG.
Bytes convert_to_png(ByteView file);

/// Joins PNGs of one size, made by `encode_png`, into a looping animated PNG that shows each for
/// `seconds`.
Bytes join_pngs(std::span<const Bytes> frames, double seconds);

}  // namespace clothbake
