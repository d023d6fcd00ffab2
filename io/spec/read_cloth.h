#pragma once

#include "core/bake/settings.h"
#include "io/spec/setting.h"

namespace clothbake {

/// One `[[cloth]]` table.
ClothSettings read_cloth(const Setting& table);

}  // namespace clothbake
