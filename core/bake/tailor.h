// The automatic set-up of a garment, for users who give only its name.
#pragma once

#include <string>
#include <vector>

#include "core/bake/colliders.h"
#include "core/base/warnings.h"
#include "core/cloth/material.h"
#include "core/scene/scene.h"

namespace clothbake {

/// Settings that suit a garment's size and cut. Lengths are metres.
struct Fitting {
  std::string mesh;
  std::vector<std::string> materials;  ///< Empty: the whole mesh.
  float length = 0.0F;                 ///< Along the cloth, from its fastening to its hem.
  float max_distance = 0.0F;           ///< At the hem; it is 0 at the fastening.
  float sphere_radius = 0.0F;          ///< Everywhere.
  float sphere_distance = 0.0F;        ///< At the hem; it is 0 at the fastening.
  Material fabric;
  bool flips_normals = false;
  float resolution = 0.0F;  ///< 0 unless the mesh is too dense to be worth simulating as it is.
};

/// Capsules for the body under the garments.
std::vector<ColliderSettings> fit_body(const Scene& scene, std::span<const Fitting> fittings,
                                       double metres_per_unit);

/// Measures the garments that `name` finds: a mesh node's name or pattern, or
/// `NODE:MATERIAL[,MATERIAL]`. There is one fitting for each distinct node name, but none for a
/// coarser level of another.
std::vector<Fitting> fit_garments(const Scene& scene, const std::string& name,
                                  double metres_per_unit, Warnings& warnings);

}  // namespace clothbake
