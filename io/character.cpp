#include "io/character.h"

#include "core/base/error.h"
#include "io/files/input.h"
#include "io/gltf/document.h"
#include "io/gltf/read_scene.h"

namespace clothbake {

Character read_character(const Path& path, Warnings& warnings) {
  Bytes bytes = read_file(path, gltf::kLargestFile);
  return within(path.string(), [&] {
    const auto document = gltf::open_document(path, std::move(bytes));
    return Character{gltf::read_scene(*document, warnings), document, gltf::files_of(*document)};
  });
}

}  // namespace clothbake
