#pragma once

#include "core/base/warnings.h"
#include "core/scene/scene.h"
#include "io/gltf/document.h"

namespace clothbake::gltf {

/// Reads the animation at `index`, which moves `nodes`.
Clip read_clip(const Document& document, std::size_t index, std::span<const Node> nodes,
               Warnings& warnings);

/// What users call the animation at `index`, whose `own` name may be empty.
std::string clip_name(const std::string& own, std::size_t index);

}  // namespace clothbake::gltf
