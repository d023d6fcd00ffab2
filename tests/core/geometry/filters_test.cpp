#include "core/geometry/filters.h"

#include <numbers>

#include "core/geometry/contacts.h"
#include "core/geometry/nearest.h"
#include "tests/support/support.h"

namespace clothbake::test {

TEST_CASE("growing takes the largest value within the radius, and shrinking the smallest") {
  Random random(GENERATE(1U, 2U, 3U));
  const float radius = GENERATE(0.12F, -0.12F);
  const Surface surface = surface_of(banner(20));
  std::vector<float> values(surface.points.size());
  std::ranges::generate(values, [&] { return random.below(15) == 0 ? random.between(-1, 1) : 0; });
  std::vector<float> expected = values;
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t j = 0; j < values.size(); ++j) {
      if (glm::distance(surface.points[i], surface.points[j]) > 0.12F) continue;
      expected[i] =
          radius > 0 ? std::max(expected[i], values[j]) : std::min(expected[i], values[j]);
    }
  }
  CHECK(grown(surface, values, radius) == expected);
}

TEST_CASE("a smoothed step is the same at any mesh density, and untouched beyond the radius") {
  const Index cells = GENERATE(40U, 80U, 160U);
  const Surface surface = surface_of(banner(cells));
  std::vector<float> step(surface.points.size());
  std::ranges::transform(surface.points, step.begin(),
                         [](Vec3 p) { return p.x == 0.5F ? 0.5F : std::round(p.x); });
  const std::vector<float> smooth = smoothed(surface, step, 0.2F);
  const auto at = [&](double x) {
    return smooth[(cells + 1) * cells / 2 + static_cast<Index>(std::lround(x * cells))];
  };
  // The share of a cone's volume that lies beyond half its radius.
  const double beyond = (std::acos(0.5) - std::sqrt(0.75) + std::acosh(2.0) / 8) / std::numbers::pi;
  CHECK(at(0.4) == Approx(beyond).margin(0.005));
  CHECK(at(0.5) == Approx(0.5).margin(0.001));
  CHECK(at(0.25) == 0);
  CHECK(at(0.75) == 1);
}

TEST_CASE("pieces are linked where they cross, and not across a gap") {
  const auto links_to = [](const Mesh& other) {
    Mesh mesh = banner(4);
    append(mesh, other, "Other");
    return contact_links(surface_of(mesh)).size();
  };
  CHECK(links_to(grid(3, 3, {0, 1, 0.01F}, {1, 0, 0}, {0, -1, 0})) == 0);
  CHECK(links_to(grid(3, 3, {0.1F, 0.6F, -0.2F}, {0.7F, 0, 0}, {0, 0, 1})) > 0);
  CHECK(links_to(grid(3, 3, {0.1F, 0.6F, 0}, {0.7F, 0, 0}, {0, 0, 1})) > 0);
}

TEST_CASE("the nearest point on a square is the clamped point") {
  Random random(1);
  const Mesh mesh = banner(9);
  std::vector<Vec3> queries(300);
  std::ranges::generate(queries, [&] { return random.vector(1) + 0.5F; });
  std::vector<Vec3> found;
  for (const SurfacePoint& place : nearest_points(mesh.shape.positions, mesh.triangles, queries)) {
    const auto corner = [&](std::size_t i) { return mesh.shape.positions[place.corners[i]]; };
    found.push_back(glm::mat3(corner(0), corner(1), corner(2)) * place.weights);
  }
  for (Vec3& query : queries) query = glm::clamp(query, Vec3(0), Vec3(1, 1, 0));
  CHECK(largest_gap(found, queries) < 1e-3);
}

}  // namespace clothbake::test
