#pragma once

#include "io/sink_request.h"

namespace clothbake::gltf {

/// Refuses, before any baking, a glTF that is sure to be too large. How small a lossy or compressed
/// one gets cannot be told.
void require_room_for_morphs(const SinkRequest& request);

}  // namespace clothbake::gltf
