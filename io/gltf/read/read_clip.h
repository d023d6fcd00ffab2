// Reads a glTF animation into a scene's `Clip`.
#pragma once

#include "core/base/warnings.h"
#include "core/scene/scene.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// Reads the animation at `index`; `nodes` are the scene's. Channels that animate anything but a
/// node's transform or morph weights are left out with a warning.
Clip read_clip(const Document& document, std::size_t index, std::span<const Node> nodes,
               Warnings& warnings);

/// Returns the name that users see for the animation at `index`: its `own` name, or
/// `animation_INDEX` if that is empty.
std::string clip_name(const std::string& own, std::size_t index);

}  // namespace clothbake::gltf
