// Defines `Fabric`, the solver's precomputed model of one cloth: masses, constraints, limits and
// collision samples. It is built once, does not change as the cloth moves, and is shared by
// solvers.
#pragma once

#include <array>
#include <vector>

#include "core/base/block.h"
#include "core/cloth/constraints.h"
#include "core/cloth/limits.h"
#include "core/cloth/material.h"
#include "core/cloth/partition.h"
#include "core/collision/collision_sample.h"
#include "core/geometry/surface.h"

namespace clothbake {

/// The lowest rate at which a solver should be given new skinned positions. It is a multiple of the
/// usual frame rates, which therefore all get the same simulation.
constexpr double kStepsPerSecond = 120.0;

/// Returns the number of equal steps to take through `seconds`; 0 only if there is no time to pass.
inline std::size_t steps_in(double seconds) {
  if (seconds <= 1e-9) return 0;
  return static_cast<std::size_t>(std::max(std::ceil(seconds * kStepsPerSecond - 1e-3), 1.0));
}

/// Scales the automatic substep rate: `kDraft` halves it and `kHigh` doubles it.
enum class Quality { kDraft, kNormal, kHigh };

struct FabricSettings {
  Material material;
  /// Whether to keep each particle within its rest distance of the nearest pin.
  bool tethers = true;
  Quality quality = Quality::kNormal;
  /// The substep rate; 0 chooses it from `quality`, the mesh and the material.
  double substeps_per_second = 0.0;
  bool collides = false;  ///< Whether the cloth has colliders, which need short substeps.
  bool self_collision = false;
};

/// Holds the damping and the pull towards the skin that act on one slot alone.
struct Drag {
  float damping = 0.0F;  ///< Damping on top of the material's, in 1/s.
  float follow = 0.0F;   ///< The natural frequency of the pull towards the skin, in rad/s.
};

/// Holds, for each quad corner and lane, the particle's offset in an array of floats: 4 × its slot.
using Corners = std::array<std::array<Index, kBlockSize>, 4>;

/// Holds two blocks of quads that share no particle. The blocks fill up together from the first
/// lane on, and all corners of an empty lane refer to the same slot.
struct Batch {
  std::array<Corners, 2> corners;
  std::array<QuadConstraints<FloatBlock>, 2> constraints;
};

/// Holds the `Limits` and tether lengths of a block of slots, in metres. All are finite, and the
/// semi-axes are above 0.
struct LimitBlock {
  FloatBlock along;
  FloatBlock across;
  FloatBlock sphere_radius;
  FloatBlock sphere_distance;
  FloatBlock share;
  FloatBlock tether_length;
};

/// Holds the constant data of one cloth in the solver's layout. `Partition` explains slots, blocks
/// and bands, and quads.h explains covers.
struct Fabric {
  Material material;
  double substeps_per_second = 0.0;
  bool is_stiff = false;  ///< Whether it stretches so little that `sweep_stiff` can solve it.
  /// The factor by which a substep's correction goes into the velocity. The part above 1 predicts
  /// that the next substep needs the same correction, which stiffens the cloth at no extra cost.
  float warm_start = 1.0F;
  /// Metres from the pins to the cloth's far end; half its diagonal if it has no pins.
  double length = 0.0;
  Partition partition;
  std::vector<float> inverse_masses;  ///< For each slot, in 1/kg; 0 if it is pinned or spare.
  /// For each slot, the point (not the slot) that its tether is tied to.
  std::vector<Index> anchors;
  std::vector<LimitBlock> limits;                ///< For each block of slots.
  std::vector<std::vector<Index>> pinned_slots;  ///< Each band's pinned and spare slots.
  /// For each cover and each band, the batches of the quads whose lowest slot is in that band.
  std::array<std::vector<std::vector<Batch>>, kCovers> batches;
  /// The rest shape in metres, with a point for each slot. No triangle uses the spare slots.
  Surface rest;
  std::vector<Drag> drags;  ///< For each slot; empty if all are 0.
  /// The collision samples of each block of slots; empty unless the cloth collides.
  std::vector<std::vector<CollisionSample>> collision_samples;
  /// Each slot's self-collision radius in metres; empty without self-collision.
  std::vector<float> ball_radii;
};

/// Packs `limits` into blocks for the kernels, with no tethers. Lanes past the end are unlimited.
std::vector<LimitBlock> to_limit_blocks(std::span<const Limits> limits);

/// Builds the fabric for a simulated mesh. `sheet` is its rest shape in metres, and must have at
/// least one triangle. `limits` has an entry for each point. So has `vertex_material`, or else it
/// is empty and the material is uniform.
Fabric make_fabric(const Surface& sheet, std::span<const Limits> limits,
                   const FabricSettings& settings,
                   std::span<const VertexMaterial> vertex_material = {});

}  // namespace clothbake
