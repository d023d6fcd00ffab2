// The in-memory form of an input model, whatever its format. The readers produce it (see
// io/formats/reader_registry.h), and the bake and the writers use it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/base/warnings.h"
#include "core/scene/scene.h"
#include "io/platform/bytes.h"

namespace clothbake {

namespace gltf {
struct Document;
}

/// The cloth bones that an earlier bake gave the file, where they have been taken out to be
/// replaced.
struct EarlierBones {
  std::shared_ptr<const Scene> scene;  ///< The scene with them; null if there were none.
  std::vector<std::string> clips;      ///< The clips that were baked onto them.
};

/// An input file, read and checked.
struct Character {
  Scene scene;
  /// The glTF that the scene was read from or converted to, with all that a bake only passes on:
  /// materials, UVs and extras. Its nodes, meshes and primitives are numbered as the scene's are.
  std::shared_ptr<const gltf::Document> document;
  std::vector<Path> files;  ///< The file itself, and the buffers and images that it points to.
  /// False if the scene's clips came from other files, and so are not the document's. The scene may
  /// then also have helper nodes that the document lacks.
  bool has_own_clips = true;
  EarlierBones earlier_bones;
  /// The document's clips, if others have taken their place in the scene and they are still needed.
  std::vector<Clip> own_clips;
};

struct ReadOptions {
  /// Folders that the file may point into, besides its own and the working directory.
  std::vector<Path> allowed_folders;
  /// The glTF scene to read, by name or number; unset for the default one.
  std::optional<std::string> scene;
  /// The rate of the bake, if it is not the file's. Curves that must be sampled are sampled at it
  /// too.
  std::optional<double> fps;
};

}  // namespace clothbake
