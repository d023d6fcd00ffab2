// Defines `ClothModel`: a cloth's rest shape, masses, limits and tethers, as plain data in the
// order of its points. It knows nothing of the solver's slots and bands; fabric.h lays it out in
// those.
#pragma once

#include <vector>

#include "core/cloth/limits.h"
#include "core/cloth/material.h"
#include "core/geometry/surface_distance.h"

namespace clothbake {

/// Scales the automatic substep rate: `kDraft` halves it and `kHigh` doubles it. It also sets how
/// coarse a dense mesh's sheet is; see core/garment/coarse_sheet.h.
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
  bool is_coarse_sheet = false;  ///< Whether a finer mesh rides on it, and may bulge from it.
};

struct ClothModel {
  FabricSettings settings;
  /// The rest shape in metres. Its triangles and their corners are sorted, so that the simulation
  /// does not depend on the order or the winding of a file's faces.
  Surface rest;
  std::vector<Limits> limits;                   ///< For each point.
  std::vector<VertexMaterial> vertex_material;  ///< For each point; empty if it is uniform.

  // These follow from the rest shape.
  std::vector<float> inverse_masses;  ///< For each point, in 1/kg; 0 if it is pinned.
  SurfaceDistances to_pins;
  /// For each point, the metres that it may be from its nearest pin; infinite if it has no tether.
  std::vector<float> tether_lengths;
  float cell_size = 0.0F;  ///< The root of a point's median area, in metres.
};

/// Sorts the triangles and their corners, as in `ClothModel::rest`.
void sort_triangles(std::span<Triangle> triangles);

/// Returns the model of `sheet`, which is its rest shape in metres.
ClothModel make_cloth_model(Surface sheet, std::span<const Limits> limits,
                            const FabricSettings& settings,
                            std::span<const VertexMaterial> vertex_material);

/// Makes `points` the model's rest shape, and updates all that follows from that.
void set_rest_shape(std::vector<Vec3> points, ClothModel& model);

}  // namespace clothbake
