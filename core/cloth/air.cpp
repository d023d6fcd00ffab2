// Each triangle is a flat plate: drag along the flow, lift across it, and friction on its surface.
#include "core/cloth/air.h"

namespace clothbake {
namespace {

constexpr float kAirDensity = 1.2F;  ///< kg/m³.

/// Skin friction, as a fraction of the drag. Without it, a flag that is edge-on to the wind would
/// feel no force.
constexpr float kSurfaceFriction = 0.04F;

}  // namespace

void add_air_forces(const Fabric& fabric, const Particles& all, std::span<const Vec3> velocities,
                    const Air& air, float seconds, std::span<Vec3> accelerations) {
  const float per_mass = kAirDensity / 2 / static_cast<float>(fabric.material.density);
  for (const Triangle& triangle : fabric.rest.triangles) {
    const auto& [a, b, c] = triangle;
    const Vec3 flow = air.velocity - (velocities[a] + velocities[b] + velocities[c]) / 3.0F;
    const Vec3 corner = position_of(all, a);
    const Vec3 normal =
        unit_or(glm::cross(position_of(all, b) - corner, position_of(all, c) - corner), Vec3(0));
    const float speed = glm::length(flow);
    const float across = glm::dot(flow, normal);
    if (speed == 0) continue;
    const Vec3 drag = flow * (air.drag * (std::abs(across) + kSurfaceFriction * speed));
    const Vec3 lift = (normal * speed - flow * (across / speed)) * (air.lift * across);
    const float easing = 1 + 2 * per_mass * (air.drag + air.lift) * speed * seconds *
                                 (std::abs(across) / speed + 0.25F);
    const Vec3 force =
        (drag + lift) * (kAirDensity / 2 * area(fabric.rest.points, triangle) / 3 / easing);
    for (const Index slot : triangle) accelerations[slot] += force * fabric.inverse_masses[slot];
  }
}

}  // namespace clothbake
