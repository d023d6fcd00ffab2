// Parses the geometry of a Wavefront OBJ into plain lists, and checks every number and index.
#pragma once

#include <string>
#include <vector>

#include "core/base/vectors.h"
#include "io/platform/bytes.h"

namespace clothbake::obj {

/// Indices from 0 into the file's lists. `uv` and `normal` are kNoIndex where it gives none.
struct Corner {
  Index point = 0;
  Index uv = kNoIndex;
  Index normal = kNoIndex;
};

struct Face {
  Index first_corner = 0;
  Index corner_count = 0;
  Index material = kNoIndex;
};

/// What follows one `o` statement. Groups do not divide it.
struct Object {
  std::string name;       ///< Empty before the first such statement.
  Index first_point = 0;  ///< The number of points that come before it.
  std::vector<Face> faces;
};

struct File {
  std::vector<Vec3> points;
  std::vector<Vec3> colours;  ///< Empty, or one for each point.
  std::vector<Vec3> uvs;
  std::vector<Vec3> normals;
  std::vector<Corner> corners;
  std::vector<Object> objects;
  std::vector<std::string> materials;
  std::vector<std::string> libraries;  ///< The text of each `mtllib` statement.
};

/// A damaged file is an input error that names the line.
File parse(ByteView text);

}  // namespace clothbake::obj
