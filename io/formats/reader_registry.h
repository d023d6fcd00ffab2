// Reads a character from any supported format. A new input format is added to `read_model` in
// reader_registry.cpp.
#pragma once

#include <span>

#include "io/model/character.h"

namespace clothbake {

/// Reads a glTF, VRM, FBX or OBJ. An OBJ is known by its extension, and the others by their
/// content. Throws if its scene has no mesh.
Character read_character(const Path& path, Warnings& warnings, const ReadOptions& options = {});

/// Reads a file for its clips alone. It needs no meshes, and may also be a BVH.
Character read_clip_file(const Path& path, const ReadOptions& options, Warnings& warnings);

/// Replaces the character's clips with those of `files`, fitted to its rig. See clip_files.h for
/// the settings.
void take_clips_from(std::span<const Path> files, const ReadOptions& options, Character& character,
                     Warnings& warnings);

}  // namespace clothbake
