#pragma once

#include "core/bake/settings.h"
#include "io/spec/links.h"
#include "io/spec/setting.h"

namespace clothbake {

/// One `[[cloth]]` table.
ClothSettings read_cloth(const Setting& table, const Links& links);

/// One `[[skin]]` table.
SkinSettings read_skin(const Setting& table, const Links& links);

}  // namespace clothbake
