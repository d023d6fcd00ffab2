#include "core/geometry/adjacency.h"
#include "core/geometry/ray.h"
#include "core/geometry/surface_distance.h"
#include "core/geometry/weld.h"
#include "tests/support/support.h"

namespace clothbake::test {

TEST_CASE("welding joins copies within rounding, and nothing else") {
  Random random(GENERATE(1U, 2U, 3U));
  std::vector<Vec3> vertices;
  vertices.reserve(1000);
  for (int i = 0; i < 500; ++i) vertices.push_back(random.vector(1));
  for (std::size_t i = 0; i < 500; ++i) vertices.push_back(vertices[i] + random.vector(2e-7F));
  const Weld seams = weld(vertices);
  CHECK(seams.first_vertex.size() == 500);
  CHECK(std::ranges::equal(std::span(seams.point_of).first(500),
                           std::span(seams.point_of).last(500)));
}

TEST_CASE("welded triangles lose those that collapse or repeat") {
  const std::vector<Triangle> triangles{{0, 1, 2}, {2, 1, 0}, {0, 3, 1}, {3, 1, 2}, {1, 2, 4}};
  CHECK(welded_triangles(triangles, std::vector<Index>{0, 1, 2, 0, 3}) ==
        std::vector<Triangle>{{0, 1, 2}, {1, 2, 3}});
}

TEST_CASE("a grid has the edges that Euler's formula says") {
  const std::vector<Edge> edges = find_edges(surface_of(banner(5)));
  CHECK(edges.size() == 36 + 50 - 1);
  CHECK(std::ranges::count(edges, kNoIndex, &Edge::right) == 20);
}

TEST_CASE("distance along a flat surface is the straight line") {
  const Surface surface = surface_of(banner(30));
  std::vector<bool> sources(surface.points.size(), false);
  sources[15] = true;
  const SurfaceDistances from_point = surface_distances(surface, sources);
  std::fill_n(sources.begin(), 31, true);
  const SurfaceDistances from_edge = surface_distances(surface, sources);
  float point_error = 0;
  float edge_error = 0;
  for (std::size_t i = 0; i < surface.points.size(); ++i) {
    point_error = std::max(
        point_error,
        std::abs(from_point.distance[i] - glm::distance(surface.points[i], surface.points[15])));
    edge_error = std::max(edge_error, std::abs(from_edge.distance[i] - (1 - surface.points[i].y)));
  }
  CHECK(point_error < 1.5F / 30);
  CHECK(edge_error < 1e-5);
}

TEST_CASE("a ray stops at the nearest triangle ahead") {
  Mesh mesh = banner(2);
  append(mesh, grid(1, 1, {0, 1, -1}, {1, 0, 0}, {0, -1, 0}), "Behind");
  const auto hit = [&](const Ray& ray) {
    return first_hit(ray, mesh.shape.positions, mesh.triangles);
  };
  CHECK(hit({{0.3F, 0.4F, 2}, {0, 0, -1}}) == Approx(2));
  CHECK(hit({{0.3F, 0.4F, -0.25F}, {0, 0, -1}}) == Approx(0.75));
  CHECK(hit({{1.3F, 0.4F, 2}, {0, 0, -1}}) == kInfinity);
}

}  // namespace clothbake::test
