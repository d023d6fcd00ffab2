// An FBX mesh by its control points: the numbering that the user's own program has.
#pragma once

#include <string>

#include "io/fbx/objects.h"

namespace clothbake::fbx {

struct Geometry {
  std::vector<Vec3> points;
  std::vector<Index> corner_points;            ///< For each corner of each polygon, its point.
  std::vector<Index> corner_slots;             ///< And its place among the model's materials.
  std::map<std::size_t, std::string> colours;  ///< The names of the colour sets, by number.
};

/// The model's mesh geometry; null if it has none.
const Object* geometry_of(const Object& model);

Geometry read_geometry(File& file, const Object& geometry);

/// The child `name` of an object's record, as vectors.
std::vector<Vec3> read_vectors(File& file, const Object& object, std::string_view name);

}  // namespace clothbake::fbx
