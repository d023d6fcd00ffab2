#include "core/collision/contact_search.h"

#include <set>

#include "core/frames/snapshot.h"
#include "core/geometry/ray.h"
#include "tests/support/support.h"

namespace clothbake::test {
namespace {

/// Two rough squares that lie through each other, as a cloth and its collider.
class RoughSquares {
 public:
  explicit RoughSquares(Random& random) {
    for (ContactMesh& mesh : meshes_) {
      Surface square = surface_of(banner(9));
      for (Vec3& point : square.points) point += random.vector(0.03F);
      mesh = make_contact_mesh(square);
    }
    inverse_masses_.resize(meshes_[0].rest.points.size(), 1.0F);
  }

  /// Returns the scene in which the cloth's points move by `motions`, if there are any.
  [[nodiscard]] ContactScene scene(std::span<const Vec3> motions) const {
    const std::vector<Vec3>& start = meshes_[0].rest.points;
    ContactScene result;
    add_body({.mesh = meshes_.data(), .relations = &relations_, .inverse_masses = inverse_masses_},
             start, motions.empty() ? start : added(start, motions), result);
    add_body({.mesh = &meshes_[1], .relations = &relations_, .wearer = 0}, meshes_[1].rest.points,
             {}, result);
    refit_boxes(result);
    return result;
  }

  [[nodiscard]] const ContactMesh& mesh(std::size_t index) const { return meshes_[index]; }

 private:
  std::array<ContactMesh, 2> meshes_;
  std::vector<float> inverse_masses_;
  RestRelations relations_;
};

/// Returns the triangles that the segment passes through, by trying each.
std::vector<Triangle> pierced_by(const Vec3& from, const Vec3& to, const Surface& surface) {
  std::vector<Triangle> pierced = surface.triangles;
  std::erase_if(pierced, [&](const Triangle& each) {
    return first_hit({from, glm::normalize(to - from)}, surface.points, {&each, 1}) >
           glm::distance(from, to);
  });
  return pierced;
}

TEST_CASE("The search finds the crossings that trying every edge and face finds") {
  Random random(GENERATE(1U, 2U, 3U));
  const RoughSquares squares(random);
  std::size_t expected = 0;
  for (const std::size_t own : {0U, 1U}) {
    const std::vector<Vec3>& points = squares.mesh(own).rest.points;
    for (const Edge& edge : squares.mesh(own).edges) {
      expected += pierced_by(points[edge.a], points[edge.b], squares.mesh(1 - own).rest).size();
    }
  }
  CHECK(expected > 100);
  CHECK(find_crossings(squares.scene({})).size() == expected);
}

TEST_CASE("The search lists every face that a vertex passes through, however fast") {
  Random random(GENERATE(1U, 2U, 3U));
  const RoughSquares squares(random);
  const std::vector<Vec3>& start = squares.mesh(0).rest.points;
  std::vector<Vec3> motions(start.size());
  std::ranges::generate(motions, [&] { return random.vector(0.3F); });
  std::set<std::array<Index, 4>> listed;
  for (const FeaturePair& pair : find_feature_pairs(squares.scene(motions))) {
    if (pair.kind == PairKind::kVertexFace) listed.insert(pair.points);
  }
  const auto first = static_cast<Index>(start.size());
  std::size_t passed = 0;
  for (Index point = 0; point < first; ++point) {
    for (const auto& [a, b, c] :
         pierced_by(start[point], start[point] + motions[point], squares.mesh(1).rest)) {
      CHECK(listed.contains({point, first + a, first + b, first + c}));
      ++passed;
    }
  }
  CHECK(passed > 10);
}

}  // namespace
}  // namespace clothbake::test
