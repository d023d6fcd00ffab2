// Each force against its formula. A free sheet moves as one body, so one vertex tells all.
#include <numbers>

#include "tests/support/support.h"

namespace clothbake::test {
namespace {

/// The first vertex's offset from where the skin has it.
std::vector<Vec3> offsets(const Scene& scene, BakeSettings settings) {
  const std::vector<Frame> cloth = bake_frames(scene, settings);
  settings.cloths.clear();
  const std::vector<Frame> skin = bake_frames(scene, settings);
  std::vector<Vec3> result;
  for (std::size_t i = 0; i < cloth.size(); ++i) {
    result.push_back(position(cloth[i]) - position(skin[i]));
  }
  return result;
}

BakeSettings weightless(double seconds) {
  BakeSettings settings = free_cloth(seconds);
  settings.cloths[0].use_gravity = false;
  return settings;
}

Scene moved_along_x(double seconds, const std::function<double(double)>& x) {
  Scene scene = scene_with(banner(2));
  animate(scene, kRoot, Property::kTranslation, seconds,
          [&](double t) { return DVec4(x(t), 0, 0, 0); });
  return scene;
}

}  // namespace

TEST_CASE("free cloth falls by g t t / 2") {
  const std::vector<Vec3> fall = offsets(scene_with(banner(2)), free_cloth(1));
  CHECK(fall[0] == Vec3(0));
  CHECK(fall[15].y == Approx(-9.81 * 0.25 / 2).epsilon(0.003));
  CHECK(fall[30].y == Approx(-9.81 / 2).epsilon(0.003));
  CHECK(std::hypot(fall[30].x, fall[30].z) < 1e-3);
}

TEST_CASE("use_gravity = false leaves cloth at rest, and external_acceleration moves it") {
  BakeSettings settings = weightless(1);
  CHECK(glm::length(offsets(scene_with(banner(2)), settings).back()) < 1e-5);
  settings.cloths[0].external_acceleration = {2, 1, -4};
  CHECK(glm::distance(offsets(scene_with(banner(2)), settings).back(), Vec3(1, 0.5F, -2)) < 0.005);
}

TEST_CASE("a pendulum has the period 2 pi sqrt(L / g)") {
  const float length = GENERATE(0.25F, 1.0F);
  constexpr float kAngle = 0.1F;
  Mesh mesh = banner(1);
  mesh.shape.positions = {{0, 0, 0},
                          {0.3F, 0, 0},
                          Vec3(0.15F, -length * std::cos(kAngle), length * std::sin(kAngle)),
                          {0, 0, 0}};
  mesh.triangles.resize(1);
  mesh.primitives[0].triangle_count = 1;
  BakeSettings settings = free_cloth(8);
  settings.timing.fps = 120;
  settings.cloths[0].coefficients[kMaxDistance] =
      paint(mesh, "_D", [](Vec3 p) { return p.y < 0 ? kInfinity : 0; });

  std::vector<double> crossings;
  float last_swing = 0;
  const std::vector<Frame> frames = bake_frames(scene_with(mesh), settings);
  for (std::size_t i = 1; i < frames.size(); ++i) {
    const float before = position(frames[i - 1], 2).z;
    const float after = position(frames[i], 2).z;
    if (before > 0 && after <= 0) {
      crossings.push_back(frames[i - 1].time + before / (before - after) / 120);
    }
    if (frames[i].time > 5.9) last_swing = std::max(last_swing, after);
  }
  REQUIRE(crossings.size() >= 3);
  const double period =
      2 * std::numbers::pi * std::sqrt(length / 9.81) * (1 + kAngle * kAngle / 16);
  CHECK((crossings[2] - crossings[0]) / 2 == Approx(period).epsilon(0.002));
  // Substeps of h seconds damp it at the rate g h / 2 L, as any implicit step does.
  const double kept = std::exp(-9.81 / length / 1440 / 2 * 6);
  CHECK(last_swing == Approx(length * std::sin(kAngle) * kept).epsilon(0.005));
}

TEST_CASE("damping is the share of velocity lost in 0.1 s") {
  const double damping = GENERATE(0.0, 0.1, 0.5);
  const double fps = GENERATE(10.0, 50.0);
  BakeSettings settings = weightless(1);
  settings.timing.fps = fps;
  settings.cloths[0].fabric.material.damping = damping;
  // The root stops dead, and the cloth flies on.
  const std::vector<Vec3> flight =
      offsets(moved_along_x(1, [](double t) { return std::min(t, 0.2); }), settings);
  const auto x = [&](double time) {
    return flight[static_cast<std::size_t>(std::lround(time * fps))].x;
  };
  CHECK(x(0.2) == Approx(0).margin(1e-5));
  CHECK((x(0.5) - x(0.4)) / (x(0.4) - x(0.3)) == Approx(1 - damping).epsilon(0.002));
}

TEST_CASE("damping = 1 stops cloth relative to the root") {
  BakeSettings settings = weightless(1);
  settings.cloths[0].fabric.material.damping = 1;
  CHECK(glm::length(offsets(moved_along_x(1, [](double t) { return t * t; }), settings).back()) <
        1e-4);
}

TEST_CASE("world_acceleration_scale scales the inertia") {
  const double scale = GENERATE(0.0, 0.5, 1.0);
  BakeSettings settings = weightless(1);
  settings.cloths[0].world_acceleration_scale = scale;
  const Scene scene = moved_along_x(1, [](double t) { return t * t * t; });
  CHECK(offsets(scene, settings).back().x == Approx(-scale).margin(0.002));
}

TEST_CASE("air friction is world_velocity_scale * 0.3 / density for each m/s") {
  const double scale = GENERATE(0.0, 0.5, 1.0);
  const double density = GENERATE(0.15, 0.6);
  BakeSettings settings = weightless(0.5);
  ClothSettings& cloth = settings.cloths[0];
  cloth.world_velocity_scale = scale;
  cloth.fabric.material.density = density;
  const Approx lag = Approx(-scale * 0.3 / density * 2 * 0.5 * 0.5 / 2).margin(0.002);
  CHECK(offsets(moved_along_x(0.5, [](double t) { return 2 * t; }), settings).back().x == lag);
  cloth.travel = {2, 0, 0};
  CHECK(offsets(scene_with(banner(2)), settings).back().x == lag);
}

TEST_CASE("with both world scales at 0, moving the character changes only its position") {
  Mesh mesh = banner(4);
  BakeSettings settings = free_cloth(1);
  ClothSettings& cloth = settings.cloths[0];
  cloth.coefficients[kMaxDistance] = paint(mesh, "_D", [](Vec3 p) { return 1 - p.y; });
  cloth.world_acceleration_scale = 0;
  cloth.fabric.material.damping = 0.1;
  Scene still = scene_with(mesh);
  animate(still, kRoot, Property::kRotation, 1, [](double t) { return turn({0, 1, 0}, t * t); });
  Scene moving = still;
  const auto path = [](double t) { return DVec4(20 * t * t, std::sin(9 * t), -3 * t, 0); };
  animate(moving, kRoot, Property::kTranslation, 1, path);

  std::vector<Frame> expected = bake_frames(still, settings);
  for (Frame& frame : expected) {
    for (Vec3& point : frame.meshes[0].shape.positions) point += Vec3(path(frame.time));
  }
  CHECK(largest_gap(bake_frames(moving, settings), expected) < 1e-4);
  cloth.world_acceleration_scale = 1;
  CHECK(largest_gap(bake_frames(moving, settings), expected) > 0.1);
}

TEST_CASE("turning is felt in full, and so is motion below the root") {
  BakeSettings settings = weightless(1);
  settings.cloths[0].world_acceleration_scale = 0;
  const auto [node, property] =
      GENERATE(std::pair(kRoot, Property::kRotation), std::pair(kCloth, Property::kTranslation));
  Scene scene = scene_with(banner(2));
  animate(scene, node, property, 1, [](double t) { return turn({0, 1, 0}, t * t * t); });
  const std::vector<Frame> frames = bake_frames(scene, settings);
  CHECK(glm::distance(position(frames.back(), 2), position(frames[0], 2)) < 1e-3);
}

TEST_CASE("random_acceleration is a smooth, seeded noise of that amplitude") {
  BakeSettings settings = weightless(10);
  settings.cloths[0].random_acceleration = {2, 0, 0.5};
  settings.cloths[0].fabric.material.damping = 0.5;  // Keeps it near the origin, for the digits.
  const Scene scene = scene_with(banner(1));
  const std::vector<Vec3> path = offsets(scene, settings);
  Vec3 strongest(0);
  float largest_change = 0;
  Vec3 last(0);
  for (std::size_t i = 1; i + 1 < path.size(); ++i) {
    const Vec3 drag = (path[i + 1] - path[i - 1]) * 15.0F * (10 * std::numbers::ln2_v<float>);
    const Vec3 push = (path[i + 1] - 2.0F * path[i] + path[i - 1]) * 900.0F + drag;
    strongest = glm::max(strongest, glm::abs(push));
    if (i > 1) largest_change = std::max(largest_change, std::abs(push.x - last.x));
    last = push;
  }
  CHECK(strongest.x == Approx(1.8).margin(0.25));
  CHECK(strongest.y < 0.02);
  CHECK(strongest.z == Approx(0.45).margin(0.07));
  CHECK(largest_change <
        0.65);  // Smoothstep's slope of 1.5, over a range of 4, in a tenth of a period.
  CHECK(offsets(scene, settings) == path);
  settings.seed = 1;
  CHECK(largest_gap(offsets(scene, settings), path) > 0.01);
}

}  // namespace clothbake::test
