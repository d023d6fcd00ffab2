// Defines `Fabric`: a `ClothModel` laid out for the solver, in slots, bands and batches. It is
// built once, does not change as the cloth moves, and is shared by solvers.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/base/block.h"
#include "core/cloth/cloth_model.h"
#include "core/cloth/constraints.h"
#include "core/cloth/partition.h"
#include "core/cloth/struts.h"
#include "core/collision/collision_sample.h"
#include "core/collision/contact_scene.h"

namespace clothbake {

/// The lowest rate at which a solver should be given new skinned positions. It is a multiple of the
/// usual frame rates, which therefore all get the same simulation.
constexpr double kStepsPerSecond = 120.0;

/// Returns the number of equal steps to take through `seconds`; 0 only if there is no time to pass.
inline std::size_t steps_in(double seconds) {
  if (seconds <= 1e-9) return 0;
  return static_cast<std::size_t>(std::max(std::ceil(seconds * kStepsPerSecond - 1e-3), 1.0));
}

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
  /// For each slot, about half the width of its cell in metres; empty without self-collision.
  std::vector<float> cell_radii;
  std::vector<Strut> struts;  ///< Between slots.

  std::shared_ptr<const ClothModel> model;
  /// The mesh for contact between triangles, in the order of the points; null if it has no contact.
  std::shared_ptr<const ContactMesh> contact_mesh;
  RestRelations relations;
  ContactMaterial contact_material;  ///< For contact with itself and with other cloths.
  bool meets_others = false;         ///< Whether it collides with all other cloths.
};

/// Returns about half the width of each point's cell in metres; 0 for one that no triangle uses.
std::vector<float> cell_radii_of(const Surface& rest);

/// Returns the fabric as a body of a `ContactScene`. It must have a contact mesh.
ContactBody contact_body_of(const Fabric& fabric);

/// Gives the fabric another rest shape, with a point for each of the model's. That changes its
/// masses, constraints and tethers, but not its layout, its substeps or its contact.
void reshape(std::vector<Vec3> points, Fabric& fabric);

/// Packs `limits` into blocks for the kernels, with no tethers. Lanes past the end are unlimited.
std::vector<LimitBlock> to_limit_blocks(std::span<const Limits> limits);

/// Builds the fabric for a simulated mesh. `sheet` is its rest shape in metres, and must have at
/// least one triangle. `limits` has an entry for each point. So has `vertex_material`, or else it
/// is empty and the material is uniform.
Fabric make_fabric(const Surface& sheet, std::span<const Limits> limits,
                   const FabricSettings& settings,
                   std::span<const VertexMaterial> vertex_material = {});

}  // namespace clothbake
