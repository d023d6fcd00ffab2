// Reads what an FBX file's meshes look like: their triangles, the attributes of their corners,
// their materials and the embedded images.
#pragma once

#include "io/fbx/geometry.h"
#include "io/fbx/hierarchy.h"
#include "io/files/json.h"

namespace clothbake::fbx {

/// A mesh with a vertex for each corner of each polygon, in the file's order.
struct Corners {
  std::vector<Triangle> triangles;
  std::vector<Attribute> attributes;  ///< Named as in glTF, and including NORMAL and TANGENT.
};

/// The surfaces, keyed by the file's own objects.
struct Import {
  std::map<const Object*, Corners> meshes;  ///< Keyed by Geometry object.
  /// The materials in use, as `material_json` returns them.
  std::map<const Object*, Json> materials;
  std::vector<Bytes> embedded_images;
};

/// `geometries` must hold the geometry of every model in `hierarchy`.
Import import_surfaces(const File& file, const Hierarchy& hierarchy,
                       const std::map<const Object*, Geometry>& geometries);

}  // namespace clothbake::fbx
