// What a cloth is made of, and the physical quantities that its settings stand for.
#pragma once

#include <string_view>

#include "core/base/vectors.h"

namespace clothbake {

constexpr double kGravity = 9.81;  ///< m/s².

struct Material {
  double stretching_stiffness = 1.0;  ///< Above 0, up to 1: as stiff as the solver can make it.
  double bending_stiffness = 0.2;     ///< 0 (none) to 1 (leather).
  double damping = 0.1;               ///< The share of its velocity lost in 0.1 s.
  double density = 0.15;              ///< kg/m².
  double follow = 0.0;                ///< 0 to 1: how hard it is pulled towards the skin.
};

struct Preset {
  std::string_view name;
  Material material;
};

constexpr std::array<Preset, 4> kPresets{{{"silk", {1.0, 0.1, 0.06, 0.06}},
                                          {"cotton", {}},
                                          {"denim", {1.0, 0.5, 0.15, 0.45}},
                                          {"leather", {1.0, 1.0, 0.25, 0.9}}}};

/// The settings that can vary over a cloth: the two stiffnesses, `damping` and `follow`.
using Weave = Vec4;

inline Material woven(Material material, const Weave& weave) {
  return {weave[0], weave[1], weave[2], material.density, weave[3]};
}

/// N/m: the tension that would double the cloth's length.
double stretch_modulus(const Material& material);

/// N/m: the same for pushing, in a mesh with cells `cell_size` metres wide.
double compression_modulus(const Material& material, double cell_size);

/// N·m: the bending moment for each metre of width and each unit of curvature.
double bending_rigidity(const Material& material);

/// The `bending_stiffness` at which cloth of `density` has this bending length: the cube root of
/// rigidity over weight, which is about the size of its folds.
double bending_stiffness_for(double bending_length, double density);

/// The share of its velocity that the cloth keeps after `seconds`.
double velocity_kept(const Material& material, double seconds);

/// Radians a second: how fast the pull towards the skin alone would make the cloth swing.
double follow_frequency(const Material& material);

/// 1/s: the acceleration from air friction for each m/s of the character's speed.
double air_friction(const Material& material);

}  // namespace clothbake
