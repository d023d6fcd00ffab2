// Gives a dense mesh a simulated sheet that is only as fine as the fabric's folds. Substeps grow
// with the density of what is simulated, so this makes the cost linear in the drawn vertices.
#pragma once

#include <optional>

#include "core/cloth/relaxation.h"
#include "core/garment/sim_mesh.h"
#include "core/geometry/nearest.h"
#include "core/settings/bake_settings.h"

namespace clothbake {

struct CoarseSheet {
  SimMesh mesh;
  /// For each point of the dense mesh, the nearest place on the sheet along the cloth. So a point
  /// is never bound to another fold or layer that happens to lie close.
  std::vector<SurfacePoint> places;
};

/// Returns the edge length in metres for a sheet under `dense`, or 0 if one would save little or
/// the settings ask for none.
float coarse_edge_for(const SimMesh& dense, const ClothSettings& cloth);

/// Returns a sheet with edges of about `edge`, but shorter ones along modelled folds. Returns
/// nothing if those folds leave it nearly as dense as `dense`.
std::optional<CoarseSheet> make_coarse_sheet(const SimMesh& dense, float edge,
                                             const Material& material);

/// Returns the places on the sheet of `points`, such as a lining's, whose nearest places on the
/// dense mesh are `on_dense`.
std::vector<SurfacePoint> places_over(const CoarseSheet& sheet,
                                      std::span<const SurfacePoint> on_dense,
                                      std::span<const Vec3> points);

/// Returns the settings to simulate a sheet with, whose edges `coarse_edge_for` has chosen.
FabricSettings fabric_of_sheet(const SimMesh& sheet, float edge, FabricSettings settings);

/// Returns the sweeps for a mesh that is drawn as `dense`, and rides on a sheet with edges of
/// `edge`.
RelaxationSettings relaxation_over(float edge, const SimMesh& dense, const ClothSettings& cloth);

}  // namespace clothbake
