#include "core/cloth/fabric.h"

#include <algorithm>

#include "core/base/statistics.h"
#include "core/cloth/batches.h"
#include "core/cloth/probes.h"
#include "core/cloth/self_collision.h"

namespace clothbake {
namespace {

using Covers = std::array<std::vector<Quad>, kCovers>;

/// Metres. The kernels square these lengths and divide by them.
constexpr float kLongest = 1e6F;
constexpr float kShortest = 1e-9F;

/// Substeps in the time that a ripple in hanging cloth takes to cross a cell.
constexpr double kSubstepsPerCell = 17.0;

/// Substeps a second, at normal quality.
constexpr double kLowestRate = 1440.0;
constexpr double kHighestRate = 36'000.0;

/// `sheet` with its points in slot order. Spare slots are points that no triangle uses.
Surface in_slot_order(const Surface& sheet, const Partition& partition) {
  Surface slots;
  for (const Index point : partition.point_at) {
    slots.points.push_back(sheet.points[point == kNoIndex ? 0 : point]);
  }
  for (const auto& [a, b, c] : sheet.triangles) {
    slots.triangles.push_back({partition.slot_of[a], partition.slot_of[b], partition.slot_of[c]});
  }
  return slots;
}

/// The material of each quad, from the weave at its corners' slots.
class Materials {
 public:
  Materials(const Material& plain, std::span<const Weave> weave, const Partition& partition)
      : plain_(plain), weave_(weave), partition_(partition) {}

  Material operator()(const Quad& quad) const {
    if (weave_.empty()) return plain_;
    const auto corners = std::span(quad).first(is_lone_triangle(quad) ? 3 : 4);
    Weave sum(0);
    for (const Index slot : corners) sum += weave_[partition_.point_at[slot]];
    return woven(plain_, sum / static_cast<float>(corners.size()));
  }

 private:
  Material plain_;
  std::span<const Weave> weave_;
  const Partition& partition_;
};

/// The least damping goes to all slots, in the fabric's material, and the rest to its drags.
void set_drags(std::span<const Weave> weave, Fabric& fabric) {
  const auto material_at = [&](Index point) {
    return weave.empty() ? fabric.material : woven(fabric.material, weave[point]);
  };
  for (Index point = 0; point < weave.size(); ++point) {
    const double own = material_at(point).damping;
    fabric.material.damping = point == 0 ? own : std::min(fabric.material.damping, own);
  }
  if (weave.empty() && fabric.material.follow == 0) return;
  constexpr double kStep = 1 / kStepsPerSecond;
  const double common = std::max(velocity_kept(fabric.material, kStep), 1e-3);
  for (const Index point : fabric.partition.point_at) {
    const Material own = material_at(point == kNoIndex ? 0 : point);
    const double extra = (common / std::max(velocity_kept(own, kStep), 1e-3) - 1) / kStep;
    fabric.drags.push_back({static_cast<float>(extra), static_cast<float>(follow_frequency(own))});
  }
}

/// One sweep leaves a strain of about g × length × (substep / cell size)² in hanging cloth, and
/// a hinge is only as stiff as its substep allows. The rate meets both needs.
double choose_substep_rate(const FabricSettings& settings, const Covers& covers,
                           const RestState& rest, const Materials& materials, double cell_size,
                           double hanging_length) {
  if (settings.substeps_per_second > 0) return settings.substeps_per_second;
  std::vector<float> hinge_rates;
  for (const std::vector<Quad>& cover : covers) {
    for (const Quad& quad : cover) {
      const double rate = substep_rate_for(make_hinge(quad, rest, materials(quad)));
      if (rate > 0) hinge_rates.push_back(static_cast<float>(rate));
    }
  }
  const double for_stretch = kSubstepsPerCell * std::sqrt(kGravity * hanging_length) / cell_size;
  const double for_bending = quantile(std::move(hinge_rates), 0.75);
  const double lowest = settings.collides ? 2 * kLowestRate : kLowestRate;
  const double normal = std::clamp(std::max(for_stretch, for_bending), lowest, kHighestRate);
  if (settings.quality == Quality::kDraft) return normal / 2;
  return settings.quality == Quality::kHigh ? normal * 2 : normal;
}

void set_lane(Batch& batch, std::size_t place, const Quad& quad, const Springs<float>& springs,
              Index spare_slot) {
  const std::size_t lane = place % kBlockSize;
  Corners& corners = batch.corners[place / kBlockSize];
  Springs<FloatBlock>& block = batch.springs[place / kBlockSize];
  for (std::size_t corner = 0; corner < quad.size(); ++corner) {
    corners[corner][lane] = 4 * (quad[corner] == kNoIndex ? spare_slot : quad[corner]);
  }
  for (std::size_t edge = 0; edge < kQuadEdges.size(); ++edge) {
    block.rest_squared[edge][lane] = springs.rest_squared[edge];
  }
  block.stretch_give[lane] = springs.stretch_give;
  block.compression_give[lane] = springs.compression_give;
  block.left[lane] = springs.left;
  block.right[lane] = springs.right;
  block.shift[lane] = springs.shift;
  block.cosine[lane] = springs.cosine;
  block.sine[lane] = springs.sine;
}

/// The batches of one cover, for each node of the partition.
std::vector<std::vector<Batch>> batch_cover(const Fabric& fabric, std::span<const Quad> cover,
                                            const RestState& rest, const Materials& materials) {
  const Partition& partition = fabric.partition;
  std::vector<std::vector<Quad>> quads_at(2 * part_count(partition));
  for (const Quad& quad : cover) {
    const auto corners = std::span(quad).first(is_lone_triangle(quad) ? 3 : 4);
    if (std::ranges::all_of(corners, [&](Index slot) { return rest.inverse_masses[slot] == 0; })) {
      continue;
    }
    const auto [lowest, highest] = std::ranges::minmax(corners);
    quads_at[common_node(partition, lowest, highest)].push_back(quad);
  }

  std::vector<std::vector<Batch>> batches(quads_at.size());
  for (std::size_t node = 1; node < quads_at.size(); ++node) {
    const Index spare_slot = partition.part_starts[first_part(partition, node) + 1] - 1;
    for (const std::vector<Index>& members : make_batches(quads_at[node])) {
      Batch& batch = batches[node].emplace_back();
      for (std::size_t lane = 0; lane < members.size(); ++lane) {
        const Quad& quad = quads_at[node][members[lane]];
        set_lane(batch, lane, quad,
                 make_springs(quad, rest, materials(quad), 1 / fabric.substeps_per_second),
                 spare_slot);
      }
      for (std::size_t lane = members.size(); lane < kBatchSize; ++lane) {
        set_lane(batch, lane, {kNoIndex, kNoIndex, kNoIndex, kNoIndex}, slack_springs(),
                 spare_slot);
      }
    }
  }
  return batches;
}

/// Kim, Chentanez and Müller, "Long range attachments", 2012. The distance along the cloth is to
/// the nearest pinned edge; the anchor is at its end, up to a cell to one side.
float tether_length(const Surface& sheet, const SurfaceDistances& to_pins, Index point,
                    float cell_size) {
  const float straight = glm::distance(sheet.points[point], sheet.points[to_pins.source[point]]);
  const float along_cloth = to_pins.distance[point];
  return std::max(straight * 1.0001F, std::sqrt(along_cloth * along_cloth + cell_size * cell_size));
}

void set_lane(LimitBlock& block, std::size_t lane, const Limits& limits, float tether) {
  block.along[lane] = std::clamp(limits.along, kShortest, kLongest);
  block.across[lane] = std::clamp(limits.across, kShortest, kLongest);
  block.sphere_radius[lane] = std::min(limits.sphere_radius, kLongest);
  block.sphere_distance[lane] = std::min(limits.sphere_distance, kLongest);
  block.share[lane] = limits.share;
  block.tether_length[lane] = std::min(tether, kLongest);
}

}  // namespace

std::vector<LimitBlock> to_limit_blocks(std::span<const Limits> limits) {
  std::vector<LimitBlock> blocks(blocks_for(limits.size()));
  for (std::size_t i = 0; i < blocks.size() * kBlockSize; ++i) {
    set_lane(blocks[i / kBlockSize], i % kBlockSize, i < limits.size() ? limits[i] : kFree,
             kInfinity);
  }
  return blocks;
}

Fabric make_fabric(const Surface& sheet, std::span<const Limits> limits,
                   const FabricSettings& settings, std::span<const Weave> weave) {
  std::vector<bool> pinned;
  for (const Limits& each : limits) pinned.push_back(is_pinned(each));
  const SurfaceDistances to_pins = surface_distances(sheet, pinned);
  const std::vector<float> areas = point_areas(sheet);
  const float cell_size = std::sqrt(quantile(areas, 0.5));

  Fabric fabric;
  fabric.material = settings.material;
  fabric.partition = make_partition(sheet.points);
  const Partition& partition = fabric.partition;
  fabric.inverse_masses.resize(partition.point_at.size(), 0.0F);
  fabric.anchors.resize(partition.point_at.size(), 0);
  fabric.limits.resize(partition.point_at.size() / kBlockSize);
  fabric.pinned_slots.resize(part_count(partition));
  for (Index slot = 0; slot < partition.point_at.size(); ++slot) {
    const Index point = partition.point_at[slot];
    LimitBlock& block = fabric.limits[slot / kBlockSize];
    if (point == kNoIndex || pinned[point]) {
      fabric.pinned_slots[first_part(partition, common_node(partition, slot, slot))].push_back(
          slot);
      set_lane(block, slot % kBlockSize, kFree, kInfinity);
      continue;
    }
    const bool tethered = settings.tethers && to_pins.source[point] != kNoIndex;
    if (tethered) fabric.anchors[slot] = to_pins.source[point];
    fabric.inverse_masses[slot] =
        static_cast<float>(1 / (areas[point] * settings.material.density));
    set_lane(block, slot % kBlockSize, limits[point],
             tethered ? tether_length(sheet, to_pins, point, cell_size) : kInfinity);
  }

  const Surface& slots = fabric.rest = in_slot_order(sheet, partition);
  const Materials materials(settings.material, weave, partition);
  const RestState rest{slots.points, fabric.inverse_masses};
  const Covers covers = make_covers(slots);
  const float reach = furthest(to_pins);
  fabric.length = reach > 0 ? reach : diagonal(bounds_of(sheet.points)) / 2;
  const double rate =
      choose_substep_rate(settings, covers, rest, materials, cell_size, fabric.length);
  const double one_round_a_step = kCovers * kStepsPerSecond;
  fabric.substeps_per_second = std::ceil(rate / one_round_a_step) * one_round_a_step;
  for (std::size_t cover = 0; cover < kCovers; ++cover) {
    fabric.batches[cover] = batch_cover(fabric, covers[cover], rest, materials);
  }
  set_drags(weave, fabric);
  if (settings.collides) fabric.probes = make_probes(fabric, to_pins);
  if (settings.self_collision) fabric.ball_radii = ball_radii(slots);
  return fabric;
}

}  // namespace clothbake
