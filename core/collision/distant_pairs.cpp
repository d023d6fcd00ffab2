#include "core/collision/distant_pairs.h"

#include <bit>

#include "core/base/processor.h"

namespace clothbake {
namespace {

constexpr std::size_t kDistanceBlocksPerThread = 128;

void copy_lane(const DistanceBlock& from, std::size_t source, DistanceBlock& to, std::size_t lane) {
  for (std::size_t i = 0; i < 4; ++i) {
    to.points[i][lane] = from.points[i][source];
    to.weights[i][lane] = from.weights[i][source];
  }
  set_lane(to.offset, lane, get_lane(from.offset, source));
  to.squared_leeway[lane] = from.squared_leeway[source];
  to.thickness[lane] = from.thickness[source];
}

}  // namespace

void DistantPairs::add(const ContactScene& scene, std::span<const FeaturePair> pairs,
                       std::vector<FeaturePair>& near) {
  const std::array old{pools_[0].pairs.size(), pools_[1].pairs.size()};
  for (const FeaturePair& pair : pairs) {
    Pool& pool = pools_[static_cast<std::size_t>(pair.kind)];
    const std::size_t lane = pool.pairs.size() % kBlockSize;
    if (lane == 0) pool.blocks.push_back(idle_distance_block());
    DistanceBlock& block = pool.blocks.back();
    for (std::size_t i = 0; i < 4; ++i) block.points[i][lane] = Vec3::length() * pair.points[i];
    block.squared_leeway[lane] = -1;
    block.thickness[lane] = material_of(scene, pair).thickness;
    pool.pairs.push_back(pair);
  }
  for (const PairKind kind : {PairKind::kVertexFace, PairKind::kEdgeEdge}) {
    watch(kind, old[static_cast<std::size_t>(kind)] / kBlockSize, scene.before, scene.rest, near);
  }
}

void DistantPairs::take_near(const ContactScene& scene, std::vector<FeaturePair>& near) {
  for (const PairKind kind : {PairKind::kVertexFace, PairKind::kEdgeEdge}) {
    watch(kind, 0, scene.now, scene.rest, near);
  }
}

void DistantPairs::watch(PairKind kind, std::size_t first, std::span<const Vec3> points,
                         std::span<const Vec3> rest, std::vector<FeaturePair>& near) {
  Pool& pool = pools_[static_cast<std::size_t>(kind)];
  const std::span blocks = std::span(pool.blocks).subspan(first);
  near_bits_.resize(blocks.size());
  const auto shares =
      static_cast<std::size_t>(threads_for(blocks.size(), kDistanceBlocksPerThread));
#pragma omp parallel for if (shares > 1)
  for (std::size_t share = 0; share < shares; ++share) {
    const std::size_t start = blocks.size() * share / shares;
    const std::size_t count = blocks.size() * (share + 1) / shares - start;
    watch_distances(kind, points, rest, blocks.subspan(start, count),
                    std::span(near_bits_).subspan(start));
  }
  // From the end, so that the pair which fills a gap has been looked at.
  for (std::size_t block = near_bits_.size(); block-- > 0;) {
    for (unsigned bits = near_bits_[block]; bits != 0; bits ^= std::bit_floor(bits)) {
      const std::size_t index = (first + block) * kBlockSize + std::bit_width(bits) - 1;
      near.push_back(pool.pairs[index]);
      remove(index, pool);
    }
  }
}

void DistantPairs::remove_strays(const ContactScene& scene) {
  for (Pool& pool : pools_) {
    for (std::size_t index = pool.pairs.size(); index-- > 0;) {
      if (has_stray(scene, pool.pairs[index])) remove(index, pool);
    }
  }
}

void DistantPairs::remove(std::size_t index, Pool& pool) {
  const std::size_t last = (pool.pairs.size() - 1) % kBlockSize;
  copy_lane(pool.blocks.back(), last, pool.blocks[index / kBlockSize], index % kBlockSize);
  pool.blocks.back().squared_leeway[last] = kInfinity;
  if (last == 0) pool.blocks.pop_back();
  pool.pairs[index] = pool.pairs.back();
  pool.pairs.pop_back();
}

}  // namespace clothbake
