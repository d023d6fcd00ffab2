// A render mesh as plain data, whatever format it was read from: vertices, primitives, skin
// weights, morph targets and attributes.
#pragma once

#include <algorithm>
#include <glm/vec2.hpp>
#include <span>
#include <string>
#include <vector>

#include "core/base/vectors.h"

namespace clothbake {

/// The vertex data that deformation changes. `normals` and `tangents` are each either empty or as
/// long as `positions`.
struct Shape {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec3> tangents;
};

/// The map that a material applies to one UV set before it samples its textures.
struct UvTransform {
  std::size_t set = 0;
  glm::vec2 u_axis{1, 0};
  glm::vec2 v_axis{0, 1};
  glm::vec2 offset{0};
  bool dequantises = false;  ///< Whether the set is stored as integers, which this scales back.
};

/// A range of a mesh's vertices and triangles that has one material.
struct Primitive {
  Index first_vertex = 0;
  Index vertex_count = 0;
  Index first_triangle = 0;
  Index triangle_count = 0;  ///< 0 for points and lines.
  std::string material;
  bool has_normals = false;  ///< If false, its entries in the mesh's normals are zero.
  bool has_tangents = false;
  std::vector<UvTransform> uv_transforms;  ///< At most one for each set.
};

/// A mesh's faces, each with its corners counter-clockwise.
struct Polygons {
  std::vector<Index> sizes;       ///< For each face, its number of corners.
  std::vector<Index> primitives;  ///< For each face.
  std::vector<Index> vertices;    ///< For each corner.
};

/// One joint's skin weight on a vertex.
struct Influence {
  Index joint = 0;  ///< An index into `Skin::joints`.
  float weight = 0.0F;
};

/// A named per-vertex attribute: painted values, a colour set or a UV set.
struct Attribute {
  std::string name;
  std::size_t channels = 1;
  std::vector<float> values;       ///< `channels` values a vertex; 0 in primitives without it.
  std::vector<bool> in_primitive;  ///< For each primitive, whether it has the attribute.
  /// The glTF name, such as COLOR_0, of an FBX colour set that has a name of its own.
  std::string alias;
  bool is_srgb = false;  ///< Whether it is a colour stored in sRGB, as it was painted.
};

/// A mesh with all its primitives concatenated, and its vertices in the file's order.
struct Mesh {
  Shape shape;
  std::vector<float> tangent_signs;  ///< +1 or -1 for each tangent.
  std::vector<Triangle> triangles;
  std::vector<Primitive> primitives;
  std::size_t influences_per_vertex = 0;
  /// `influences_per_vertex` entries for each vertex. A vertex's weights sum to 1, or are all 0 if
  /// it moves rigidly with the mesh's node.
  std::vector<Influence> influences;
  /// Offsets from `shape`. Any of a target's three lists may be empty.
  std::vector<Shape> morph_targets;
  std::vector<Attribute> attributes;
  /// For each vertex, the blend from skinned (0) to undeformed (1). Empty means 0 everywhere.
  std::vector<float> rest_weights;
  std::vector<std::string> morph_names;  ///< Empty, or one for each target.
  /// For each vertex of an FBX mesh, its control point. Every control point has at least one
  /// vertex. Empty for a glTF mesh.
  std::vector<Index> control_points;
  Index control_point_count = 0;
  /// The polygons that an FBX's or OBJ's triangles were cut from, in the file's order; else empty.
  Polygons polygons;
  /// Under dual quaternion skinning, for each vertex, the blend from that (0) to linear skinning
  /// (1). Empty means 0 everywhere.
  std::vector<float> linear_weights;
};

/// Returns the attribute with that name or, failing that, that alias. Returns null if there is
/// none.
inline const Attribute* find_attribute(const Mesh& mesh, std::string_view name) {
  auto found = std::ranges::find(mesh.attributes, name, &Attribute::name);
  if (found == mesh.attributes.end() && !name.empty()) {
    found = std::ranges::find(mesh.attributes, name, &Attribute::alias);
  }
  return found == mesh.attributes.end() ? nullptr : &*found;
}

/// Returns the attribute's first four channels at `vertex`, with 1 for any that it lacks.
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

/// Returns `influences` sorted by descending weight.
inline std::vector<Influence> heaviest_first(std::span<const Influence> influences) {
  std::vector<Influence> sorted(influences.begin(), influences.end());
  std::ranges::stable_sort(sorted, std::greater(), &Influence::weight);
  return sorted;
}

inline std::span<const Triangle> triangles_of(const Mesh& mesh, const Primitive& primitive) {
  return std::span(mesh.triangles).subspan(primitive.first_triangle, primitive.triangle_count);
}

/// Returns the primitive's range of `values`, which has one entry for each of the mesh's vertices.
template <class Values>
auto vertices_of(Values& values, const Primitive& primitive) {
  return std::span(values).subspan(primitive.first_vertex, primitive.vertex_count);
}

}  // namespace clothbake
