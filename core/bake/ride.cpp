#include "core/bake/ride.h"

#include "core/base/processor.h"
#include "core/cloth/kernels.h"

namespace clothbake {
namespace {

constexpr Index kFloatsInKnot = sizeof(Knot) / sizeof(float);
constexpr std::size_t kRidersAtOnce = 64 * kBlockSize;
constexpr std::size_t kRidersPerThread = 16 * kRidersAtOnce;

}  // namespace

std::vector<Knot> knots_of(std::span<const Vec3> before, std::span<const Vec3> after,
                           std::span<const Triangle> triangles) {
  const std::vector<Vec3> normals_before = point_normals(before, triangles);
  const std::vector<Vec3> normals_after = point_normals(after, triangles);
  std::vector<Knot> knots(before.size());
  for (std::size_t i = 0; i < knots.size(); ++i) {
    knots[i] = {{{before[i], 0}, {normals_before[i], 0}}, {{after[i], 0}, {normals_after[i], 0}}};
  }
  return knots;
}

Ride::Ride(const Scene& scene, Index node, const Sheet& drawn, std::span<const SurfacePoint> seats)
    : skinner_(scene, node, drawn.mesh),
      seats_(blocks_for(seats.size())),
      limits_(to_limit_blocks(drawn.limits)) {
  for (std::size_t i = 0; i < seats.size(); ++i) {
    if (is_pinned(drawn.limits[i])) continue;
    SeatBlock& block = seats_[i / kBlockSize];
    set_lane(block.weights, i % kBlockSize, seats[i].weights);
    for (std::size_t corner = 0; corner < 3; ++corner) {
      block.corners[corner][i % kBlockSize] = kFloatsInKnot * seats[i].corners[corner];
    }
  }
}

void Ride::find_offsets(const Shape& skin, std::span<const Knot> knots,
                        std::vector<Vec3>& offsets) const {
  offsets.resize(skin.positions.size());
#pragma omp parallel for if (threads_for(offsets.size(), kRidersPerThread) > 1)
  for (std::size_t first = 0; first < offsets.size(); first += kRidersAtOnce) {
    const auto own = [&](auto& list) {
      return std::span(list).subspan(first, std::min(kRidersAtOnce, list.size() - first));
    };
    ride_offsets(std::span(seats_).subspan(first / kBlockSize), own(skin.positions), knots,
                 own(offsets));
    confine_offsets(std::span(limits_).subspan(first / kBlockSize), own(skin.normals),
                    own(offsets));
  }
}

}  // namespace clothbake
