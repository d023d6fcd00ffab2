// Everything about a cloth that does not change while it moves. Built once, shared by solvers.
#pragma once

#include <array>
#include <vector>

#include "core/base/block.h"
#include "core/cloth/limits.h"
#include "core/cloth/material.h"
#include "core/cloth/partition.h"
#include "core/cloth/springs.h"
#include "core/geometry/surface.h"

namespace clothbake {

/// How often, at least, a solver should be told where the skin is. It is a multiple of the usual
/// frame rates, which therefore all get the same cloth.
constexpr double kStepsPerSecond = 120.0;

/// The number of equal steps to take through `seconds`; 0 only if there is no time to pass.
inline std::size_t steps_in(double seconds) {
  if (seconds <= 1e-9) return 0;
  return static_cast<std::size_t>(std::max(std::ceil(seconds * kStepsPerSecond - 1e-3), 1.0));
}

enum class Quality { kDraft, kNormal, kHigh };

struct FabricSettings {
  Material material;
  bool tethers = true;  ///< Keep each particle within its rest distance of the nearest pin.
  Quality quality = Quality::kNormal;
  double substeps_per_second = 0.0;  ///< 0: chosen from `quality`, the mesh and the material.
  bool collides = false;  ///< Whether it will meet obstacles, which needs short substeps.
  bool self_collision = false;
};

/// A place on the cloth that obstacles are tested against: a particle or, in a cell that a limb
/// could slip through, a blend of its corners.
struct Probe {
  Triangle slots{};
  Vec3 weights{1, 0, 0};
  Index pin = kNoIndex;       ///< The slot of the nearest pin, if there is one.
  float pin_distance = 0.0F;  ///< Metres.
};

/// What acts on one slot beyond what acts on all.
struct Drag {
  float damping = 0.0F;  ///< 1/s.
  float follow = 0.0F;   ///< rad/s.
};

/// For each corner and lane, where the particle starts in an array of floats: 4 × its slot.
using Corners = std::array<std::array<Index, kBlockSize>, 4>;

/// Two blocks of quads with no corner in common, which fill up together from the first lane on.
/// The corners of an empty lane are all the same.
struct Batch {
  std::array<Corners, 2> corners;
  std::array<Springs<FloatBlock>, 2> springs;
};

/// The `Limits` of a block of slots, in metres. All are finite, and the semi-axes are above 0.
struct LimitBlock {
  FloatBlock along;
  FloatBlock across;
  FloatBlock sphere_radius;
  FloatBlock sphere_distance;
  FloatBlock share;
  FloatBlock tether_length;
};

struct Fabric {
  Material material;
  double substeps_per_second = 0.0;
  bool is_stiff = false;  ///< Whether it stretches too little for the law of stretching to matter.
  /// How much of a substep's correction goes into the velocity. What is above 1 is a guess that the
  /// next substep will need the same again, which makes the cloth that much stiffer for the work.
  float warm_start = 1.0F;
  double length = 0.0;  ///< Metres from its pins to its far end; half its size if it has none.
  Partition partition;
  std::vector<float> inverse_masses;  ///< For each slot, in 1/kg; 0 if it is pinned or spare.
  std::vector<Index> anchors;         ///< For each slot, the point that its tether is tied to.
  std::vector<LimitBlock> limits;     ///< For each block of slots.
  std::vector<std::vector<Index>> pinned_slots;  ///< For each band; its spare slots too.
  /// For each cover and each band: the quads whose first slot is in it.
  std::array<std::vector<std::vector<Batch>>, kCovers> batches;
  Surface rest;             ///< With a point for each slot. No triangle uses the spare ones.
  std::vector<Drag> drags;  ///< For each slot; empty if all are 0.
  std::vector<std::vector<Probe>> probes;  ///< For each block of slots; empty unless it collides.
  std::vector<float> ball_radii;           ///< For each slot, for self-collision; empty without it.
};

/// `limits` in the form that the kernels take; lanes past their end are free.
std::vector<LimitBlock> to_limit_blocks(std::span<const Limits> limits);

/// `sheet` is the rest shape in metres, and has a triangle at least. `limits` has one entry for
/// each of its points, and so has `weave` unless the material is the same all over.
Fabric make_fabric(const Surface& sheet, std::span<const Limits> limits,
                   const FabricSettings& settings, std::span<const Weave> weave = {});

}  // namespace clothbake
