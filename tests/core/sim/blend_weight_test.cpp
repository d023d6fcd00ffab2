#include "core/sim/blend_weight.h"

#include "tests/support/support.h"

namespace clothbake::test {

TEST_CASE("a fade off runs from the cloth through half its offset to exactly the skin") {
  const Scene scene = scene_with(banner(2));
  BakeSettings settings = free_cloth(2);
  settings.timing.fps = 20;
  settings.cloths[0].coefficients[kMaxDistance] = constant_map(0.2F);
  settings.cloths[0].fabric.material.damping = 0.5;
  settings.cloths[0].fades = {{.at = 1, .enabled = false, .over = 0.5}};
  const std::vector<Frame> frames = bake_frames(scene, settings);
  CHECK(position(frames[20]).y == Approx(1 - 0.2).margin(1e-5));
  CHECK(position(frames[25]).y == Approx(1 - 0.1).margin(1e-5));
  CHECK(frames[30].meshes[0].shape.positions == scene.meshes[0].shape.positions);
  CHECK(frames[40].meshes[0].shape.normals == scene.meshes[0].shape.normals);
}

TEST_CASE("cloth that fades in starts from the skin, with the skin's speed") {
  Scene scene = scene_with(banner(2));
  animate(scene, kRoot, Property::kTranslation, 2, [](double t) { return DVec4(3 * t, 0, 0, 0); });
  BakeSettings settings = free_cloth(2);
  settings.timing.fps = 20;
  settings.timing.preroll = 1;
  settings.cloths[0].enabled = false;
  settings.cloths[0].fades = {{.at = 1, .enabled = true, .over = 0.5}};
  const std::vector<Frame> frames = bake_frames(scene, settings);
  CHECK(position(frames[20]) == Vec3(3, 1, 0));
  CHECK(position(frames[25]).y == Approx(1 - 0.5 * 9.81 * 0.25 * 0.25 / 2).margin(0.001));
  CHECK(position(frames[30]).y == Approx(1 - 9.81 * 0.5 * 0.5 / 2).margin(0.003));
  CHECK(position(frames[30]).x == Approx(4.5).margin(0.001));
}

TEST_CASE("a fade over 0 s switches at once, and one that interrupts another goes on from there") {
  ClothSettings cloth{.fades = {{.at = 1, .enabled = false, .over = 0}}};
  CHECK(cloth_weight(cloth, 0.999) == 1);
  CHECK(cloth_weight(cloth, 1) == 0);
  cloth.fades = {{.at = 1, .enabled = false, .over = 2}, {.at = 2, .enabled = true, .over = 1}};
  CHECK(cloth_weight(cloth, 2) == Approx(0.5));
  CHECK(cloth_weight(cloth, 2.5) == Approx(0.75));
  CHECK(cloth_weight(cloth, 3) == 1);
}

}  // namespace clothbake::test
