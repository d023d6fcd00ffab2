// Gives a character the clips of other files.
#pragma once

#include <span>

#include "io/model/character.h"
#include "io/model/clip_options.h"

namespace clothbake {

/// Replaces the character's clips with those of `files`, and returns how each file's bones matched.
std::vector<BoneMatch> take_clips_from(std::span<const Path> files, const ClipOptions& clip_options,
                                       const ReadOptions& options, Character& character,
                                       Warnings& warnings);

/// Replaces the character's clips with one that plays those that `wanted` names at once, or all of
/// them if it is empty.
void join_clips(std::span<const std::string> wanted, Character& character);

}  // namespace clothbake
