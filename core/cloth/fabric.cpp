#include "core/cloth/fabric.h"

#include <algorithm>

#include "core/base/portable_math.h"
#include "core/base/processor.h"
#include "core/base/statistics.h"
#include "core/cloth/batch_layout.h"
#include "core/cloth/collision_samples.h"
#include "core/geometry/winding.h"

namespace clothbake {
namespace {

using Covers = std::array<std::vector<Quad>, kCovers>;

/// The range of limit lengths, in metres. The kernels square these lengths and divide by them.
constexpr float kLongest = 1e6F;
constexpr float kShortest = 1e-9F;

/// Substeps in the time that a ripple in hanging cloth takes to cross a cell.
constexpr double kSubstepsPerCell = 15.4;

/// The warm start for a fine, stiff mesh. A larger value makes narrow triangles flutter. Coarse
/// cloth needs none, and would quiver at rest with it.
constexpr float kWarmStart = 1.2F;

constexpr double kLeastStiffModulus = 2000.0;  ///< N/m for each kg/m².

/// Substeps a second, at normal quality.
constexpr double kLowestRate = 1440.0;
constexpr double kHighestRate = 36'000.0;

constexpr float kCellRadius = 0.42F;   ///< As a share of the longest edge at a point.
constexpr float kThickestFold = 0.8F;  ///< The most gap between folds, in median cell radii.

/// Gives the material of each quad, by averaging the vertex materials at its corners.
class Materials {
 public:
  Materials(const Material& plain, std::span<const VertexMaterial> vertex_material,
            const Partition& partition)
      : plain_(plain), vertex_material_(vertex_material), partition_(partition) {}

  Material operator()(const Quad& quad) const {
    if (vertex_material_.empty()) return plain_;
    const auto corners = std::span(quad).first(is_lone_triangle(quad) ? 3 : 4);
    VertexMaterial sum(0);
    for (const Index slot : corners) sum += vertex_material_[partition_.point_at[slot]];
    return with_vertex_material(plain_, sum / static_cast<float>(corners.size()));
  }

 private:
  Material plain_;
  std::span<const VertexMaterial> vertex_material_;
  const Partition& partition_;
};

/// Puts the smallest damping of any point in the fabric's material, where it acts on all slots, and
/// each slot's remaining damping and its `follow` in `fabric.drags`.
void set_drags(std::span<const VertexMaterial> vertex_material, Fabric& fabric) {
  const auto material_at = [&](Index point) {
    return vertex_material.empty() ? fabric.material
                                   : with_vertex_material(fabric.material, vertex_material[point]);
  };
  for (Index point = 0; point < vertex_material.size(); ++point) {
    const double own = material_at(point).damping;
    fabric.material.damping = point == 0 ? own : std::min(fabric.material.damping, own);
  }
  if (vertex_material.empty() && fabric.material.follow == 0) return;
  constexpr double kStep = 1 / kStepsPerSecond;
  const double common = std::max(velocity_kept(fabric.material, kStep), 1e-3);
  for (const Index point : fabric.partition.point_at) {
    const Material own = material_at(point == kNoIndex ? 0 : point);
    const double extra = (common / std::max(velocity_kept(own, kStep), 1e-3) - 1) / kStep;
    fabric.drags.push_back({static_cast<float>(extra), static_cast<float>(follow_frequency(own))});
  }
}

double rate_for_bending(const Covers& covers, const RestState& rest, const Materials& materials) {
  std::vector<float> rates;
  for (const std::vector<Quad>& cover : covers) {
    for (const Quad& quad : cover) {
      const double rate = substep_rate_for(make_hinge(quad, rest, materials(quad)));
      if (rate > 0) rates.push_back(static_cast<float>(rate));
    }
  }
  // The stiffest hinges may fall a little short.
  return 0.87 * quantile(std::move(rates), 0.75);
}

bool is_stiff(const Material& material, std::span<const VertexMaterial> vertex_material) {
  const auto holds = [&](const Material& own) {
    return stretch_modulus(own) >= kLeastStiffModulus * own.density;
  };
  if (vertex_material.empty()) return holds(material);
  return std::ranges::all_of(vertex_material, [&](const VertexMaterial& each) {
    return holds(with_vertex_material(material, each));
  });
}

/// One sweep leaves a strain of about g × length × (substep / cell size)² in hanging cloth, and
/// a hinge is only as stiff as its substep allows. The rate meets both needs.
void choose_substeps(const FabricSettings& settings,
                     std::span<const VertexMaterial> vertex_material, double for_bending,
                     double cell_size, Fabric& fabric) {
  const double lowest =
      settings.collides || settings.self_collision ? 2 * kLowestRate : kLowestRate;
  const double cells_per_second = std::sqrt(kGravity * fabric.length) / cell_size;
  // The power is measured: the finer the cloth, the more sharply its hem whips.
  double for_stretch =
      kSubstepsPerCell * cells_per_second * portable::pow(cells_per_second / 300, 0.15);
  // The mesh that rides on a sheet is stretched a little more than the sheet is.
  if (settings.is_coarse_sheet) for_stretch *= 1.1;
  fabric.is_stiff = is_stiff(settings.material, vertex_material);
  if (fabric.is_stiff && for_stretch > std::max(2 * kLowestRate, for_bending)) {
    fabric.warm_start = kWarmStart;
    for_stretch /= std::sqrt(kWarmStart);
  }
  double rate = std::clamp(std::max(for_stretch, for_bending), lowest, kHighestRate);
  if (settings.quality == Quality::kDraft) rate /= 2;
  if (settings.quality == Quality::kHigh) rate *= 2;
  if (settings.substeps_per_second > 0) rate = settings.substeps_per_second;
  const double one_round_a_step = kCovers * kStepsPerSecond;
  fabric.substeps_per_second = std::ceil(rate / one_round_a_step) * one_round_a_step;
}

void set_lane(LimitBlock& block, std::size_t lane, const Limits& limits, float tether) {
  block.along[lane] = std::clamp(limits.along, kShortest, kLongest);
  block.across[lane] = std::clamp(limits.across, kShortest, kLongest);
  block.sphere_radius[lane] = std::min(limits.sphere_radius, kLongest);
  block.sphere_distance[lane] = std::min(limits.sphere_distance, kLongest);
  block.share[lane] = limits.share;
  block.tether_length[lane] = std::min(tether, kLongest);
}

/// Copies what the model says of each point to its slot.
void lay_out_points(Fabric& fabric) {
  const ClothModel& model = *fabric.model;
  const Partition& partition = fabric.partition;
  fabric.rest = in_slot_order(model.rest, partition);
  fabric.inverse_masses.assign(partition.point_at.size(), 0.0F);
  fabric.anchors.assign(partition.point_at.size(), 0);
  fabric.limits.resize(partition.point_at.size() / kBlockSize);
  fabric.pinned_slots.assign(band_count(partition), {});
  for (Index slot = 0; slot < partition.point_at.size(); ++slot) {
    const Index point = partition.point_at[slot];
    LimitBlock& block = fabric.limits[slot / kBlockSize];
    if (point == kNoIndex || is_pinned(model.limits[point])) {
      fabric.pinned_slots[band_of(partition, slot)].push_back(slot);
      set_lane(block, slot % kBlockSize, kFree, kInfinity);
      continue;
    }
    const float tether = model.tether_lengths[point];
    if (std::isfinite(tether)) fabric.anchors[slot] = model.to_pins.source[point];
    fabric.inverse_masses[slot] = model.inverse_masses[point];
    set_lane(block, slot % kBlockSize, model.limits[point], tether);
  }
}

ConstraintsOf constraints_of(const Fabric& fabric, const Materials& materials) {
  return [&](const Quad& quad) {
    return make_constraints(quad, {fabric.rest.points, fabric.inverse_masses}, materials(quad),
                            1 / fabric.substeps_per_second, fabric.warm_start);
  };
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
                   const FabricSettings& settings,
                   std::span<const VertexMaterial> vertex_material) {
  Fabric fabric;
  fabric.model =
      std::make_shared<ClothModel>(make_cloth_model(sheet, limits, settings, vertex_material));
  const ClothModel& model = *fabric.model;
  fabric.material = settings.material;
  fabric.partition = make_partition(model.rest);
  lay_out_points(fabric);

  const Materials materials(settings.material, vertex_material, fabric.partition);
  const RestState rest{fabric.rest.points, fabric.inverse_masses};
  const Covers covers = make_covers(fabric.rest);
  const float reach = furthest(model.to_pins);
  fabric.length = reach > 0 ? reach : diagonal(bounds_of(sheet.points)) / 2;
  choose_substeps(settings, vertex_material, rate_for_bending(covers, rest, materials),
                  model.cell_size, fabric);
  for (std::size_t cover = 0; cover < kCovers; ++cover) {
    fabric.batches[cover] = batch_cover(fabric.partition, covers[cover], fabric.inverse_masses,
                                        constraints_of(fabric, materials));
  }
  set_drags(vertex_material, fabric);
  for (const auto& [a, b] : find_struts(model)) {
    fabric.struts.push_back({fabric.partition.slot_of[a], fabric.partition.slot_of[b]});
  }
  if (settings.collides) fabric.collision_samples = make_collision_samples(fabric, model.to_pins);
  if (settings.self_collision) fabric.cell_radii = cell_radii_of(fabric.rest);
  if (settings.collides || settings.self_collision) {
    fabric.contact_mesh =
        std::make_shared<ContactMesh>(make_contact_mesh({sheet.points, wound_alike(model.rest)}));
  }
  return fabric;
}

void reshape(std::vector<Vec3> points, Fabric& fabric) {
  const auto model = std::make_shared<ClothModel>(*fabric.model);
  set_rest_shape(std::move(points), *model);
  fabric.model = model;
  lay_out_points(fabric);
  const Materials materials(model->settings.material, model->vertex_material, fabric.partition);
  const ConstraintsOf constraints = constraints_of(fabric, materials);
  for (std::vector<std::vector<Batch>>& cover : fabric.batches) {
#pragma omp parallel for if (threads_for(cover.size(), 1) > 1)
    for (std::vector<Batch>& band : cover) {
      for (Batch& batch : band) renew_constraints(fabric.partition, constraints, batch);
    }
  }
}

std::vector<float> cell_radii_of(const Surface& rest) {
  std::vector<float> radii = longest_edges(rest);
  std::vector<float> used = radii;
  std::erase(used, 0.0F);
  const float largest = 2 * quantile(used, 0.5);
  for (float& radius : radii) radius = kCellRadius * std::min(radius, largest);
  return radii;
}

ContactBody contact_body_of(const Fabric& fabric) {
  std::vector<float> radii = fabric.cell_radii;
  std::erase(radii, 0.0F);
  return {.mesh = fabric.contact_mesh.get(),
          .relations = &fabric.relations,
          .material = fabric.contact_material,
          .inverse_masses = fabric.model->inverse_masses,
          .fold_gap = radii.empty() ? 0 : kThickestFold * quantile(std::move(radii), 0.5),
          .meets_others = fabric.meets_others};
}

}  // namespace clothbake
