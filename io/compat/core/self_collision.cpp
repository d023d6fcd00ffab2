#include "io/compat/core/self_collision.h"

#include <algorithm>
#include <numeric>

namespace clothbake {
namespace {

// Distances between balls, as multiples of the sum of their radii.
constexpr float kNeighbourly = 1.15F;  ///< Balls this near at rest are left to the constraints.
constexpr float kNear = 1.2F;          ///< Balls this near become a candidate pair.

/// Balls are never held further apart than this fraction of their rest distance, so that they do
/// not stiffen the cloth.
constexpr float kShareOfRest = 0.7F;

float squared_distance(const VectorBlock& block, std::size_t lane, const Vec3& point) {
  const float x = block.x[lane] - point.x;
  const float y = block.y[lane] - point.y;
  const float z = block.z[lane] - point.z;
  return x * x + y * y + z * z;
}

}  // namespace

SelfCollision::SelfCollision(const Fabric& fabric)
    : fabric_(&fabric),
      blocks_(blocks_for(fabric.cell_radii.size())),
      found_(blocks_.size()),
      pairs_(band_count(fabric.partition) + 1) {
  for (std::size_t slot = 0; slot < fabric.cell_radii.size(); ++slot) {
    set_lane(blocks_[slot / kBlockSize].rest, slot % kBlockSize, fabric.rest.points[slot]);
    blocks_[slot / kBlockSize].radius[slot % kBlockSize] = fabric.cell_radii[slot];
  }
}

void SelfCollision::find(const Particles& all, float reach) {
  if (blocks_.empty()) return;
  Bounds whole;
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    Balls& balls = blocks_[block];
    balls.region = {};
    for (std::size_t lane = 0; lane < kBlockSize && balls.radius[lane] > 0; ++lane) {
      const Vec3 now = position_of(all, block * kBlockSize + lane);
      const Vec3 soon = now + velocity_of(all, block * kBlockSize + lane) * reach;
      set_lane(balls.now, lane, now);
      set_lane(balls.soon, lane, soon);
      include(balls.region,
              grown({glm::min(now, soon), glm::max(now, soon)}, kNear * balls.radius[lane]));
    }
    include(whole, balls.region);
  }

  // Sweep and prune.
  const int axis = longest_axis(whole);
  std::vector<Index> order(blocks_.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](Index block) { return !overlap(blocks_[block].region, whole); });
  std::ranges::sort(order, {},
                    [&](Index block) { return std::pair(blocks_[block].region.min[axis], block); });
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Bounds& region = blocks_[order[i]].region;
    for (std::size_t j = i;
         j < order.size() && blocks_[order[j]].region.min[axis] <= region.max[axis]; ++j) {
      if (overlap(region, blocks_[order[j]].region)) {
        find_between(order[i], order[j], found_[order[i]]);
      }
    }
  }

  for (std::vector<Pair>& list : pairs_) list.clear();
  for (std::vector<Pair>& list : found_) {
    for (const Pair& pair : list) {
      const std::size_t low = band_of(fabric_->partition, std::min(pair.a, pair.b));
      const std::size_t high = band_of(fabric_->partition, std::max(pair.a, pair.b));
      (high <= low + 1 ? pairs_[low] : pairs_.back()).push_back(pair);
    }
    list.clear();
  }
}

void SelfCollision::find_between(Index first, Index second, std::vector<Pair>& pairs) const {
  const Balls& own = blocks_[first];
  const Balls& other = blocks_[second];
  for (Index lane = 0; lane < kBlockSize && own.radius[lane] > 0; ++lane) {
    const Vec3 now = get_lane(own.now, lane);
    const Vec3 soon = get_lane(own.soon, lane);
    if (!overlap(grown({glm::min(now, soon), glm::max(now, soon)}, kNear * own.radius[lane]),
                 other.region)) {
      continue;
    }
    const Vec3 rest = get_lane(own.rest, lane);
    // Without branches, so that the compiler can use vectors.
    std::array<float, kBlockSize> allowed{};
    std::array<int, kBlockSize> is_near{};
    int count = 0;
    for (std::size_t i = 0; i < kBlockSize; ++i) {
      const float touching =
          (own.radius[lane] + other.radius[i]) * (own.radius[lane] + other.radius[i]);
      const float at_rest = squared_distance(other.rest, i, rest);
      allowed[i] = std::min(touching, kShareOfRest * kShareOfRest * at_rest);
      const float least =
          std::min(squared_distance(other.now, i, now), squared_distance(other.soon, i, soon));
      is_near[i] = static_cast<int>(least < kNear * kNear * allowed[i]) &
                   static_cast<int>(at_rest > kNeighbourly * kNeighbourly * touching);
      count += is_near[i];
    }
    for (Index i = first == second ? lane + 1 : 0; count > 0 && i < kBlockSize; ++i) {
      if (is_near[i] == 0 || other.radius[i] == 0) continue;
      constexpr Index kSize = kBlockSize;
      pairs.push_back({first * kSize + lane, second * kSize + i, std::sqrt(allowed[i])});
    }
  }
}

void SelfCollision::solve(std::size_t band, const Particles& all) const {
  for (const auto& [a, b, distance] : pairs_[band]) {
    const Vec3 way = position_of(all, b) - position_of(all, a);
    const float squared = squared_length(way);
    if (squared >= distance * distance) continue;
    const float mobility = inverse_mass_of(all, a) + inverse_mass_of(all, b);
    if (mobility == 0 || squared < 1e-16F) continue;
    const Vec3 parting = way * ((distance / std::sqrt(squared) - 1) / mobility);
    push(all, a, parting * -inverse_mass_of(all, a));
    push(all, b, parting * inverse_mass_of(all, b));
  }
}

}  // namespace clothbake
