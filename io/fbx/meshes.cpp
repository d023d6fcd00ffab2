#include "io/fbx/meshes.h"

#include <algorithm>

#include "core/geometry/surface.h"
#include "core/maps/painted.h"

namespace clothbake::fbx {
namespace {

using MaterialIndex = std::optional<std::size_t>;

std::span<const float> values_at(const Attribute& attribute, Index corner) {
  return std::span(attribute.values).subspan(corner * attribute.channels, attribute.channels);
}

class MeshBuilder {
 public:
  MeshBuilder(const Geometry& geometry, const Corners& corners)
      : geometry_(geometry), corners_(corners), latest_(geometry.points.size(), kNoIndex) {
    mesh_.control_point_count = static_cast<Index>(geometry.points.size());
  }

  void add_primitive(std::span<const Triangle> triangles, std::string material) {
    Primitive primitive{.first_vertex = static_cast<Index>(vertex_count(mesh_)),
                        .first_triangle = static_cast<Index>(mesh_.triangles.size()),
                        .triangle_count = static_cast<Index>(triangles.size()),
                        .material = std::move(material)};
    for (Triangle triangle : triangles) {
      for (Index& corner : triangle) corner = vertex_for(corner, primitive.first_vertex);
      mesh_.triangles.push_back(triangle);
    }
    primitive.vertex_count = static_cast<Index>(vertex_count(mesh_)) - primitive.first_vertex;
    mesh_.primitives.push_back(std::move(primitive));
  }

  Mesh finish(std::size_t uv_sets) {
    for (Index point = 0; point < latest_.size(); ++point) {
      if (latest_[point] != kNoIndex) continue;
      add_vertex(point, kNoIndex);
      ++mesh_.primitives.back().vertex_count;
    }
    for (const Attribute& attribute : corners_.attributes) add_attribute(at_vertices(attribute));
    for (std::size_t set = 0; set < uv_sets; ++set) {
      if (find_attribute(mesh_, uv_name(set)) != nullptr) continue;
      add_attribute({uv_name(set), 2, std::vector(2 * vertex_count(mesh_), 0.0F)});
    }
    return std::move(mesh_);
  }

 private:
  /// The hub of a fan can have any number of distinct vertices, so only this many of a control
  /// point's latest are searched for a match.
  static constexpr int kMostCompared = 32;

  Index add_vertex(Index point, Index corner) {
    mesh_.shape.positions.push_back(geometry_.points[point]);
    mesh_.control_points.push_back(point);
    corner_of_.push_back(corner);
    earlier_.push_back(latest_[point]);
    return latest_[point] = static_cast<Index>(corner_of_.size() - 1);
  }

  Index vertex_for(Index corner, Index first_vertex) {
    const Index point = geometry_.corner_points[corner];
    Index vertex = latest_[point];
    for (int i = 0; i < kMostCompared && vertex != kNoIndex && vertex >= first_vertex; ++i) {
      const auto agrees = [&](const Attribute& each) {
        return std::ranges::equal(values_at(each, corner), values_at(each, corner_of_[vertex]));
      };
      if (std::ranges::all_of(corners_.attributes, agrees)) return vertex;
      vertex = earlier_[vertex];
    }
    return add_vertex(point, corner);
  }

  [[nodiscard]] Attribute at_vertices(const Attribute& source) const {
    Attribute attribute{source.name, source.channels};
    attribute.values.resize(vertex_count(mesh_) * source.channels);
    for (std::size_t vertex = 0; vertex < vertex_count(mesh_); ++vertex) {
      if (corner_of_[vertex] == kNoIndex) continue;
      std::ranges::copy(values_at(source, corner_of_[vertex]),
                        &attribute.values[vertex * source.channels]);
    }
    return attribute;
  }

  /// Adds an attribute to the mesh. Tangents need the normals, which come first by order of name.
  void add_attribute(Attribute attribute) {
    Shape& shape = mesh_.shape;
    if (attribute.name == "NORMAL") {
      shape.normals = point_normals(shape.positions, mesh_.triangles);
      for (std::size_t i = 0; i < shape.normals.size(); ++i) {
        shape.normals[i] = unit_or(value_at(attribute, i), shape.normals[i]);
      }
      for (Primitive& primitive : mesh_.primitives) primitive.has_normals = true;
    } else if (attribute.name == "TANGENT") {
      for (std::size_t i = 0; i < shape.normals.size(); ++i) {
        shape.tangents.push_back(unit_or(value_at(attribute, i), any_tangent(shape.normals[i])));
        mesh_.tangent_signs.push_back(value_at(attribute, i).w < 0 ? -1.0F : 1.0F);
      }
      for (Primitive& primitive : mesh_.primitives) primitive.has_tangents = true;
    } else {
      for (const auto& [set, name] : geometry_.colours) {
        if (attribute.name != colour_name(set)) continue;
        attribute.is_srgb = true;
        if (!name.empty()) attribute.alias = std::exchange(attribute.name, name);
      }
      attribute.in_primitive.assign(mesh_.primitives.size(), true);
      mesh_.attributes.push_back(std::move(attribute));
    }
  }

  const Geometry& geometry_;
  const Corners& corners_;
  Mesh mesh_;
  /// For each vertex, its corner; kNoIndex for an unused control point.
  std::vector<Index> corner_of_;
  std::vector<Index> latest_;   ///< For each control point, its latest vertex.
  std::vector<Index> earlier_;  ///< For each vertex, the previous one at the same control point.
};

}  // namespace

Mesh build_mesh(const Object& model, const Geometry& geometry, const Corners& corners,
                Materials& materials, Budget& budget) {
  std::size_t channels = 8;
  for (const Attribute& attribute : corners.attributes) channels += attribute.channels;
  budget.spend(geometry.points.size() + geometry.corner_points.size(), channels * sizeof(float));

  const std::vector<const Object*> slots = parts_of(model, "Material");
  std::map<Index, std::vector<Triangle>> by_slot;
  for (const Triangle& triangle : corners.triangles) {
    const Index slot = geometry.corner_slots[triangle[0]];
    by_slot[slot < slots.size() ? slot : 0].push_back(triangle);
  }
  if (by_slot.empty()) by_slot[kNoIndex];

  MeshBuilder builder(geometry, corners);
  std::vector<MaterialIndex> indices;
  std::size_t uv_sets = 0;
  for (const auto& [slot, triangles] : by_slot) {
    const MaterialIndex index =
        slot < slots.size() ? MaterialIndex(materials.add(*slots[slot])) : std::nullopt;
    builder.add_primitive(triangles, index ? materials.name(*index) : "");
    if (index) uv_sets = std::max(uv_sets, materials.uv_sets(*index));
    indices.push_back(index);
  }
  materials.material_set().materials.push_back(std::move(indices));
  return builder.finish(uv_sets);
}

}  // namespace clothbake::fbx
