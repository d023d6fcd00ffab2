#include "core/bake/baker.h"

#include "core/base/processor.h"
#include "tests/support/support.h"

namespace clothbake::test {
namespace {

const MapSpec kLoose{
    .source = DistanceSource{std::make_shared<MapSpec>(MapSpec{.source = AttachedSource{}})},
    .range = {{0, 0.4F}}};

BakeSettings hanging(double seconds) {
  BakeSettings settings = free_cloth(seconds);
  settings.cloths[0].coefficients[kMaxDistance] = kLoose;
  settings.cloths[0].fabric.material.damping = 0.1;
  return settings;
}

Scene swaying(const Mesh& mesh) {
  Scene scene = scene_with(mesh);
  animate(scene, kRoot, Property::kRotation, 1, [](double t) {
    return turn({1, 2, 0}, std::sin(8 * t));
  });
  return scene;
}

/// A banner whose lower half is a primitive of its own, with its own copy of the middle row.
Mesh two_halves() {
  Mesh mesh = grid(4, 2, {0, 1, 0}, {1, 0, 0}, {0, -0.5F, 0});
  append(mesh, grid(4, 2, {0, 0.5F, 0}, {1, 0, 0}, {0, -0.5F, 0}), "Hem");
  return mesh;
}

}  // namespace

TEST_CASE("the result is the same bytes for any thread count and vector target") {
  Mesh mesh = skirt(140, 64);  // Eight parts.
  Random random(1);
  for (Vec3& point : mesh.shape.positions) point += random.vector(0.001F);
  BakeSettings settings = hanging(0.1);
  settings.cloths[0].fabric.substeps_per_second = 720;
  settings.cloths[0].coefficients[kBias] =
      paint(mesh, "_B", [&](Vec3) { return random.between(-1, 1); });
  settings.cloths[0].coefficients[kSphereRadius] = constant_map(0.3F);
  const Scene scene = swaying(mesh);
  const auto bake = [&](int threads, const std::string& target) {
    use_threads(threads);
    use_simd_target(target);
    const Shape shape = bake_frames(scene, settings).back().meshes[0].shape;
    std::vector<std::array<std::uint32_t, 3>> bits;
    for (const auto& list : {shape.positions, shape.normals}) {
      for (const Vec3& each : list) {
        bits.push_back(std::bit_cast<std::array<std::uint32_t, 3>>(each));
      }
    }
    use_threads(available_cores());
    use_simd_target(simd_targets().front());
    return bits;
  };
  const auto expected = bake(1, simd_targets().front());
  for (const int threads : {2, 3, 7}) CHECK((bake(threads, simd_targets().front()) == expected));
  for (const std::string& target : simd_targets()) CHECK((bake(2, target) == expected));
}

TEST_CASE("vertices split between primitives move as one particle") {
  const Shape last = bake_frames(swaying(two_halves()), hanging(1)).back().meshes[0].shape;
  for (std::size_t column = 0; column < 5; ++column) {
    CHECK(last.positions[10 + column] == last.positions[15 + column]);
    CHECK(last.normals[10 + column] == last.normals[15 + column]);
  }
}

TEST_CASE("only the listed materials are cloth, and they stay sewn to the others") {
  const Scene scene = swaying(two_halves());
  BakeSettings settings = free_cloth(0.5);
  settings.cloths[0].materials = {"Hem"};
  Warnings warnings;
  const std::vector<Vec3> cloth =
      bake_frames(scene, settings, &warnings).back().meshes[0].shape.positions;
  settings.cloths.clear();
  const std::vector<Vec3> skin = bake_frames(scene, settings).back().meshes[0].shape.positions;
  CHECK(largest_gap(std::span(cloth).first(20), std::span(skin).first(20)) == 0);
  CHECK(largest_gap(cloth, skin) > 0.05);
  CHECK_THAT(warnings.take().at(0), Contains("pinned where it joins"));
}

TEST_CASE("garments in one bake move as each does alone") {
  Scene scene = swaying(banner(3));
  add_mesh_node(scene, "Skirt", skirt(12, 4));
  BakeSettings both = hanging(0.5);
  BakeSettings second = both;
  second.cloths[0].meshes = {"Skirt"};
  second.cloths[0].fabric.material.bending_stiffness = 0.7;
  both.cloths.push_back(second.cloths[0]);
  const Frame together = bake_frames(scene, both).back();
  CHECK(together.meshes[0].shape.positions ==
        bake_frames(scene, hanging(0.5)).back().meshes[0].shape.positions);
  CHECK(together.meshes[1].shape.positions ==
        bake_frames(scene, second).back().meshes[1].shape.positions);
  both.cloths[1].meshes = {"*"};
  CHECK_THAT(error_of(Fault::kUsage, [&] { bake_frames(scene, both); }),
             Contains("is cloth already"));
}

TEST_CASE("normals and tangents turn with the cloth, and keep their authored tilt") {
  // Held along one edge, a flat sheet swings down by a quarter turn about X.
  Mesh mesh = grid(1, 1, {0, 0, 0}, {1, 0, 0}, {0, 0, 1});
  mesh.shape.normals.assign(4, {0.6F, 0.8F, 0});
  mesh.shape.tangents.assign(4, {0, 0, 1});
  BakeSettings settings = free_cloth(4);
  settings.cloths[0].coefficients[kMaxDistance] =
      paint(mesh, "_D", [](Vec3 p) { return p.z > 0 ? kInfinity : 0; });
  settings.cloths[0].fabric.material.damping = 0.4;
  const std::vector<Frame> frames = bake_frames(scene_with(mesh), settings);
  CHECK(largest_gap(frames[0].meshes[0].shape.normals, mesh.shape.normals) < 1e-6);
  CHECK(largest_gap(frames.back().meshes[0].shape.normals, std::vector(4, Vec3(0.6F, 0, 0.8F))) <
        0.01);
  CHECK(largest_gap(frames.back().meshes[0].shape.tangents, std::vector(4, Vec3(0, -1, 0))) < 0.01);
}

TEST_CASE("the pre-roll settles the cloth before the first frame") {
  Scene scene = scene_with(banner(4));
  scene.nodes[kRoot].transform.rotation = turn({1, 0, 0}, 0.3);
  BakeSettings settings = hanging(0.2);
  const auto travelled = [&] {
    const std::vector<Frame> frames = bake_frames(scene, settings);
    return largest_gap({frames[0]}, {frames.back()});
  };
  const float without = travelled();
  settings.timing.preroll = 1;
  CHECK(without > 0.05);
  CHECK(travelled() < without / 10);
}

TEST_CASE("a part of a clip is the same frames as in the whole") {
  const Scene scene = swaying(banner(3));
  BakeSettings settings = hanging(1);
  const std::vector<Frame> whole = bake_frames(scene, settings);
  settings.timing.start = 0.5;
  settings.timing.end = 0.8;
  CHECK(largest_gap(bake_frames(scene, settings), {whole.begin() + 15, whole.begin() + 25}) == 0);
}

TEST_CASE("the root is by default the common ancestor of the joints that carry weight") {
  Mesh mesh = banner(1);
  mesh.influences_per_vertex = 1;
  mesh.influences = {{2, 1}, {2, 1}, {3, 1}, {3, 1}};
  Scene scene = scene_with(mesh);
  scene.nodes.insert(scene.nodes.end(), {{"Hips", kRoot}, {"Left", 2}, {"Right", 2}});
  scene.parents_first = {0, 1, 2, 3, 4};
  scene.skins = {{{0, 2, 3, 4}, std::vector(4, Matrix(1.0))}};
  scene.nodes[kCloth].skin = 0;
  BakeSettings settings = free_cloth(0);
  settings.cloths[0].root = "";
  Warnings warnings;
  CHECK(Baker(scene, settings, warnings).garments().at(0).root == 2);
}

TEST_CASE("cloth with no free vertex is a warning, and a coefficient out of range an error") {
  Mesh mesh = banner(2);
  BakeSettings settings = free_cloth(0);
  settings.cloths[0].coefficients[kMaxDistance] = constant_map(0);
  Warnings warnings;
  bake_frames(scene_with(mesh), settings, &warnings);
  CHECK_THAT(warnings.take().at(0), Contains("no vertex"));
  settings.cloths[0].coefficients[kBias] = paint(mesh, "_B", [](Vec3 p) { return 3 * p.x; });
  CHECK_THAT(error_of(Fault::kUsage, [&] { bake_frames(scene_with(mesh), settings); }),
             Contains("1.5 at vertex 1"));
}

TEST_CASE("a tangle of degenerate triangles stays finite and within its limits") {
  Random random(GENERATE(range(0U, 12U)));
  Mesh mesh = banner(4);
  for (int i = 0; i < 12; ++i) {
    mesh.triangles.push_back({random.below(25), random.below(25), random.below(25)});
  }
  for (int i = 0; i < 5; ++i) {
    mesh.shape.positions[random.below(25)] =
        mesh.shape.positions[random.below(25)] + random.vector(1e-5F);
  }
  mesh.primitives[0].triangle_count += 12;
  Scene scene = swaying(mesh);
  animate(scene, kCloth, Property::kScale, 1,
          [](double t) { return DVec4(std::max(0.0, std::cos(6 * t))); });
  BakeSettings settings = hanging(1);
  settings.cloths[0].fabric.material.bending_stiffness = random.between(0, 1);
  const std::vector<Frame> cloth = bake_frames(scene, settings);
  settings.cloths.clear();
  CHECK(largest_gap(cloth, bake_frames(scene, settings)) < 0.40001);
}

TEST_CASE("a position that overflows is an error, and is not handed to a sink") {
  Scene scene = scene_with(banner(1));
  scene.nodes[kRoot].transform.scale = scene.nodes[kCloth].transform.scale = DVec3(1e30);
  CHECK_THAT(error_of(Fault::kInput, [&] { bake_frames(scene, {}); }),
             Contains("leaves the range of numbers"));
}

}  // namespace clothbake::test
