// Dual-quaternion skinning and the blend to rest, through whole bakes.
#include <numbers>

#include "core/base/processor.h"
#include "core/scene/pose.h"
#include "tests/support/support.h"

namespace clothbake::test {
namespace {

constexpr Index kUpper = 2;
constexpr Index kLower = 3;

/// A tube around Y, with a joint at its top and one at y = 0.75, and weights that cross over.
Scene limb() {
  Mesh mesh = skirt(8, 4);
  mesh.influences_per_vertex = 2;
  for (const Vec3& point : mesh.shape.positions) {
    mesh.influences.insert(mesh.influences.end(), {{0, 2 * point.y - 1}, {1, 2 - 2 * point.y}});
  }
  Scene scene = scene_with(mesh);
  scene.nodes.push_back({"Upper", kRoot, {.translation = {0, 1, 0}}});
  scene.nodes.push_back({"Lower", kUpper, {.translation = {0, -0.25, 0}}});
  scene.parents_first = {kRoot, kCloth, kUpper, kLower};
  scene.skins = {
      {{kUpper, kLower}, {local_matrix({}, {{0, -1, 0}}), local_matrix({}, {{0, -0.75, 0}})}}};
  scene.nodes[kCloth].skin = 0;
  return scene;
}

Shape skinned(const Scene& scene, const SkinSettings& skin) {
  BakeSettings settings{.skins = {skin}};
  settings.skins[0].meshes = {"*"};
  return bake_frames(scene, settings).back().meshes[0].shape;
}

const SkinSettings kDual{.method = SkinMethod::kDualQuaternion};

}  // namespace

TEST_CASE("dual quaternions turn a twisted limb without thinning it, at any overall scale") {
  const double scale = GENERATE(1.0, 100.0, -0.01);
  const double twist = GENERATE(2.5, -2.5);
  Scene scene = limb();
  scene.nodes[kRoot].transform = {.translation = DVec3(scale), .scale = DVec3(scale)};
  scene.nodes[kLower].transform.rotation = turn({0, 1, 0}, twist);
  std::vector<Vec3> expected;
  for (const Vec3& point : scene.meshes[0].shape.positions) {
    const double weight = 2 - 2 * point.y;
    const double angle =
        2 * std::atan2(weight * std::sin(twist / 2), 1 - weight + weight * std::cos(twist / 2));
    expected.emplace_back(
        (transform_point(local_matrix({}, {.rotation = turn({0, 1, 0}, angle)}), point) + 1.0) *
        scale);
  }
  CHECK(largest_gap(skinned(scene, kDual).positions, expected) < 1e-5 * std::abs(scale));
  CHECK(largest_gap(skinned(scene, {}).positions, expected) > 0.1 * std::abs(scale));
}

TEST_CASE("dual quaternions keep a bone's scale") {
  Scene scene = limb();
  scene.nodes[kLower].transform.scale = GENERATE(DVec3(2, 0.5, 3), DVec3(0));
  CHECK(largest_gap(skinned(scene, kDual).positions, skinned(scene, {}).positions) < 1e-5);

  // With turning too, the two methods still agree wherever one bone has all the weight.
  Random random(GENERATE(1U, 2U, 3U));
  scene.nodes[kUpper].transform.scale = random.vector(0.5F) + 1.0F;
  for (const Index bone : {kUpper, kLower}) {
    scene.nodes[bone].transform.rotation = turn(random.vector(1), 2);
  }
  const Shape dual = skinned(scene, kDual);
  const Shape linear = skinned(scene, {});
  CHECK(largest_gap(std::span(dual.positions).first(9), std::span(linear.positions).first(9)) <
        1e-5);
  CHECK(largest_gap(std::span(dual.positions).last(9), std::span(linear.positions).last(9)) < 1e-5);
  CHECK(largest_gap(std::span(dual.normals).first(9), std::span(linear.normals).first(9)) < 1e-5);
}

TEST_CASE("rest blends to the bind shape, which only the nodes above the skeleton carry along") {
  const float rest = GENERATE(0.0F, 0.3F, 1.0F);
  Scene scene = limb();
  const Shape bind = scene.meshes[0].shape;
  scene.meshes[0].shape.tangents = bind.normals;
  animate(scene, kRoot, Property::kTranslation, 1, [](double t) { return DVec4(5 * t, 0, 0, 0); });
  animate(scene, kUpper, Property::kRotation, 1, [](double t) { return turn({1, 0, 0}, t); });
  Shape expected = skinned(scene, {});
  for (std::size_t i = 0; i < bind.positions.size(); ++i) {
    expected.positions[i] =
        glm::mix(expected.positions[i], bind.positions[i] + Vec3(5, 0, 0), rest);
    expected.normals[i] = glm::normalize(glm::mix(expected.normals[i], bind.normals[i], rest));
  }
  const Shape shape = skinned(scene, {.rest = constant_map(rest)});
  CHECK(largest_gap(shape.positions, expected.positions) < 1e-5);
  CHECK(largest_gap(shape.normals, expected.normals) < 1e-5);
  CHECK(largest_gap(shape.tangents, expected.normals) < 1e-5);
}

TEST_CASE("cloth keeps to the skin that the method and rest make, on every vector target") {
  Scene scene = limb();
  animate(scene, kLower, Property::kRotation, 0.5, [](double t) { return turn({1, 3, 0}, 5 * t); });
  BakeSettings settings = free_cloth(0.5);
  settings.skins = {
      {.meshes = {"*"}, .method = SkinMethod::kDualQuaternion, .rest = constant_map(0.2F)}};
  settings.cloths[0].coefficients[kMaxDistance] = constant_map(0.01F);
  const std::vector<Frame> cloth = bake_frames(scene, settings);
  use_simd_target("portable");
  CHECK(largest_gap(bake_frames(scene, settings), cloth) == 0);
  use_simd_target(simd_targets().front());
  settings.cloths.clear();
  CHECK(largest_gap(cloth, bake_frames(scene, settings)) == Approx(0.01).margin(1e-5));
}

}  // namespace clothbake::test
