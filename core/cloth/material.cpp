#include "core/cloth/material.h"

#include <algorithm>
#include <numbers>

#include "core/base/portable_math.h"

namespace clothbake {
namespace {

constexpr double kHalfStiffModulus = 20.0;   ///< N/m at a stretching stiffness of 0.5.
constexpr double kRigidModulus = 1e7;        ///< N/m; past what any substep rate resolves.
constexpr double kLeatherRigidity = 2.5e-3;  ///< N·m at a bending stiffness of 1.
constexpr double kBucklingStrain = 0.01;     ///< How far a cell shortens under its buckling load.
constexpr double kLeastCompression = 300.0;  ///< N/m for each kg/m².
constexpr double kAirResistance = 0.3;       ///< N/m² for each m/s.
constexpr double kFastestFollow = 60.0;      ///< rad/s, at which cloth sags 3 mm under its weight.

}  // namespace

double stretch_modulus(const Material& material) {
  const double stiffness = material.stretching_stiffness;
  return kHalfStiffModulus * stiffness / (1.0 - stiffness + kHalfStiffModulus / kRigidModulus);
}

// Real cloth buckles within a cell under Euler's load. Edges must be able to shorten in place of
// that buckling, or a coarse mesh would lock into a rigid cone.
double compression_modulus(const Material& material, double cell_size) {
  const double buckling_load =
      std::numbers::pi * std::numbers::pi * bending_rigidity(material) / (cell_size * cell_size);
  const double least = kLeastCompression * material.density;
  return std::min(stretch_modulus(material),
                  material.compression_scale * std::max(buckling_load / kBucklingStrain, least));
}

double bending_rigidity(const Material& material) {
  const double stiffness = material.bending_stiffness;
  return kLeatherRigidity * stiffness * stiffness * stiffness;
}

double bending_length_of(const Material& material) {
  return portable::pow(bending_rigidity(material) / (material.density * kGravity), 1.0 / 3);
}

double bending_stiffness_for(double bending_length, double density) {
  return bending_length * portable::pow(density * kGravity / kLeatherRigidity, 1.0 / 3);
}

double velocity_kept(const Material& material, double seconds) {
  return portable::pow(1.0 - material.damping, seconds / 0.1);
}

double follow_frequency(const Material& material) { return kFastestFollow * material.follow; }

double air_friction(const Material& material) { return kAirResistance / material.density; }

}  // namespace clothbake
