#pragma once

#include "core/bake/takes.h"
#include "io/files/bytes.h"

namespace clothbake::gltf {

/// Refuses, before any baking, a morph sequence that its skinning alone makes too large for `path`.
void require_room_for_morphs(const Path& path, const Scene& scene, std::span<const Index> nodes,
                             std::span<const Take> takes);

}  // namespace clothbake::gltf
