#pragma once

#include <memory>
#include <vector>

#include "core/base/warnings.h"
#include "core/scene/scene.h"
#include "io/files/bytes.h"

namespace clothbake {

namespace gltf {
struct Document;
}

/// An input file, read and checked.
struct Character {
  Scene scene;
  /// What it was read from, with all that a bake only passes on: materials, UVs, extras. Its
  /// nodes, meshes and primitives have the same numbers as the scene's.
  std::shared_ptr<const gltf::Document> document;
  std::vector<Path> files;  ///< The file itself, and the buffers and images that it points to.
};

Character read_character(const Path& path, Warnings& warnings);

}  // namespace clothbake
