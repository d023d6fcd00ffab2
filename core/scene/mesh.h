#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// What deformation changes. `normals` and `tangents` are empty, or have one entry a position.
struct Shape {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec3> tangents;
};

/// A run of a mesh's vertices and triangles with one material.
struct Primitive {
  Index first_vertex = 0;
  Index vertex_count = 0;
  Index first_triangle = 0;
  Index triangle_count = 0;  ///< 0 for points and lines.
  std::string material;
  bool has_normals = false;  ///< If not, its entries among the mesh's normals are zero.
  bool has_tangents = false;
};

struct Influence {
  Index joint = 0;  ///< A place in the skin's list of joints.
  float weight = 0.0F;
};

/// Painted values, a colour set or a UV set.
struct Attribute {
  std::string name;
  std::size_t channels = 1;
  std::vector<float> values;       ///< `channels` for each vertex; 0 where a primitive has none.
  std::vector<bool> in_primitive;  ///< For each primitive, whether it has the attribute.
  std::string alias;     ///< For an FBX colour set with a name of its own: glTF's, such as COLOR_0.
  bool is_srgb = false;  ///< Whether it is a colour that is stored as it was painted.
};

/// All of a mesh's primitives, with their vertices in the file's order, one run after another.
struct Mesh {
  Shape shape;
  std::vector<float> tangent_signs;  ///< +1 or -1 for each tangent.
  std::vector<Triangle> triangles;
  std::vector<Primitive> primitives;
  std::size_t influences_per_vertex = 0;
  /// A vertex's weights sum to 1, or are all 0 if it goes with the mesh's node.
  std::vector<Influence> influences;
  std::vector<Shape> morph_targets;  ///< Offsets. Any of a target's three lists may be empty.
  std::vector<Attribute> attributes;
  std::vector<float> rest_weights;  ///< For each vertex: 0 skinned, 1 undeformed. Empty: all 0.
  std::vector<std::string> morph_names;  ///< Empty, or one for each target.
  /// For each vertex of an FBX mesh, its control point; each has at least one. Empty for a glTF.
  std::vector<Index> control_points;
  Index control_point_count = 0;
};

/// Null if the mesh has none of that name.
inline const Attribute* find_attribute(const Mesh& mesh, std::string_view name) {
  auto found = std::ranges::find(mesh.attributes, name, &Attribute::name);
  if (found == mesh.attributes.end() && !name.empty()) {
    found = std::ranges::find(mesh.attributes, name, &Attribute::alias);
  }
  return found == mesh.attributes.end() ? nullptr : &*found;
}

/// A vertex's first four channels; 1 for those that the attribute lacks.
inline Vec4 value_at(const Attribute& attribute, std::size_t vertex) {
  Vec4 value(1.0F);
  std::copy_n(&attribute.values[vertex * attribute.channels],
              std::min<std::size_t>(attribute.channels, 4), &value.x);
  return value;
}

inline std::size_t vertex_count(const Mesh& mesh) { return mesh.shape.positions.size(); }

inline std::span<const Influence> influences_of(const Mesh& mesh, std::size_t vertex) {
  return std::span(mesh.influences)
      .subspan(vertex * mesh.influences_per_vertex, mesh.influences_per_vertex);
}

inline std::vector<Influence> heaviest_first(std::span<const Influence> influences) {
  std::vector<Influence> sorted(influences.begin(), influences.end());
  std::ranges::stable_sort(sorted, std::greater(), &Influence::weight);
  return sorted;
}

inline std::span<const Triangle> triangles_of(const Mesh& mesh, const Primitive& primitive) {
  return std::span(mesh.triangles).subspan(primitive.first_triangle, primitive.triangle_count);
}

/// The primitive's share of a list with one entry for each of the mesh's vertices.
template <class Values>
auto vertices_of(Values& values, const Primitive& primitive) {
  return std::span(values).subspan(primitive.first_vertex, primitive.vertex_count);
}

}  // namespace clothbake
