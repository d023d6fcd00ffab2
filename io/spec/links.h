#pragma once

#include <memory>
#include <vector>

#include "core/maps/map_spec.h"
#include "io/files/bytes.h"

namespace clothbake {

/// The files that a spec points to. Each is read once, and only if a map in use needs it. Copies
/// share what has been read.
class Links {
 public:
  Links();

  [[nodiscard]] Linked<Scene> model(const Path& path) const;
  [[nodiscard]] Linked<Image> image(const Path& path) const;
  [[nodiscard]] Linked<VertexTable> table(const Path& path) const;

  /// Lets the models point into these folders too.
  void allow(std::vector<Path> folders);

  /// All that the spec names, whether or not they have been read.
  [[nodiscard]] std::vector<Path> named_files() const;

  /// Those read so far.
  [[nodiscard]] std::vector<Path> files() const;

 private:
  struct Store;
  std::shared_ptr<Store> store_;
};

}  // namespace clothbake
