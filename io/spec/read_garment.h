// Reads and writes the `[[garment]]` tables of a spec.
#pragma once

#include "core/settings/garment_fit.h"
#include "io/spec/setting.h"

namespace clothbake {

/// A garment in a file of its own.
struct GarmentFile {
  Path file;
  GarmentFit fit;
};

/// Returns the garments of the `[[garment]]` `tables`, which may be null, and then those of `files`
/// that are not among them. A table with no file, as `--set` makes one, is for all of `files`.
std::vector<GarmentFile> read_garments(const Setting* tables, std::span<const Path> files);

/// Returns the garment as a `[[garment]]` table, for a spec in `folder`.
std::string garment_text(const GarmentFile& garment, const Path& folder);

}  // namespace clothbake
