#include "tests/support/support.h"

namespace clothbake::test {
namespace {

/// Where a sheet that faces +Z comes to rest under `push`, relative to the skin.
Vec3 resting_offset(BakeSettings settings, const DVec3& push) {
  ClothSettings& cloth = settings.cloths[0];
  cloth.use_gravity = false;
  cloth.external_acceleration = push;
  cloth.fabric.material.damping = 0.6;
  const std::vector<Frame> frames = bake_frames(scene_with(banner(1)), settings);
  return position(frames.back()) - position(frames[0]);
}

/// Whether an offset from the skin is within rounding of both of its limits.
bool keeps_limits(const DVec3& offset, const DVec3& normal, const std::array<double, 4>& values) {
  constexpr double kRounding = 2e-6;
  const auto [distance, bias, radius, depth] = values;
  const auto share = [](double length, double axis) {
    return length <= kRounding ? 0 : (length - kRounding) / axis;
  };
  const double height = glm::dot(offset, normal);
  const double size = std::hypot(
      share(std::abs(height), distance * (1 - std::max(bias, 0.0))),
      share(glm::length(offset - normal * height), distance * (1 + std::min(bias, 0.0))));
  return size <= 1 && glm::length(offset + normal * (radius + depth)) >= radius - kRounding;
}

double top_speed(const std::vector<Frame>& frames, std::size_t first, std::size_t last) {
  float step = 0;
  for (std::size_t i = first; i < last; ++i) {
    step = std::max(step, largest_gap(frames[i].meshes[0].shape.positions,
                                      frames[i + 1].meshes[0].shape.positions));
  }
  return step / frames[1].time;
}

}  // namespace

TEST_CASE("max_distance_bias shapes the ellipsoid") {
  const auto [bias, along, across] = GENERATE(table<float, float, float>(
      {{-1, 0.2F, 0}, {-0.5F, 0.2F, 0.1F}, {0, 0.2F, 0.2F}, {0.5F, 0.1F, 0.2F}, {1, 0, 0.2F}}));
  CAPTURE(bias);
  BakeSettings settings = free_cloth(3);
  settings.cloths[0].coefficients[kMaxDistance] = constant_map(0.2F);
  settings.cloths[0].coefficients[kBias] = constant_map(bias);
  CHECK(glm::distance(resting_offset(settings, {0, 0, 10}), Vec3(0, 0, along)) < 1e-5);
  CHECK(glm::distance(resting_offset(settings, {0, -10, 0}), Vec3(0, -across, 0)) < 1e-5);
  // A slanting push ends at the point of the ellipsoid that is furthest its way.
  const Vec3 furthest = Vec3(across * across, 0, along * along) / std::hypot(along, across);
  CHECK(glm::distance(resting_offset(settings, {10, 0, 10}), furthest) < 1e-3);
}

TEST_CASE("an infinite max_distance with a bias of 1 or -1 leaves a plane or a line") {
  const float bias = GENERATE(-1.0F, 1.0F);
  BakeSettings settings = free_cloth(3);
  settings.cloths[0].coefficients[kBias] = constant_map(bias);
  const Vec3 offset = resting_offset(settings, {10, 0, 10});
  CHECK((bias > 0 ? offset.x : offset.z) > 3);
  CHECK(std::abs(bias > 0 ? offset.z : offset.x) < 1e-5);
}

TEST_CASE("cloth sinks by collision_sphere_distance, unless the radius is 0") {
  BakeSettings settings = free_cloth(2);
  auto& coefficients = settings.cloths[0].coefficients;
  coefficients[kMaxDistance] = constant_map(0.2F);
  coefficients[kSphereDistance] = constant_map(0.03F);
  CHECK(resting_offset(settings, {0, 0, -10}).z == Approx(-0.2).margin(1e-5));
  coefficients[kSphereRadius] = constant_map(GENERATE(2.0F, kInfinity));
  CHECK(resting_offset(settings, {0, 0, -10}).z == Approx(-0.03).margin(1e-5));
}

TEST_CASE("cloth slides around a sphere to where it meets the max distance") {
  BakeSettings settings = free_cloth(4);
  settings.cloths[0].coefficients[kMaxDistance] = constant_map(0.2F);
  settings.cloths[0].coefficients[kSphereRadius] = constant_map(0.5F);
  const Vec3 offset = resting_offset(settings, {3, 0, -10});
  CHECK(offset.z == Approx(-0.2 * 0.2 / (2 * 0.5)).margin(2e-4));
  CHECK(glm::length(offset) == Approx(0.2).margin(2e-4));
}

TEST_CASE("a sphere smaller than the edges is a warning") {
  BakeSettings settings = free_cloth(0);
  Warnings warnings;
  settings.cloths[0].coefficients[kSphereRadius] = constant_map(0.8F);
  bake_frames(scene_with(banner(2)), settings, &warnings);
  CHECK(warnings.take().empty());
  settings.cloths[0].coefficients[kSphereRadius] = constant_map(0.6F);
  bake_frames(scene_with(banner(2)), settings, &warnings);
  CHECK_THAT(warnings.take().at(0), Contains("slip past") && Contains("0.707"));
}

TEST_CASE("both limits hold in every frame, for random coefficients and motion") {
  const unsigned seed = GENERATE(range(0U, 24U));
  CAPTURE(seed);
  Random random(seed);
  const auto either = [&](float special, float low, float high) {
    return [&random, special, low, high](const Vec3&) {
      return random.below(4) == 0 ? special : random.between(low, high);
    };
  };
  Mesh mesh = banner(6);
  for (Vec3& normal : mesh.shape.normals) normal = glm::normalize(normal + random.vector(0.5F));
  BakeSettings settings = free_cloth(1);
  settings.timing.fps = random.between(10, 70);
  settings.timing.preroll = random.between(0, 0.2F);
  ClothSettings& cloth = settings.cloths[0];
  cloth.coefficients = {paint(mesh, "_D", either(0, 0, 0.5F)),
                        paint(mesh, "_B", either(seed % 2 == 0 ? -1 : 1, -1, 1)),
                        paint(mesh, "_R", either(0, 0, 1)), paint(mesh, "_S", either(0, 0, 0.1F)),
                        paint(mesh, "_REGION", either(1, 0, 1))};
  cloth.fabric.material = {random.between(0.1F, 1), random.between(0, 1), random.between(0, 0.3F),
                           random.between(0.05F, 1)};
  cloth.fabric.tethers = random.below(2) == 0;
  cloth.random_acceleration = DVec3(20);
  cloth.fades = {{.at = 0.3, .enabled = false, .over = 0.3},
                 {.at = 0.65, .enabled = true, .over = 0.2}};
  Scene scene = scene_with(mesh);
  const DVec3 axis = random.vector(1);
  const DVec3 reach = random.vector(1);
  animate(scene, kRoot, Property::kRotation, 1,
          [&](double t) { return turn(axis, 3 * std::sin(7 * t)); });
  animate(scene, kRoot, Property::kTranslation, 1,
          [&](double t) { return DVec4(reach * std::sin(11 * t), 0); });

  const std::vector<Frame> frames = bake_frames(scene, settings);
  settings.cloths.clear();
  const std::vector<Frame> skinned = bake_frames(scene, settings);
  int breaches = 0;
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    const Shape& skin = skinned[frame].meshes[0].shape;
    for (std::size_t vertex = 0; vertex < vertex_count(mesh); ++vertex) {
      std::array<double, 4> values{};
      for (std::size_t i = 0; i < values.size(); ++i) values[i] = mesh.attributes[i].values[vertex];
      const Vec3 offset = position(frames[frame], vertex) - skin.positions[vertex];
      if (values[kMaxDistance] == 0 && offset != Vec3(0)) FAIL("a pinned vertex moved");
      if (!keeps_limits(offset, skin.normals[vertex], values)) ++breaches;
    }
  }
  CHECK(breaches == 0);
  CHECK(largest_gap(frames, skinned) > 0.05);
}

TEST_CASE("cloth that rests on its spheres for a minute gains no speed") {
  const double damping = GENERATE(0.0, 0.1);
  const float depth = GENERATE(0.0F, 0.02F);
  Mesh mesh = skirt(24, 8);
  BakeSettings settings = free_cloth(60);
  settings.timing.preroll = 1;
  ClothSettings& cloth = settings.cloths[0];
  cloth.coefficients = {paint(mesh, "_D", [](Vec3 p) { return 0.6F * (1 - p.y); }), constant_map(0),
                        constant_map(0.5F), constant_map(depth)};
  cloth.fabric.material.damping = damping;
  const std::vector<Frame> frames = bake_frames(scene_with(mesh), settings);
  CAPTURE(damping, depth);
  // Rounding alone stirs it, by a tenth of a millimetre a frame or so, but that must not build up.
  CHECK(top_speed(frames, 1500, 1800) < 1.5 * top_speed(frames, 300, 600));
  CHECK(top_speed(frames, 1500, 1800) < (damping > 0 ? 0.005 : 0.02));
}

}  // namespace clothbake::test
