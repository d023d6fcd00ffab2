#include "core/garment/tangent_frames.h"

#include <algorithm>
#include <glm/mat3x3.hpp>
#include <optional>
#include <utility>

#include "core/base/processor.h"

namespace clothbake {
namespace {

constexpr float kSameNormal = 0.9998F;  ///< The cosine of about one degree.
constexpr std::size_t kPatchesPerThread = 4000;

std::vector<Vec3> area_vectors(std::span<const Vec3> points, std::span<const Triangle> triangles) {
  std::vector<Vec3> faces;
  faces.reserve(triangles.size());
  for (const Triangle& triangle : triangles) faces.push_back(area_vector(points, triangle));
  return faces;
}

/// Orthonormal axes from a normal and an edge; none if either has collapsed.
std::optional<glm::mat3> axes(const Vec3& normal, const Vec3& edge) {
  const Vec3 up = unit_or(normal, Vec3(0));
  const Vec3 side = unit_or(glm::cross(up, edge), Vec3(0));
  if (side == Vec3(0)) return std::nullopt;
  return glm::mat3(up, side, glm::cross(up, side));
}

}  // namespace

TangentFrames::TangentFrames(const WeldedMesh& welded, const SimMesh& sheet)
    : next_vertex_(welded.shape.normals.size(), kNoIndex), fans_(0, {}) {
  const std::vector<Vec3>& normals = welded.shape.normals;
  if (normals.empty()) return;

  std::vector<Index> patch_of(normals.size(), kNoIndex);
  std::vector<Index> last_patch(sheet.surface.points.size(), kNoIndex);
  std::vector<Index> patch_before;  // For each patch, the previous one at the same particle.
  for (const auto& [vertex, particle] : sheet.bindings) {
    Index patch = last_patch[particle];
    while (patch != kNoIndex &&
           glm::dot(normals[patches_[patch].vertex], normals[vertex]) <= kSameNormal) {
      patch = patch_before[patch];
    }
    if (patch == kNoIndex) {
      patch = static_cast<Index>(patches_.size());
      patch_before.push_back(std::exchange(last_patch[particle], patch));
      patches_.push_back({particle, vertex});
    } else {
      next_vertex_[vertex] = std::exchange(next_vertex_[patches_[patch].vertex], vertex);
    }
    patch_of[vertex] = patch;
  }

  std::vector<Triangle> between_patches;
  for (const auto& [a, b, c] : triangles_where(welded, true)) {
    const Triangle corners{patch_of[a], patch_of[b], patch_of[c]};
    if (std::ranges::max(corners) == kNoIndex) continue;
    Triangle triangle{};
    std::ranges::transform(corners, triangle.begin(),
                           [&](Index patch) { return patches_[patch].particle; });
    if (area(sheet.surface.points, triangle) == 0) continue;
    // Wound to agree with the normals, so that doubled back faces add up rather than cancel.
    const Vec3 face = area_vector(sheet.surface.points, triangle);
    if (glm::dot(face, normals[a] + normals[b] + normals[c]) < 0) {
      std::swap(triangle[1], triangle[2]);
    }
    between_patches.push_back(corners);
    triangles_.push_back(triangle);
  }
  fans_ = Fans(patches_.size(), between_patches);
  for (Patch& patch : patches_) {
    if (sheet.limits[patch.particle].share == 0) patch.vertex = kNoIndex;
  }
}

void TangentFrames::follow(std::span<const Vec3> before, std::span<const Vec3> after,
                           Shape& shape) const {
  if (shape.normals.empty()) return;
  const std::vector<Vec3> faces_before = area_vectors(before, triangles_);
  const std::vector<Vec3> faces_after = area_vectors(after, triangles_);
  const auto axes_of = [&](Index patch, std::span<const Vec3> points, std::span<const Vec3> faces) {
    Vec3 normal(0);
    for (const Index triangle : fans_.around(patch)) normal += faces[triangle];
    const auto& [a, b, c] = triangles_[fans_.around(patch)[0]];
    return axes(normal,
                points[a] + points[b] + points[c] - 3.0F * points[patches_[patch].particle]);
  };

#pragma omp parallel for if (threads_for(patches_.size(), kPatchesPerThread) > 1)
  for (Index patch = 0; patch < patches_.size(); ++patch) {
    if (patches_[patch].vertex == kNoIndex || fans_.around(patch).empty()) continue;
    const std::optional<glm::mat3> from = axes_of(patch, before, faces_before);
    const std::optional<glm::mat3> to = axes_of(patch, after, faces_after);
    if (!from || !to || *from == *to) continue;
    const glm::mat3 turn = *to * glm::transpose(*from);
    for (Index vertex = patches_[patch].vertex; vertex != kNoIndex; vertex = next_vertex_[vertex]) {
      shape.normals[vertex] = unit_or(turn * shape.normals[vertex], shape.normals[vertex]);
      if (shape.tangents.empty()) continue;
      shape.tangents[vertex] = unit_or(turn * shape.tangents[vertex], shape.tangents[vertex]);
    }
  }
}

}  // namespace clothbake
