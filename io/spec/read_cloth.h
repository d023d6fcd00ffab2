// Reads a spec's [[cloth]] and [[skin]] tables into typed settings.
#pragma once

#include "core/settings/bake_settings.h"
#include "io/spec/asset_cache.h"
#include "io/spec/setting.h"

namespace clothbake {

/// Reads one `[[cloth]]` table. Files that its maps name are registered with `assets`.
ClothSettings read_cloth(const Setting& table, const AssetCache& assets);

/// Reads one `[[skin]]` table. Files that it names are registered with `assets`.
SkinSettings read_skin(const Setting& table, const AssetCache& assets);

}  // namespace clothbake
