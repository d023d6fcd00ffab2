#pragma once

#include <memory>
#include <span>

#include "io/character.h"
#include "io/files/file_sink.h"

namespace clothbake::gltf {

/// A sink that writes `takes` as a glTF with no skin: a node for each mesh node, with a morph
/// target for each frame, and an animation for each take. `character` must outlive it.
std::unique_ptr<FileSink> make_morph_sink(const Path& path, const Character& character,
                                          std::span<const Take> takes, Warnings& warnings);

}  // namespace clothbake::gltf
