#include "core/garment/tangent_frames.h"

#include <algorithm>
#include <glm/mat3x3.hpp>
#include <optional>
#include <utility>

#include "core/base/processor.h"

namespace clothbake {
namespace {

constexpr float kSameNormal = 0.9998F;  ///< The cosine of about one degree.
/// The offset from the skin, in edge lengths, from which a normal goes by the bind shape alone.
constexpr float kFreeOffset = 0.25F;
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
  const std::vector<Vec3> faces = area_vectors(sheet.surface.points, triangles_);
  for (Index i = 0; i < patches_.size(); ++i) {
    Patch& patch = patches_[i];
    if (sheet.limits[patch.particle].share == 0 || fans_.around(i).empty()) {
      patch.vertex = kNoIndex;
    } else if (const std::optional<glm::mat3> bind = axes_at(i, sheet.surface.points, faces)) {
      patch.lean = normals[patch.vertex] * *bind;
      patch.size = std::sqrt(glm::length(faces[fans_.around(i)[0]]));
    }
  }
}

std::optional<glm::mat3> TangentFrames::axes_at(Index patch, std::span<const Vec3> points,
                                                std::span<const Vec3> faces) const {
  Vec3 normal(0);
  for (const Index triangle : fans_.around(patch)) normal += faces[triangle];
  const auto& [a, b, c] = triangles_[fans_.around(patch)[0]];
  return axes(normal, points[a] + points[b] + points[c] - 3.0F * points[patches_[patch].particle]);
}

void TangentFrames::follow(std::span<const Vec3> before, std::span<const Vec3> after,
                           Shape& shape) const {
  if (shape.normals.empty()) return;
  const std::vector<Vec3> faces_before = area_vectors(before, triangles_);
  const std::vector<Vec3> faces_after = area_vectors(after, triangles_);
  // A mirroring pose reverses the triangles' winding, so that they face against the normals.
  float agreement = 0.0F;
  for (Index i = 0; i < patches_.size(); ++i) {
    if (patches_[i].vertex == kNoIndex) continue;
    agreement += glm::dot(shape.normals[patches_[i].vertex], faces_before[fans_.around(i)[0]]);
  }
  const Vec3 handedness(agreement < 0 ? -1 : 1, 1, 1);

#pragma omp parallel for if (threads_for(patches_.size(), kPatchesPerThread) > 1)
  for (Index i = 0; i < static_cast<Index>(patches_.size()); ++i) {
    const Patch& patch = patches_[i];
    if (patch.vertex == kNoIndex) continue;
    const std::optional<glm::mat3> from = axes_at(i, before, faces_before);
    const std::optional<glm::mat3> to = axes_at(i, after, faces_after);
    if (!from || !to || *from == *to) continue;
    const glm::mat3 turn = *to * glm::transpose(*from);
    // The change is gradual, so that cloth which returns to the skin gets the skin's normals back.
    const float offset = glm::distance(before[patch.particle], after[patch.particle]);
    const float freedom =
        patch.size > 0 ? std::min(offset / (kFreeOffset * patch.size), 1.0F) : 0.0F;
    const Vec3 correction =
        (*to * (patch.lean * handedness) - turn * shape.normals[patch.vertex]) * freedom;
    for (Index vertex = patch.vertex; vertex != kNoIndex; vertex = next_vertex_[vertex]) {
      Vec3& normal = shape.normals[vertex];
      if (normal != Vec3(0)) normal = unit_or(turn * normal + correction, normal);
      if (shape.tangents.empty()) continue;
      const Vec3 tangent = turn * shape.tangents[vertex];
      shape.tangents[vertex] =
          unit_or(tangent - normal * (freedom * glm::dot(tangent, normal)), shape.tangents[vertex]);
    }
  }
}

}  // namespace clothbake
