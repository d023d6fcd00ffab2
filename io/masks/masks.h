// Writes and reads masks, which are per-vertex maps stored in files. Chooses the format by
// extension: CSV, JSON, a PNG in UV space, or a glTF attribute.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/maps/map_spec.h"
#include "core/maps/painted.h"
#include "io/files/output.h"
#include "io/model/character.h"

namespace clothbake {

enum class MaskFormat { kCsv, kJson, kPng, kGltf };

struct MaskOptions {
  std::string attribute = kMaskAttribute;  ///< The attribute that holds the map in a glTF.
  std::size_t uv = 0;                      ///< The UV set in which a PNG is drawn.
  int size = 1024;                         ///< The width and height of a PNG, in pixels.
};

/// Returns the format that the extension of `path` selects. An unknown one is a usage error.
MaskFormat mask_format_of(const Path& path);

/// Writes the values of `meshes` as a mask at `path`. Returns the files, closed and ready to be
/// published.
std::vector<OutputFile> write_mask(const Path& path, const Character& character,
                                   std::span<const MeshValues> meshes, const MaskOptions& options,
                                   Warnings& warnings);

/// Reads a JSON mask or, with any other extension, a CSV one.
VertexTable read_table_mask(const Path& path);

}  // namespace clothbake
