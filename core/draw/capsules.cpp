#include "core/draw/capsules.h"

#include <numbers>

namespace clothbake {
namespace {

constexpr Index kAround = 16;
constexpr Index kRings = 10;  ///< Half of them on each end's hemisphere.

void add_capsule(const Capsule& capsule, Mesh& mesh) {
  constexpr float kPi = std::numbers::pi_v<float>;
  const Vec3 axis = unit_or(capsule.to - capsule.from, {0, 1, 0});
  const Vec3 side = any_tangent(axis);
  const auto first = static_cast<Index>(vertex_count(mesh));
  for (Index ring = 0; ring < kRings; ++ring) {
    const bool is_far = ring >= kRings / 2;
    const float polar = kPi * static_cast<float>(ring - (is_far ? 1 : 0)) / (kRings - 2);
    for (Index i = 0; i < kAround; ++i) {
      const float angle = 2 * kPi * static_cast<float>(i) / kAround;
      const Vec3 normal =
          (side * std::cos(angle) + glm::cross(axis, side) * std::sin(angle)) * std::sin(polar) -
          axis * std::cos(polar);
      mesh.shape.normals.push_back(normal);
      mesh.shape.positions.push_back(is_far ? capsule.to + normal * capsule.to_radius
                                            : capsule.from + normal * capsule.from_radius);
      if (ring == 0) continue;
      const Index own = first + ring * kAround + i;
      const Index next = first + ring * kAround + (i + 1) % kAround;
      mesh.triangles.push_back({own - kAround, next - kAround, next});
      mesh.triangles.push_back({own - kAround, next, own});
    }
  }
}

}  // namespace

void draw_capsules(Picture& picture, const Camera& camera, std::span<const Capsule> capsules) {
  if (capsules.empty()) return;
  Mesh mesh;
  for (const Capsule& capsule : capsules) add_capsule(capsule, mesh);
  const auto colour = [](const Triangle&, const Vec3&) { return Vec4(0.05F, 0.6F, 0.9F, 1.0F); };
  draw_solids(picture, camera, std::array{Solid{&mesh.shape, mesh.triangles, colour}},
              {.opacity = 0.45F});
}

}  // namespace clothbake
