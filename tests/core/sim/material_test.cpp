// The material's settings describe the fabric, whatever the mesh, frame rate, effort or unit.
#include "core/bake/baker.h"
#include "tests/support/support.h"

namespace clothbake::test {
namespace {

/// The tip's drop over the length of a heavy cantilever, by shooting on the elastica
/// angle'' = -load (1 - s) cos(angle), where load = weight × length³ / rigidity.
double elastica_drop(double load) {
  constexpr int kSteps = 2000;
  double low = 0;
  double high = load;
  double drop = 0;
  for (int attempt = 0; attempt < 40; ++attempt) {
    double curvature = (low + high) / 2;
    double angle = 0;
    drop = 0;
    for (int step = 0; step < kSteps; ++step) {
      angle += curvature / kSteps;
      curvature -= load * (1 - (step + 0.5) / kSteps) * std::cos(angle) / kSteps;
      drop += std::sin(angle) / kSteps;
    }
    (curvature > 0 ? high : low) = (low + high) / 2;
  }
  return drop;
}

struct Cantilever {
  double stiffness = 0.2;
  double density = 0.15;
  Index cells = 10;
  double fps = 24;
  Quality quality = Quality::kNormal;
};

/// The drop of a clamped strip, two bending lengths long, as a share of its length.
double drop_of(const Cantilever& strip) {
  const double rigidity = 0.0025 * std::pow(strip.stiffness, 3);
  const auto length = static_cast<float>(2 * std::cbrt(rigidity / (strip.density * 9.81)));
  const float cell = length / static_cast<float>(strip.cells);
  const Index columns = strip.cells * 3 / 10;
  Mesh mesh =
      grid(columns, strip.cells + 1, {0, 0, -cell}, {0.3F * length, 0, 0}, {0, 0, length + cell});
  BakeSettings settings = free_cloth(2);
  settings.timing.fps = strip.fps;
  ClothSettings& cloth = settings.cloths[0];
  cloth.coefficients[kMaxDistance] =
      paint(mesh, "_D", [&](Vec3 p) { return p.z < cell / 2 ? 0 : kInfinity; });
  cloth.fabric.material = {
      .bending_stiffness = strip.stiffness, .damping = 0.5, .density = strip.density};
  cloth.fabric.quality = strip.quality;
  const Frame last = bake_frames(scene_with(mesh), settings).back();
  return -position(last, vertex_count(mesh) - 1 - columns / 2).y / length;
}

/// How much a strip of one metre lengthens under its own weight.
double sag(double stiffness, Index cells, bool tethers) {
  Mesh mesh = grid(cells / 2, cells, {0, 1, 0}, {0.5F, 0, 0}, {0, -1, 0});
  BakeSettings settings = free_cloth(3);
  ClothSettings& cloth = settings.cloths[0];
  cloth.coefficients[kMaxDistance] =
      paint(mesh, "_D", [](Vec3 p) { return p.y == 1 ? 0 : kInfinity; });
  cloth.fabric.material = {.stretching_stiffness = stiffness, .damping = 0.5};
  cloth.fabric.tethers = tethers;
  return -position(bake_frames(scene_with(mesh), settings).back(),
                   vertex_count(mesh) - 1 - cells / 4)
              .y;
}

Scene twirling(const Mesh& mesh) {
  Scene scene = scene_with(mesh);
  animate(scene, kRoot, Property::kRotation, 1, [](double t) {
    return turn({0, 1, 0}, 4 * t * t);
  });
  return scene;
}

}  // namespace

TEST_CASE("a cantilever droops alike at any mesh density, frame rate and quality") {
  const double stiffness = GENERATE(0.2, 1.0);
  std::vector<double> drops;
  for (const Index cells : {10U, 20U}) {
    for (const double fps : {24.0, 60.0}) {
      for (const Quality quality : {Quality::kNormal, Quality::kHigh}) {
        drops.push_back(
            drop_of({.stiffness = stiffness, .cells = cells, .fps = fps, .quality = quality}));
      }
    }
  }
  CAPTURE(stiffness, drops, elastica_drop(8));
  CHECK(std::ranges::max(drops) - std::ranges::min(drops) < 0.05);
  CHECK(drops[0] == Approx(elastica_drop(8)).margin(0.06));
}

TEST_CASE("heavier cloth droops as its bending length says") {
  CHECK(drop_of({.stiffness = 0.5, .density = 1.2}) == Approx(elastica_drop(8)).margin(0.06));
}

TEST_CASE("a hanging strip lengthens by weight / (2 * modulus)") {
  const double stiffness = GENERATE(0.5, 0.8);
  const Index cells = GENERATE(8U, 16U);
  const double modulus = 20 * stiffness / (1 - stiffness);
  CHECK(sag(stiffness, cells, false) == Approx(0.15 * 9.81 / (2 * modulus)).epsilon(0.15));
}

TEST_CASE("tethers hold elastic cloth at its length") {
  CHECK(sag(0.2, 16, false) > 0.1);
  CHECK(sag(0.2, 16, true) == Approx(0).margin(0.005));
}

TEST_CASE("stiff cloth hardly stretches under its weight") { CHECK(sag(1, 16, false) < 0.002); }

TEST_CASE("cloth keeps a crease that it was modelled with") {
  const float slope = GENERATE(-2.0F, 0.5F);
  Mesh mesh = grid(4, 4, {0, 0, 0}, {0.1F, 0, 0}, {0, 0, 0.1F});
  for (Vec3& point : mesh.shape.positions) point.y = std::abs(point.x - 0.05F) * slope;
  BakeSettings settings = free_cloth(1);
  settings.cloths[0].use_gravity = false;
  settings.cloths[0].fabric.material.bending_stiffness = 1;
  const Frame last = bake_frames(scene_with(mesh), settings).back();
  CHECK(largest_gap(last.meshes[0].shape.positions, mesh.shape.positions) < 1e-3);
}

TEST_CASE("a fine mesh, which has a warm start, keeps its pleats still") {
  Mesh mesh = grid(16, 100, {0, 1, 0}, {0.12F, 0, 0}, {0, -0.75F, 0});
  for (std::size_t i = 0; i < vertex_count(mesh); ++i) {
    mesh.shape.positions[i].z = 0.01F * std::abs(static_cast<float>(i % 17 % 4) - 2);
  }
  BakeSettings settings = free_cloth(1);
  ClothSettings& cloth = settings.cloths[0];
  cloth.use_gravity = false;
  cloth.coefficients[kMaxDistance] =
      paint(mesh, "_D", [](Vec3 p) { return p.y == 1 ? 0 : kInfinity; });
  cloth.fabric.material.bending_stiffness = GENERATE(0.2, 0.3);
  const Scene scene = scene_with(mesh);
  Warnings warnings;
  REQUIRE(Baker(scene, settings, warnings).garments()[0].fabric.warm_start > 1);
  CHECK(largest_gap(bake_frames(scene, settings).back().meshes[0].shape.positions,
                    mesh.shape.positions) < 1e-3);
}

TEST_CASE("a flat sheet lies still, though its substeps are too few for its bending") {
  Mesh mesh = grid(16, 40, {0, 1, 0}, {0.12F, 0, 0}, {0, -0.3F, 0});
  Random random(GENERATE(0U, 1U));
  for (Vec3& point : mesh.shape.positions) point += random.vector(0.001F) * Vec3(1, 1, 0.1F);
  BakeSettings settings = free_cloth(1);
  ClothSettings& cloth = settings.cloths[0];
  cloth.use_gravity = false;
  cloth.coefficients[kMaxDistance] =
      paint(mesh, "_D", [](Vec3 p) { return p.y > 0.99F ? 0 : kInfinity; });
  cloth.fabric.material.bending_stiffness = 0.7;
  cloth.fabric.substeps_per_second = 3600;
  CHECK(largest_gap(bake_frames(scene_with(mesh), settings).back().meshes[0].shape.positions,
                    mesh.shape.positions) < 1e-3);
}

TEST_CASE("frame rates that divide 120 get the same cloth") {
  Mesh mesh = skirt(16, 5);
  BakeSettings settings = free_cloth(1);
  settings.cloths[0].coefficients[kMaxDistance] = paint(mesh, "_D", [](Vec3 p) { return 1 - p.y; });
  settings.timing.fps = 24;
  const Frame slow = bake_frames(twirling(mesh), settings)[12];
  settings.timing.fps = 60;
  CHECK(largest_gap({slow}, {bake_frames(twirling(mesh), settings)[30]}) < 1e-4);
}

TEST_CASE("a model in other units gets the same cloth, in its own units") {
  constexpr float kUnitsPerMetre = 128;  // Exact in floats, so chaos has nothing to feed on.
  Mesh mesh = skirt(16, 5);
  BakeSettings settings = free_cloth(1);
  settings.cloths[0].coefficients[kMaxDistance] =
      paint(mesh, "_D", [](Vec3 p) { return 0.3F * (1 - p.y); });
  std::vector<Frame> expected = bake_frames(twirling(mesh), settings);
  for (Vec3& point : mesh.shape.positions) point *= kUnitsPerMetre;

  Scene scaled_down = twirling(mesh);
  scaled_down.nodes[kRoot].transform.scale = DVec3(1 / kUnitsPerMetre);
  CHECK(largest_gap(bake_frames(scaled_down, settings), expected) < 1e-5);

  settings.metres_per_unit = 1 / kUnitsPerMetre;
  for (Frame& frame : expected) {
    for (Vec3& point : frame.meshes[0].shape.positions) point *= kUnitsPerMetre;
  }
  CHECK(largest_gap(bake_frames(twirling(mesh), settings), expected) < 1e-5 * kUnitsPerMetre);
}

}  // namespace clothbake::test
