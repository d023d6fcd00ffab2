// Converts an FBX material to glTF's material JSON.
#pragma once

#include "io/fbx/objects.h"
#include "io/files/json.h"

namespace clothbake::fbx {

/// The numbers of a file's embedded images, by the paths that its videos give for them.
using EmbeddedImages = std::map<ByteView, std::size_t>;

/// Appends the bytes of each embedded image to `images`.
EmbeddedImages read_embedded_images(const File& file, std::vector<Bytes>& images);

/// Returns the closest glTF material, without a name. A texture reference has "file" in place of an
/// index: a path as the FBX gives it, or the number of an embedded image. `uv_sets` has the names
/// of its mesh's.
Json material_json(const Object& material, std::span<const ByteView> uv_sets,
                   const EmbeddedImages& embedded);

}  // namespace clothbake::fbx
