#include "core/skin/skinner.h"

#include "core/base/processor.h"
#include "core/skin/bind_shape.h"
#include "tests/support/support.h"

namespace clothbake::test {
namespace {

/// The kernel's plain twin.
Shape plain_skinning(const Mesh& mesh, const Palette& palette, float morph_weight) {
  Shape result;
  for (std::size_t vertex = 0; vertex < vertex_count(mesh); ++vertex) {
    Matrix matrix(0.0);
    for (const auto& [joint, weight] : influences_of(mesh, vertex)) {
      matrix += palette[joint] * double{weight};
    }
    const auto moved = [&](const std::vector<Vec3> Shape::*list, double w) {
      return Vec3(matrix * DVec4((mesh.shape.*list)[vertex] +
                                     (mesh.morph_targets[0].*list)[vertex] * morph_weight,
                                 w));
    };
    result.positions.push_back(moved(&Shape::positions, 1));
    result.normals.push_back(glm::normalize(moved(&Shape::normals, 0)));
    result.tangents.push_back(glm::normalize(moved(&Shape::tangents, 0)));
  }
  return result;
}

Shape random_shape(Random& random, std::size_t count) {
  Shape shape;
  for (std::vector<Vec3>* list : {&shape.positions, &shape.normals, &shape.tangents}) {
    std::generate_n(std::back_inserter(*list), count,
                    [&] { return glm::normalize(random.vector(1)); });
  }
  return shape;
}

}  // namespace

TEST_CASE("skinning matches its formula, for any number of vertices and influences") {
  const auto [count, influences] =
      GENERATE(table<std::size_t, std::size_t>({{1, 1}, {17, 4}, {100, 12}, {33001, 3}}));
  Random random(1);
  Mesh mesh{.shape = random_shape(random, count),
            .influences_per_vertex = influences,
            .morph_targets = {random_shape(random, count)}};
  for (std::size_t i = 0; i < count * influences; ++i) {
    mesh.influences.push_back({random.below(20), 1 / static_cast<float>(influences)});
  }
  Palette palette;
  for (int joint = 0; joint <= 20; ++joint) {
    palette.push_back(local_matrix(
        {}, {random.vector(1), turn(random.vector(1), 1), random.vector(0.3F) + 1.0F}));
  }
  Scene scene = scene_with(mesh);
  scene.skins = {{std::vector(20, kRoot), std::vector(20, Matrix(1.0))}};
  scene.nodes[kCloth].skin = 0;
  const Shape expected = plain_skinning(mesh, palette, 0.4F);
  for (const std::string& target : simd_targets()) {
    use_simd_target(target);
    Shape result;
    Skinner(scene, kCloth, mesh)
        .run({.palette = palette, .morph_weights = {0.4F}}, Detail::kShading, result);
    CHECK(largest_gap(result.positions, expected.positions) < 1e-5);
    CHECK(largest_gap(result.normals, expected.normals) < 1e-5);
    CHECK(largest_gap(result.tangents, expected.tangents) < 1e-5);
  }
  use_simd_target(simd_targets().front());
}

TEST_CASE("a rigid mesh's normals stay square to it under uneven scale") {
  const Mesh mesh = grid(1, 1, {0, 0, 0}, {1, 1, 0}, {0, 0, 1});
  Shape result;
  Skinner(scene_with(mesh), kCloth, mesh)
      .run({.palette = {local_matrix({}, {.scale = {3, 4, 1}})}}, Detail::kShading, result);
  CHECK(glm::distance(result.normals[0], Vec3(-0.8F, 0.6F, 0)) < 1e-6);
}

TEST_CASE("the bind shape is placed by whichever rule comes nearest to the stored pose") {
  Mesh mesh = banner(2);
  mesh.influences_per_vertex = 1;
  mesh.influences.assign(9, {0, 1});
  Scene scene = scene_with(mesh);
  scene.nodes[kCloth].skin = 0;
  scene.nodes[kCloth].transform.scale = DVec3(7);
  scene.nodes[kRoot].transform.scale = DVec3(100);
  scene.skins = {{{kRoot}, {Matrix(1.0)}}};
  CHECK(bind_placement(scene, kCloth)[0].x == Approx(100));
  scene.skins[0].inverse_bind_matrices = {uniform_scale(0.01)};
  CHECK(bind_placement(scene, kCloth)[0].x == Approx(1));
}

TEST_CASE("a limb that is stored far from its bind pose keeps its size") {
  Mesh mesh = grid(1, 1, {0.03F, 0.02F, 0}, {0.002F, 0, 0}, {0, -0.002F, 0});
  mesh.influences_per_vertex = 1;
  mesh.influences.assign(4, {0, 1});
  Scene scene = scene_with(mesh);
  scene.nodes[kRoot].transform.scale = DVec3(100);
  scene.nodes.push_back({"Top", kRoot});
  scene.nodes.push_back({"Hand", 2, {.translation = {-0.025, -0.015, 0}}});
  scene.parents_first = {0, 1, 2, 3};
  scene.skins = {{{3, 2}, {Matrix(1.0), Matrix(1.0)}}};
  scene.nodes[kCloth].skin = 0;
  CHECK(bind_placement(scene, kCloth)[0].x == Approx(100));
}

}  // namespace clothbake::test
