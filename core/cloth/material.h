// Defines a cloth's material settings and presets, and converts them to the physical quantities
// that the solver uses.
#pragma once

#include <string_view>

#include "core/base/vectors.h"

namespace clothbake {

constexpr double kGravity = 9.81;  ///< m/s².

struct Material {
  double stretching_stiffness = 1.0;  ///< Above 0, up to 1: as stiff as the solver can make it.
  double bending_stiffness = 0.2;     ///< 0 (none) to 1 (leather).
  double damping = 0.1;   ///< The fraction of its velocity that the cloth loses in 0.1 s.
  double density = 0.15;  ///< kg/m².
  double follow = 0.0;    ///< 0 to 1: how hard the cloth is pulled towards the skin.
  /// Scales the compression modulus, for a coarse sheet under a finer mesh that cannot shrink.
  double compression_scale = 1.0;
};

struct Preset {
  std::string_view name;
  Material material;
};

constexpr std::array<Preset, 4> kPresets{{{"silk", {1.0, 0.1, 0.06, 0.06}},
                                          {"cotton", {}},
                                          {"denim", {1.0, 0.5, 0.15, 0.45}},
                                          {"leather", {1.0, 1.0, 0.25, 0.9}}}};

/// Holds the settings that can vary per vertex, in this order: `stretching_stiffness`,
/// `bending_stiffness`, `damping` and `follow`.
using VertexMaterial = Vec4;

/// Returns a material that is `material` but for the settings of `vertex_material`.
inline Material with_vertex_material(Material material, const VertexMaterial& vertex_material) {
  return {vertex_material[0], vertex_material[1], vertex_material[2],
          material.density,   vertex_material[3], material.compression_scale};
}

/// Returns the stretch modulus in N/m: the tension that would double the cloth's length.
double stretch_modulus(const Material& material);

/// Returns the compression modulus in N/m, for a mesh with cells `cell_size` metres wide. It is
/// never above the stretch modulus.
double compression_modulus(const Material& material, double cell_size);

/// Returns the bending rigidity in N·m: the moment per metre of width and per unit of curvature.
double bending_rigidity(const Material& material);

/// Returns the bending length in metres: the cube root of rigidity over weight, which is about the
/// size of the cloth's folds.
double bending_length_of(const Material& material);

/// Returns the `bending_stiffness` that gives cloth of `density` this bending length.
double bending_stiffness_for(double bending_length, double density);

/// Returns the fraction of its velocity that the cloth keeps after `seconds` of damping.
double velocity_kept(const Material& material, double seconds);

/// Returns the natural frequency, in rad/s, of the pull towards the skin.
double follow_frequency(const Material& material);

/// Returns the acceleration from air friction per m/s of the character's speed, in 1/s.
double air_friction(const Material& material);

}  // namespace clothbake
