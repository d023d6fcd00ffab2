#include "core/autosetup/garment_analysis.h"

#include <algorithm>
#include <map>

#include "core/base/cancellation.h"
#include "core/base/statistics.h"
#include "core/geometry/adjacency.h"
#include "core/geometry/ray.h"
#include "core/geometry/winding.h"
#include "core/scene/levels.h"
#include "core/skin/bind_shape.h"
#include "core/skin/palette.h"

namespace clothbake {
namespace {

constexpr std::size_t kMostRays = 200;

/// The authored normal of a triangle's first corner, or else the face's, at twice the face's area.
Vec3 outward_vector(const Shape& shape, const Triangle& triangle) {
  const Vec3 face = area_vector(shape.positions, triangle);
  const Vec3 authored = shape.normals.empty() ? Vec3(0) : shape.normals[triangle[0]];
  return authored == Vec3(0) ? face : authored * glm::length(face);
}

/// Returns false if the ray's first `length` metres stay outside the ball around `bounds`.
bool may_hit(const Ray& ray, float length, const Bounds& bounds) {
  const Vec3 way = (bounds.min + bounds.max) / 2.0F - ray.origin;
  const float along = std::clamp(glm::dot(way, ray.direction), 0.0F, length);
  return glm::distance(way, ray.direction * along) <= 0.51F * diagonal(bounds);
}

/// How far each ray gets before it meets anything but the garment.
std::vector<float> gaps_along(const WeldedMesh& welded, std::span<const Ray> rays) {
  std::vector<float> gaps(rays.size(), kInfinity);
  const Index finest = levels_of(welded.scene, welded.node).front();
  for (Index node : finest_levels(welded.scene, welded.scene.mesh_nodes)) {
    if (node == finest) node = welded.node;
    const Mesh& mesh = mesh_of(welded.scene, node);
    const Shape shape = bind_shape(welded.scene, node, welded.metres_per_unit);
    const std::vector<Triangle> triangles =
        node == welded.node ? triangles_where(welded, false) : mesh.triangles;
    const Bounds bounds = bounds_of(shape.positions);
    for (std::size_t i = 0; i < rays.size(); ++i) {
      throw_if_cancelled();
      if (!may_hit(rays[i], gaps[i], bounds)) continue;
      gaps[i] = std::min(gaps[i], first_hit(rays[i], shape.positions, triangles));
    }
  }
  return gaps;
}

}  // namespace

bool faces_the_body(const WeldedMesh& welded, const Vec3& axis) {
  float outward = 0.0F;
  float total = 0.0F;
  for (const Triangle& triangle : triangles_where(welded, true)) {
    const Vec3 normal = outward_vector(welded.shape, triangle);
    const Vec3 arm = welded.shape.positions[triangle[0]] - axis;
    outward += glm::dot(normal, unit_or({arm.x, 0, arm.z}, Vec3(0)));
    total += glm::length(normal);
  }
  return outward < -0.25F * total;
}

float strain_from_skinning(const WeldedMesh& welded, std::span<const float> from_fastening) {
  const std::vector<Index> nodes = palette_nodes(welded.scene, welded.node);
  const std::vector<Matrix> pose = bind_pose(welded.scene);
  float pulls = 0.0F;
  float lengths = 0.0F;
  for (const Edge& edge : find_edges(welded.surface)) {
    const Vec3& a = welded.surface.points[edge.a];
    const Vec3& b = welded.surface.points[edge.b];
    const float length = glm::distance(a, b);
    const bool is_crosswise =
        std::abs(from_fastening[edge.a] - from_fastening[edge.b]) < length / 2;
    if (!is_crosswise) continue;
    std::map<Index, float> differences;
    for (const Index end : {edge.a, edge.b}) {
      for_each_influence(mesh_of(welded), nodes.size(), welded.weld.first_vertex[end],
                         [&](Index entry, float weight) {
                           differences[entry] += end == edge.a ? weight : -weight;
                         });
    }
    float pull = 0.0F;
    for (const auto& [entry, difference] : differences) {
      const Vec3 joint(pose[nodes[entry]][3] * welded.metres_per_unit);
      pull = std::max(pull, std::abs(difference) * glm::distance(joint, (a + b) / 2.0F));
    }
    pulls += pull;
    lengths += length;
  }
  return lengths > 0 ? pulls / lengths : 0;
}

float room_beneath(const WeldedMesh& welded, std::span<const float> from_fastening) {
  const std::vector<Triangle> triangles = triangles_where(welded, true);
  std::vector<Ray> rays;
  std::vector<float> distances;
  for (std::size_t i = 0; i < triangles.size(); i += triangles.size() / kMostRays + 1) {
    Vec3 middle(0);
    float distance = 0.0F;
    for (const Index corner : triangles[i]) {
      middle += welded.shape.positions[corner] / 3.0F;
      distance += from_fastening[welded.weld.point_of[corner]] / 3;
    }
    if (!std::isnormal(distance)) continue;
    rays.push_back({middle, -unit_or(outward_vector(welded.shape, triangles[i]), Vec3(0))});
    distances.push_back(distance);
  }
  std::vector<float> room = gaps_along(welded, rays);
  std::ranges::transform(room, distances, room.begin(), std::divides());
  return quantile(room, 0.05);
}

float mean_fold(const Surface& surface) {
  const std::vector<Triangle> faces = wound_alike(surface);
  const auto normal_of = [&](Index i) {
    return unit_or(area_vector(surface.points, faces[i]), Vec3(0));
  };
  const std::vector<Index> piece_of = connected_pieces(surface.points.size(), faces);
  std::map<Index, std::array<float, 2>> ridges_and_valleys;
  float count = 0.0F;
  for (const auto& [a, b, left, right] : find_edges(surface)) {
    if (right == kNoIndex) continue;
    const Vec3 wing = surface.points[third_corner(faces[right], a, b)] - surface.points[a];
    ridges_and_valleys[piece_of[a]][glm::dot(wing, normal_of(left)) < 0 ? 0 : 1] +=
        glm::distance(normal_of(left), normal_of(right));
    ++count;
  }
  float sum = 0.0F;
  for (const auto& [piece, angles] : ridges_and_valleys) sum += std::ranges::min(angles);
  return sum / std::max(count, 1.0F);
}

}  // namespace clothbake
