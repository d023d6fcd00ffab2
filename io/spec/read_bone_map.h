// Reads a bone map: a TOML file whose lines are `"character's bone" = "clip's bone"`.
#pragma once

#include "io/model/clip_options.h"
#include "io/platform/bytes.h"

namespace clothbake {

std::vector<BoneMapEntry> read_bone_map(const Path& path);

}  // namespace clothbake
