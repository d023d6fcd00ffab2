// Decodes what KHR_meshopt_compression added to its forerunner, and which the meshoptimizer of
// older systems lacks: version 1 of the attribute stream, and the colour filter.
#pragma once

#include "io/platform/bytes.h"

namespace clothbake::gltf {

/// Returns whether `packed` is an attribute stream of version 1.
bool is_newer_attribute_stream(ByteView packed);

/// Fills `bytes` with elements of `stride` bytes, a multiple of 4, from such a stream. Returns
/// false if the stream is damaged.
bool decode_attribute_stream(ByteView packed, std::size_t stride, Bytes& bytes);

/// Turns YCoCg colours of `stride` bytes, 4 or 8, into RGBA.
void decode_colour_filter(std::size_t stride, Bytes& bytes);

}  // namespace clothbake::gltf
