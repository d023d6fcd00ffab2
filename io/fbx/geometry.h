// Reads an FBX mesh's control points and polygon corners. Control points keep the vertex numbering
// of the program that the mesh was made in.
#pragma once

#include <string>

#include "io/fbx/objects.h"

namespace clothbake::fbx {

struct Geometry {
  /// The positions of the control points.
  std::vector<Vec3> points;
  std::vector<Index> corner_points;  ///< For each polygon corner, its control point.
  /// For each polygon corner, its index among the model's materials.
  std::vector<Index> corner_slots;
  std::map<std::size_t, std::string> colours;  ///< The names of the colour sets, by number.
  std::vector<Index> polygon_sizes;
};

/// Returns the model's first mesh geometry; null if it has none.
const Object* geometry_of(const Object& model);

/// Returns the geometry's first eight layer elements that are called `name`, by their numbers.
std::vector<const Record*> layer_elements(const Object& object, std::string_view name);

Geometry read_geometry(File& file, const Object& geometry);

/// Returns the array in the child `name` of an object's record, as 3D vectors.
std::vector<Vec3> read_vectors(File& file, const Object& object, std::string_view name);

}  // namespace clothbake::fbx
