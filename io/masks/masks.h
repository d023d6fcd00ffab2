// The formats that a map can be written in and read from.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/maps/map_spec.h"
#include "core/maps/painted.h"
#include "io/character.h"
#include "io/files/output.h"

namespace clothbake {

enum class MaskFormat { kCsv, kJson, kPng, kGltf };

struct MaskOptions {
  std::string attribute = kMaskAttribute;  ///< In a glTF.
  std::size_t uv = 0;                      ///< The UV set of an image.
  int size = 1024;                         ///< Its width and height.
};

/// The format that the extension of an output picks.
MaskFormat mask_format_of(const Path& path);

/// Returns the files, closed and ready to be published.
std::vector<OutputFile> write_mask(const Path& path, const Character& character,
                                   std::span<const MeshValues> meshes, const MaskOptions& options,
                                   Warnings& warnings);

/// Reads a JSON mask or, with any other extension, a CSV one.
VertexTable read_table_mask(const Path& path);

}  // namespace clothbake
