#include "core/maps/selections.h"

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/geometry/nearest.h"
#include "core/maps/painted.h"
#include "core/scene/listing.h"

namespace clothbake {
namespace {

template <class Value>
WeightMap by_place(const WeldedMesh& welded, const Value& value) {
  WeightMap at_points(welded.surface.points.size());
  std::ranges::transform(welded.surface.points, at_points.begin(), value);
  return at_vertices(welded, at_points);
}

/// Returns for each vertex the lowest one that has the same point and the same UV.
std::vector<Index> same_in_uv_space(const WeldedMesh& welded, std::size_t set) {
  const Attribute* uvs = find_attribute(mesh_of(welded), uv_name(set));
  std::map<std::tuple<Index, float, float>, Index> firsts;
  std::vector<Index> result;
  for (Index vertex = 0; vertex < welded.weld.point_of.size(); ++vertex) {
    const Vec4 uv = value_at(*uvs, vertex);
    result.push_back(
        firsts.try_emplace({welded.weld.point_of[vertex], uv.x, uv.y}, vertex).first->second);
  }
  return result;
}

}  // namespace

WeightMap select(const WeldedMesh& welded, const VertexSource& source) {
  const Mesh& mesh = mesh_of(welded);
  const std::vector<Primitive> primitives = listed_primitives(mesh);
  const std::vector<Index> all = listed_vertices(mesh);
  std::span<const Index> vertices = all;
  if (source.primitive) {
    if (*source.primitive >= primitives.size()) {
      fail(Fault::kUsage, "mesh {} has no primitive {}; it has {}, counted from 0",
           in_quotes(name_of(welded)), *source.primitive, primitives.size());
    }
    vertices = vertices_of(all, primitives[*source.primitive]);
  }
  std::vector<bool> selected(welded.surface.points.size(), false);
  for (const Index vertex : source.vertices) {
    if (vertex >= vertices.size()) {
      fail(Fault::kUsage,
           "there is no vertex {} among these {} of mesh {}; if the list is for another mesh, name "
           "it with `mesh`",
           vertex, vertices.size(), in_quotes(name_of(welded)));
    }
    selected[welded.weld.point_of[vertices[vertex]]] = true;
  }
  return at_vertices(welded, selected);
}

WeightMap select(const WeldedMesh& welded, const ShapeSource& source) {
  // A vertex that lies on the shape is inside it, however its place was rounded.
  const float rounding = 1e-6F * diagonal(bounds_of(welded.surface.points));
  return by_place(welded, [&](const Vec3& point) {
    const float outside =
        glm::distance(point, glm::clamp(point, source.box.min, source.box.max)) - source.radius;
    if (outside <= rounding) return 1.0F;
    return outside < source.falloff ? 1 - outside / source.falloff : 0.0F;
  });
}

WeightMap select(const WeldedMesh& welded, const MaterialSource& source) {
  const std::vector<std::string> names = material_names(welded.scene);
  std::vector<bool> selected(welded.surface.points.size(), false);
  for (const std::size_t material : find_all_names(source.names, names, "material")) {
    for (const Primitive& primitive : mesh_of(welded).primitives) {
      if (primitive.material != names[material]) continue;
      for (const Index point : vertices_of(welded.weld.point_of, primitive)) selected[point] = true;
    }
  }
  return at_vertices(welded, selected);
}

WeightMap select(const WeldedMesh& welded, const GradientSource& source) {
  const Vec3 line = source.to - source.from;
  return by_place(welded, [&](const Vec3& point) {
    return std::clamp(glm::dot(point - source.from, line) / squared_length(line), 0.0F, 1.0F);
  });
}

WeightMap select(const WeldedMesh& welded, const LooseSource& source) {
  const WeightMap distances = source.distances(welded.scene, welded.node, welded.metres_per_unit);
  const std::vector<bool> is_chosen =
      used_points(welded.surface.points.size(), welded.surface.triangles);
  const std::vector<bool> is_sewn = sewn_points(welded);
  WeightMap values(is_chosen.size(), 0.0F);
  for (std::size_t point = 0; point < values.size(); ++point) {
    const float distance = distances[welded.weld.first_vertex[point]];
    if (!is_chosen[point] || is_sewn[point] || distance == 0) continue;
    values[point] = source.gives_distance ? distance : 1.0F;
  }
  return at_vertices(welded, values);
}

std::vector<Index> piece_labels(const WeldedMesh& welded, const PieceSource& source) {
  std::vector<Index> labels =
      source.ends_at_uv_seams ? same_in_uv_space(welded, source.uv) : welded.weld.point_of;
  const std::vector<Index> piece_of =
      connected_pieces(labels.size(), welded_triangles(triangles_where(welded, true), labels));
  for (Index& label : labels) label = piece_of[label];
  return labels;
}

WeightMap select(const WeldedMesh& welded, const PieceSource& source) {
  const std::vector<Triangle> chosen = triangles_where(welded, true);
  WeightMap values(welded.weld.point_of.size(), 0.0F);
  if (chosen.empty()) return values;
  const std::vector<Index> piece_of = piece_labels(welded, source);
  const Index nearest =
      nearest_points(welded.shape.positions, chosen, {&source.at, 1})[0].corners[0];
  for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
    if (piece_of[vertex] == piece_of[nearest]) values[vertex] = 1;
  }
  return values;
}

WeightMap select_facing(const WeldedMesh& welded, const Vec3& direction) {
  constexpr float kEdgeOn = 1e-5F;
  const std::vector<Vec3> normals = point_normals(
      welded.surface.points, welded_triangles(mesh_of(welded).triangles, welded.weld.point_of));
  std::vector<Vec3> authored(normals.size(), Vec3(0));
  for (std::size_t vertex = 0; vertex < welded.shape.normals.size(); ++vertex) {
    authored[welded.weld.point_of[vertex]] += welded.shape.normals[vertex];
  }
  std::vector<bool> selected(normals.size());
  for (std::size_t point = 0; point < normals.size(); ++point) {
    const Vec3& normal =
        glm::length(authored[point]) > kCancelledNormal ? authored[point] : normals[point];
    selected[point] = glm::dot(glm::normalize(normal), glm::normalize(direction)) > kEdgeOn;
  }
  return at_vertices(welded, selected);
}

}  // namespace clothbake
