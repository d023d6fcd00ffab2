#include "io/model/polygon_mesh.h"

#include <algorithm>

#include "core/geometry/surface.h"
#include "core/maps/painted.h"

namespace clothbake {
namespace {

std::span<const float> values_at(const Attribute& attribute, Index corner) {
  return std::span(attribute.values).subspan(corner * attribute.channels, attribute.channels);
}

class MeshBuilder {
 public:
  explicit MeshBuilder(const PolygonCorners& corners)
      : corners_(corners),
        latest_(corners.points.size(), kNoIndex),
        vertex_at_(corners.corner_points.size(), kNoIndex) {
    mesh_.control_point_count = static_cast<Index>(corners.points.size());
  }

  void add_primitive(std::span<const Triangle> triangles, std::string material) {
    Primitive primitive{.first_vertex = static_cast<Index>(vertex_count(mesh_)),
                        .first_triangle = static_cast<Index>(mesh_.triangles.size()),
                        .triangle_count = static_cast<Index>(triangles.size()),
                        .material = std::move(material)};
    for (Triangle triangle : triangles) {
      for (Index& corner : triangle) {
        const Index vertex = vertex_at_[corner] = vertex_for(corner, primitive.first_vertex);
        corner = vertex;
      }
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
    add_polygons();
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
    mesh_.shape.positions.push_back(corners_.points[point]);
    mesh_.control_points.push_back(point);
    corner_of_.push_back(corner);
    earlier_.push_back(latest_[point]);
    return latest_[point] = static_cast<Index>(corner_of_.size() - 1);
  }

  Index vertex_for(Index corner, Index first_vertex) {
    const Index point = corners_.corner_points[corner];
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

  /// Lists the polygons that gave any triangle.
  void add_polygons() {
    std::size_t end = 0;
    for (const Index size : corners_.sizes) {
      const std::size_t first = std::exchange(end, end + size);
      const Index known = std::ranges::min(std::span(vertex_at_).subspan(first, size));
      if (known == kNoIndex) continue;
      const auto next =
          std::ranges::upper_bound(mesh_.primitives, known, {}, &Primitive::first_vertex);
      mesh_.polygons.sizes.push_back(size);
      mesh_.polygons.primitives.push_back(static_cast<Index>(next - mesh_.primitives.begin() - 1));
      for (std::size_t corner = first; corner < end; ++corner) {
        const Index own = vertex_at_[corner];
        mesh_.polygons.vertices.push_back(
            own != kNoIndex ? own : latest_[corners_.corner_points[corner]]);
      }
    }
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
      for (const auto& [set, name] : corners_.colours) {
        if (attribute.name != colour_name(set)) continue;
        attribute.is_srgb = true;
        if (!name.empty()) attribute.alias = std::exchange(attribute.name, name);
      }
      attribute.in_primitive.assign(mesh_.primitives.size(), true);
      mesh_.attributes.push_back(std::move(attribute));
    }
  }

  const PolygonCorners& corners_;
  Mesh mesh_;
  /// For each vertex, its corner; kNoIndex for an unused control point.
  std::vector<Index> corner_of_;
  std::vector<Index> latest_;     ///< For each control point, its latest vertex.
  std::vector<Index> earlier_;    ///< For each vertex, the previous one at the same control point.
  std::vector<Index> vertex_at_;  ///< For each corner; kNoIndex if it is in no triangle.
};

}  // namespace

Mesh make_polygon_mesh(const PolygonCorners& corners, std::span<const MaterialTriangles> parts,
                       std::size_t uv_sets) {
  MeshBuilder builder(corners);
  for (const auto& [material, triangles] : parts) builder.add_primitive(triangles, material);
  return builder.finish(uv_sets);
}

}  // namespace clothbake
