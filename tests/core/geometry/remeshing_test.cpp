#include <numeric>

#include "core/geometry/adjacency.h"
#include "core/geometry/coarsen.h"
#include "core/geometry/enclose.h"
#include "core/geometry/layers.h"
#include "core/geometry/subdivide.h"
#include "core/geometry/winding.h"
#include "tests/support/support.h"

namespace clothbake::test {
namespace {

/// A flat square of one metre, with its inner points moved about.
Surface jittered_banner(Index cells, Random& random) {
  Surface surface = surface_of(banner(cells));
  for (Vec3& point : surface.points) {
    const bool is_inner =
        std::min(point.x, point.y) > 1e-4F && std::max(point.x, point.y) < 0.9999F;
    if (is_inner) point += random.vector(0.2F / static_cast<float>(cells)) * Vec3(1, 1, 0);
  }
  return surface;
}

/// A remeshed square must have its area, with no triangle turned over, and no crack.
void check_is_the_square(const Surface& surface) {
  float total = 0.0F;
  float least = kInfinity;
  for (const Triangle& triangle : surface.triangles) {
    total += area_vector(surface.points, triangle).z / 2;
    least = std::min(least, area_vector(surface.points, triangle).z);
  }
  float border = 0.0F;
  for (const Edge& edge : find_edges(surface)) {
    if (edge.right == kNoIndex) {
      border += glm::distance(surface.points[edge.a], surface.points[edge.b]);
    }
  }
  CHECK(least > 0);
  CHECK(total == Approx(1).margin(1e-4));
  CHECK(border == Approx(4).margin(1e-4));
}

}  // namespace

TEST_CASE("subdividing keeps a surface whole, with no edge too long") {
  Random random(GENERATE(1U, 2U, 3U));
  const Surface coarse = jittered_banner(4, random);
  std::vector<Index> points(coarse.points.size());
  std::iota(points.begin(), points.end(), 0);
  const float longest = random.between(0.05F, 0.2F);
  const Subdivision result = subdivide(coarse.points, points, coarse.triangles,
                                       std::vector(coarse.triangles.size(), true), longest);
  Surface fine{{}, result.triangles};
  for (const SurfacePoint& place : result.vertices) {
    fine.points.push_back(value_at(place, coarse.points));
  }
  check_is_the_square(fine);
  CHECK(std::ranges::max(longest_edges(fine)) <= longest * 1.0001F);
}

TEST_CASE("coarsening keeps a surface whole, with even cells and its line of pins") {
  Random random(GENERATE(1U, 2U, 3U));
  Surface surface = jittered_banner(40, random);
  std::vector<bool> is_held;
  for (const Vec3& point : surface.points) is_held.push_back(point.y > 0.74F);
  surface.triangles = coarsen(surface, is_held, 0.1F);
  check_is_the_square(surface);
  CHECK(surface.triangles.size() == Approx(2 / (0.1 * 0.1)).epsilon(0.5));
  float held = 0.0F;
  for (const Triangle& each : surface.triangles) {
    if (is_held[each[0]] && is_held[each[1]] && is_held[each[2]]) {
      held += area(surface.points, each);
    }
  }
  CHECK(held == Approx(0.25).margin(0.01));
}

TEST_CASE("a capsule's distance is that of its nearest ball") {
  Random random(7);
  for (int trial = 0; trial < 200; ++trial) {
    const Capsule capsule{random.vector(0.5F), random.vector(0.5F), random.between(0.01F, 0.6F),
                          random.between(0.01F, 0.6F)};
    const Vec3 point = random.vector(1);
    float least = kInfinity;
    for (int i = 0; i <= 1000; ++i) {
      const float share = static_cast<float>(i) / 1000;
      least = std::min(least, glm::distance(point, glm::mix(capsule.from, capsule.to, share)) -
                                  glm::mix(capsule.from_radius, capsule.to_radius, share));
    }
    CHECK(CapsuleField(capsule).gap(point).distance == Approx(least).margin(2e-4));
  }
}

TEST_CASE("a capsule is fitted to the skin of a tapered limb") {
  Random random(GENERATE(1U, 2U, 3U));
  const Vec3 axis = glm::normalize(random.vector(1));
  std::vector<Vec3> skin;
  while (skin.size() < 4000) {
    const float share = random.between(0, 1);
    skin.push_back(axis * (0.4F * share) + glm::normalize(glm::cross(axis, random.vector(1))) *
                                               glm::mix(0.09F, 0.05F, share));
  }
  const std::vector<Capsule> capsules = enclose_in_capsules(skin);
  REQUIRE(capsules.size() == 1);
  float worst = 0.0F;
  for (const Vec3& point : skin) {
    worst = std::max(worst, std::abs(CapsuleField(capsules[0]).gap(point).distance));
  }
  CHECK(worst < 0.008F);
}

TEST_CASE("pleats are no thick garment") {
  Surface pleats = surface_of(grid(60, 4, {0, 1, 0}, {60, 0, 0}, {0, -1, 0}));
  for (Vec3& point : pleats.points) {
    const auto column = static_cast<int>(std::lround(point.x));
    const int pleat = column / 2;
    point = {0.03F * static_cast<float>(pleat) + (column % 2 == 1 ? 0.06F : 0.0F), point.y,
             0.3F + 0.005F * static_cast<float>(column % 2)};
  }
  CHECK(outer_layer(pleats, Vec3(0)) == pleats.triangles);
}

TEST_CASE("the few triangles that are wound the other way are turned over") {
  const Surface plain = surface_of(banner(6));
  Surface mixed = plain;
  for (std::size_t i = 0; i < mixed.triangles.size(); i += 3) turn_over({&mixed.triangles[i], 1});
  CHECK(wound_alike(mixed) == plain.triangles);
}

}  // namespace clothbake::test
