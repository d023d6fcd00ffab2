// Estimates the size of a glTF output, so that one that is too large fails before the bake runs.
#pragma once

#include "io/sinks/export_context.h"

namespace clothbake::gltf {

/// Throws if the glTF is sure to be too large. A lossy or compressed one always passes, since its
/// size cannot be predicted.
void require_room_for_morphs(const ExportContext& context);

}  // namespace clothbake::gltf
