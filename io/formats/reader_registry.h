// Reads a character from any supported format. A new input format is added to `read_model` in
// reader_registry.cpp.
#pragma once

#include <span>

#include "io/model/character.h"

namespace clothbake {

/// Reads a glTF or an FBX, telling them apart by content. Throws if its scene has no mesh.
Character read_character(const Path& path, Warnings& warnings, const ReadOptions& options = {});

/// Replaces the character's clips with those of `files`, retargeted to its nodes. Those files need
/// no meshes.
void take_clips_from(std::span<const Path> files, const ReadOptions& options, Character& character,
                     Warnings& warnings);

}  // namespace clothbake
