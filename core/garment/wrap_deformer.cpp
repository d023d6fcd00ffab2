#include "core/garment/wrap_deformer.h"

#include "core/base/processor.h"
#include "core/cloth/kernels.h"

namespace clothbake {
namespace {

constexpr Index kFloatsInWrapVertex = sizeof(WrapVertex) / sizeof(float);
constexpr std::size_t kWrappedAtOnce = 64 * kBlockSize;
constexpr std::size_t kWrappedPerThread = 4 * kWrappedAtOnce;

/// Calls `visit(first block, own)` for runs of `count` points, on several threads. `own` cuts the
/// run out of a list that has an entry for each point.
template <class Visit>
void for_each_run(std::size_t count, const Visit& visit) {
#pragma omp parallel for if (threads_for(count, kWrappedPerThread) > 1)
  for (std::size_t first = 0; first < count; first += kWrappedAtOnce) {
    visit(first / kBlockSize, [&](auto& list) {
      return std::span(list).subspan(first, std::min(kWrappedAtOnce, count - first));
    });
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
  bind_places_.resize(barycentrics_.size());
  find_local_places(barycentrics_, drawn,
                    make_wrap_vertices(sheet.points, sheet.points, sheet.triangles), bind_places_);
}

void WrapDeformer::find_offsets(const Shape& skin, std::span<const WrapVertex> wrap_vertices,
                                std::vector<Vec3>& offsets, bool is_life_size) const {
  offsets.resize(skin.positions.size());
  const bool holds = is_life_size && !bind_places_.empty();
  for_each_run(offsets.size(), [&](std::size_t block, const auto& own) {
    wrap_offsets(std::span(barycentrics_).subspan(block),
                 holds ? std::span(bind_places_).subspan(block) : std::span<const VectorBlock>(),
                 own(skin.positions), wrap_vertices, own(offsets));
    confine_offsets(std::span(limits_).subspan(block), own(skin.normals), own(offsets));
  });
}

void WrapDeformer::confine(const Shape& skin, std::span<Vec3> offsets) const {
  for_each_run(offsets.size(), [&](std::size_t block, const auto& own) {
    confine_offsets(std::span(limits_).subspan(block), own(skin.normals), own(offsets));
  });
}

}  // namespace clothbake
