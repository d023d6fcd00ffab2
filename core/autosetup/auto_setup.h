// The automatic set-up's choice of settings: how far each loose garment may swing, and its fabric.
// loose_parts.h decides which of its vertices are free.
#pragma once

#include <string>
#include <vector>

#include "core/autosetup/loose_parts.h"
#include "core/base/warnings.h"
#include "core/cloth/material.h"
#include "core/scene/scene.h"

namespace clothbake {

/// Settings that suit one garment's size and shape. Lengths are metres.
struct SuggestedSettings {
  std::string mesh;                    ///< The mesh node's name.
  std::vector<std::string> materials;  ///< The garment's materials; empty for the whole mesh.
  float length = 0.0F;                 ///< The geodesic distance from the pins to the hem.
  float max_distance = 0.0F;           ///< The max distance at the hem; it is 0 at the pins.
  float sphere_radius = 0.0F;          ///< The backstop sphere's radius, the same everywhere.
  float sphere_distance = 0.0F;        ///< The backstop distance at the hem; it is 0 at the pins.
  Material fabric;
  /// Whether the normals face the body, so that the limits must use their opposites.
  bool flips_normals = false;
  /// The edge length to simulate at; 0 unless the mesh is too dense to be worth simulating as it
  /// is.
  float resolution = 0.0F;
  bool has_tethers = true;
  /// Whether it has hair beside its other cloth. Hair has no backstop, which would lock a strand.
  bool has_some_hair = false;
  std::vector<std::string> joined;  ///< Further mesh nodes that are sewn to it.
  std::vector<std::string> trims;   ///< Mesh nodes that ride on it.
  bool meets_body = false;  ///< Whether it needs the body's own triangles, and not just capsules.
  bool self_collision = false;
  std::vector<std::string> outer_layers;  ///< Mesh nodes whose loose cloth lies over it.
};

/// Suggests settings for the garments that `name` selects: a mesh node's name or pattern, or
/// `NODE:MATERIAL[,MATERIAL]`. There is one suggestion for each distinct node name, but none for a
/// coarser LOD of another selected node.
std::vector<SuggestedSettings> suggest_settings(const Scene& scene,
                                                const std::map<Index, LooseParts>& loose,
                                                const std::string& name, double metres_per_unit,
                                                Warnings& warnings);

/// Suggests settings for the part of a mesh node where `region` is 1, all of which is to hang loose
/// from where it is attached.
SuggestedSettings suggest_settings(const Scene& scene, const MeshValues& region,
                                   double metres_per_unit, Warnings& warnings);

}  // namespace clothbake
