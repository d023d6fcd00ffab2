// Loads, on demand, the models, images and mask tables that a spec refers to.
#pragma once

#include <memory>
#include <vector>

#include "core/maps/map_spec.h"
#include "io/model/character.h"
#include "io/platform/bytes.h"

namespace clothbake {

/// The files that a spec points to. Each is read once, and only if a map in use needs it. Copies of
/// the cache share what has been read.
class AssetCache {
 public:
  AssetCache();

  /// These return a handle that reads the file when it is first used.
  [[nodiscard]] Linked<Scene> model(const Path& path) const;
  [[nodiscard]] Linked<Image> image(const Path& path) const;
  [[nodiscard]] Linked<VertexTable> table(const Path& path) const;

  /// Returns the source of a `loose` map, of all that hangs loose or only of hair. The analysis of
  /// a scene is made once, so the scene must outlive the cache.
  [[nodiscard]] LooseSource loose(bool is_hair) const;

  /// Makes `scene` stand for the model at `path`, whatever the file holds.
  void replace_model(const Path& path, Scene scene);

  /// From now on, refuses to link to any file but these and those that it has linked to before.
  void restrict_to(std::span<const Path> files);

  /// Sets the extra folders that the models' buffers and textures may be in.
  void allow(std::vector<Path> folders);

  /// Returns every file that the spec names, whether or not it has been read.
  [[nodiscard]] std::vector<Path> named_files() const;

  /// Returns the files read so far, including those that the models point to.
  [[nodiscard]] std::vector<Path> files() const;

  /// Returns a link to one of the character's own images: by its name, by its number, or by the
  /// name of a material whose base colour it is.
  [[nodiscard]] Linked<Image> character_image(const std::string& name) const;

  /// Says which character those images are of. It must be called before one of them is fetched.
  void set_character(const Character& character);

 private:
  struct Store;
  std::shared_ptr<Store> store_;
};

}  // namespace clothbake
