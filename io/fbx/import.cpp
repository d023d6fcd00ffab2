#include "io/fbx/import.h"

#include "core/base/names.h"
#include "io/fbx/corners.h"
#include "io/fbx/material_json.h"

namespace clothbake::fbx {

Import import_surfaces(const File& file, const Hierarchy& hierarchy,
                       const std::map<const Object*, Geometry>& geometries) {
  Import import;
  Budget budget;
  const EmbeddedImages embedded = read_embedded_images(file, import.embedded_images);
  for (const Object* model : hierarchy.models) {
    for (const Object* geometry : parts_of(*model, "Geometry", "Mesh")) {
      if (!import.meshes.contains(geometry)) {
        import.meshes[geometry] = within("mesh " + in_quotes(model->name), [&] {
          return read_corners(*geometry, geometries.at(geometry), budget);
      });
    }
    for (const Object* material : parts_of(*model, "Material")) {
      if (import.materials.contains(material)) continue;
      import.materials[material] = material_json(*material, uv_set_names(*geometry), embedded);
    }
  }
}
return import;
}  // namespace clothbake::fbx

}  // namespace clothbake::fbx
