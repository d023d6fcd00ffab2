#pragma once

#include <memory>
#include <optional>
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
  /// What it was read from, or converted to, with all that a bake only passes on: materials, UVs,
  /// extras. Its nodes, meshes and primitives have the same numbers as the scene's.
  std::shared_ptr<const gltf::Document> document;
  std::vector<Path> files;  ///< The file itself, and the buffers and images that it points to.
  /// If not, the scene's clips are not the document's, and it may have helper nodes beyond those.
  bool has_own_clips = true;
};

struct ReadOptions {
  /// Where the file may point to, besides its own folder and the working directory.
  std::vector<Path> allowed_folders;
  std::optional<std::string> scene;  ///< A glTF's scene, by name or number; else its default one.
};

/// Reads a glTF or an FBX, whichever its content is.
Character read_character(const Path& path, Warnings& warnings, const ReadOptions& options = {});

/// Gives the character the clips of `files` in place of its own. Those files need no meshes.
void take_clips_from(std::span<const Path> files, const ReadOptions& options, Character& character,
                     Warnings& warnings);

}  // namespace clothbake
