#include "core/garment/wrap_deformer.h"

#include "core/base/processor.h"
#include "core/cloth/kernels.h"

namespace clothbake {
namespace {

constexpr Index kFloatsInWrapVertex = sizeof(WrapVertex) / sizeof(float);
constexpr std::size_t kWrappedAtOnce = 64 * kBlockSize;
constexpr std::size_t kWrappedPerThread = 16 * kWrappedAtOnce;

/// Corrects `offsets` so that each point lies on the cloth as it does in the bind shape. No
/// correction is longer than its offset, so that cloth which returns to the skin takes all with it.
void move_to_bind_places(std::span<const BarycentricBlock> barycentrics, std::span<const Vec3> bind,
                         std::span<const WrapVertex> from_bind, std::span<const Vec3> skin,
                         std::span<Vec3> offsets) {
  std::vector<Vec3> moves(offsets.size());
  wrap_offsets(barycentrics, bind, from_bind, moves);
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    const Vec3 correction = bind[i] + moves[i] - skin[i] - offsets[i];
    const float length = glm::length(correction);
    if (length > 0) offsets[i] += correction * std::min(glm::length(offsets[i]) / length, 1.0F);
  }
}

}  // namespace

std::vector<WrapVertex> make_wrap_vertices(std::span<const Vec3> before,
                                           std::span<const Vec3> after,
                                           std::span<const Triangle> triangles) {
  const std::vector<Vec3> normals_before = point_normals(before, triangles);
  const std::vector<Vec3> normals_after = point_normals(after, triangles);
  std::vector<WrapVertex> wrap_vertices(before.size());
  for (std::size_t i = 0; i < wrap_vertices.size(); ++i) {
    wrap_vertices[i] = {{{before[i], 0}, {normals_before[i], 0}},
                        {{after[i], 0}, {normals_after[i], 0}}};
  }
  return wrap_vertices;
}

WrapDeformer::WrapDeformer(const Scene& scene, Index node, const SimMesh& drawn,
                           std::span<const SurfacePoint> barycentrics)
    : skinner_(scene, node, drawn.mesh),
      barycentrics_(blocks_for(barycentrics.size())),
      limits_(to_limit_blocks(drawn.limits)) {
  for (std::size_t i = 0; i < barycentrics.size(); ++i) {
    if (is_pinned(drawn.limits[i])) continue;
    BarycentricBlock& block = barycentrics_[i / kBlockSize];
    set_lane(block.weights, i % kBlockSize, barycentrics[i].weights);
    for (std::size_t corner = 0; corner < 3; ++corner) {
      block.corners[corner][i % kBlockSize] = kFloatsInWrapVertex * barycentrics[i].corners[corner];
    }
  }
}

void WrapDeformer::hold_bind_places(const Surface& sheet, std::span<const Vec3> drawn) {
  bind_sheet_ = make_wrap_vertices(sheet.points, sheet.points, sheet.triangles);
  bind_points_.assign(drawn.begin(), drawn.end());
}

void WrapDeformer::find_offsets(const Shape& skin, std::span<const WrapVertex> wrap_vertices,
                                std::vector<Vec3>& offsets, bool is_life_size) const {
  offsets.resize(skin.positions.size());
  std::vector<WrapVertex> from_bind = is_life_size ? bind_sheet_ : std::vector<WrapVertex>();
  for (std::size_t i = 0; i < from_bind.size(); ++i) from_bind[i].after = wrap_vertices[i].after;
#pragma omp parallel for if (threads_for(offsets.size(), kWrappedPerThread) > 1)
  for (std::size_t first = 0; first < offsets.size(); first += kWrappedAtOnce) {
    const auto own = [&](auto& list) {
      return std::span(list).subspan(first, std::min(kWrappedAtOnce, list.size() - first));
    };
    wrap_offsets(std::span(barycentrics_).subspan(first / kBlockSize), own(skin.positions),
                 wrap_vertices, own(offsets));
    if (!from_bind.empty()) {
      move_to_bind_places(std::span(barycentrics_).subspan(first / kBlockSize), own(bind_points_),
                          from_bind, own(skin.positions), own(offsets));
    }
    confine_offsets(std::span(limits_).subspan(first / kBlockSize), own(skin.normals),
                    own(offsets));
  }
}

}  // namespace clothbake
