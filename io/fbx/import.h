// What Assimp reads of an FBX file: its surfaces and how they look.
#pragma once

#include "io/fbx/geometry.h"
#include "io/fbx/hierarchy.h"
#include "io/files/json.h"

namespace clothbake::fbx {

/// A mesh with a vertex for each corner of each polygon, in the file's order.
struct Corners {
  std::vector<Triangle> triangles;
  std::vector<Attribute> attributes;  ///< Under glTF's names, NORMAL and TANGENT among them.
};

struct Import {
  std::map<const Object*, Corners> meshes;  ///< By geometry.
  std::map<const Object*, Json> materials;  ///< Those in use, as `describe_material` gives them.
  std::vector<Bytes> embedded_images;
};

/// `geometries` are those of the hierarchy's models.
Import import_surfaces(const File& file, const Hierarchy& hierarchy,
                       const std::map<const Object*, Geometry>& geometries);

}  // namespace clothbake::fbx
