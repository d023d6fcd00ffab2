#include "core/cloth/fabric.h"

#include <map>
#include <set>

#include "core/cloth/batches.h"
#include "core/geometry/adjacency.h"
#include "tests/support/support.h"

namespace clothbake::test {
namespace {

/// A grid with its diagonals flipped at random, and a few fins that make it non-manifold.
Surface irregular(Random& random) {
  Surface surface = surface_of(banner(12));
  for (std::size_t i = 0; i < surface.triangles.size(); i += 2) {
    if (random.below(2) == 0) continue;
    surface.triangles[i][2] = surface.triangles[i + 1][2];
    surface.triangles[i + 1][1] = surface.triangles[i][0];
  }
  for (int fin = 0; fin < 4; ++fin) {
    const Triangle base = surface.triangles[random.below(288)];
    surface.triangles.push_back({base[0], base[1], static_cast<Index>(surface.points.size())});
    surface.points.push_back(random.vector(1));
  }
  return surface;
}

}  // namespace

TEST_CASE("each cover has every edge, and each hinge is in one cover") {
  Random random(GENERATE(range(0U, 8U)));
  const Surface surface = irregular(random);
  std::set<std::pair<Index, Index>> edges;
  std::multiset<std::pair<Index, Index>> hinges;
  for (const Edge& edge : find_edges(surface)) {
    edges.insert(std::minmax(edge.a, edge.b));
    if (edge.right != kNoIndex) hinges.insert(std::minmax(edge.a, edge.b));
  }
  std::multiset<std::pair<Index, Index>> solved_hinges;
  for (const std::vector<Quad>& cover : make_covers(surface)) {
    std::set<std::pair<Index, Index>> solved_edges;
    for (const Quad& quad : cover) {
      if (!is_lone_triangle(quad)) solved_hinges.insert(std::minmax(quad[0], quad[1]));
      for (const auto [from, to] : kQuadEdges) {
        if (quad[to] != kNoIndex) solved_edges.insert(std::minmax(quad[from], quad[to]));
      }
    }
    CHECK((solved_edges == edges));
  }
  CHECK((solved_hinges == hinges));
}

TEST_CASE("batches hold each quad once, and no corner twice") {
  Random random(GENERATE(range(0U, 8U)));
  const std::vector<Quad> quads = make_covers(irregular(random))[0];
  std::vector<int> uses(quads.size(), 0);
  bool clashes = false;
  for (const std::vector<Index>& batch : make_batches(quads)) {
    std::set<Index> corners;
    for (const Index quad : batch) {
      ++uses[quad];
      for (const Index corner : quads[quad]) {
        clashes = clashes || (corner != kNoIndex && !corners.insert(corner).second);
      }
    }
    clashes = clashes || batch.size() > kBatchSize;
  }
  CHECK_FALSE(clashes);
  CHECK(uses == std::vector(quads.size(), 1));
}

TEST_CASE("the particles' masses add up to density times area") {
  const Surface surface = surface_of(banner(7));
  const Fabric fabric =
      make_fabric(surface, std::vector<Limits>(64), {.material = {.density = 0.4}});
  double mass = 0;
  for (const float inverse : fabric.inverse_masses) mass += inverse > 0 ? 1 / inverse : 0;
  CHECK(mass == Approx(0.4));
}

TEST_CASE("quality halves or doubles the substeps, and substeps_per_second overrules it") {
  const auto rate = [](const FabricSettings& settings) {
    return make_fabric(surface_of(banner(4)), std::vector<Limits>(25), settings)
        .substeps_per_second;
  };
  CHECK(rate({.quality = Quality::kDraft}) == rate({}) / 2);
  CHECK(rate({.quality = Quality::kHigh}) == rate({}) * 2);
  CHECK(rate({.quality = Quality::kHigh, .substeps_per_second = 700}) == 720);
}

}  // namespace clothbake::test
