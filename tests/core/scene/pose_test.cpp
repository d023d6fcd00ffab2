#include "core/scene/pose.h"

#include <numbers>

#include "tests/support/support.h"

namespace clothbake::test {
namespace {

Matrix sample(const Channel& channel, double time) {
  const Clip clip{.channels = {channel}};
  return pose_at(scene_with(banner(1)), &clip, time).world[kCloth];
}

}  // namespace

TEST_CASE("linear and step keys, which hold beyond their ends") {
  Channel channel{
      kRoot, Property::kTranslation, Interpolation::kLinear, {1, 3}, {2, 0, 0, 6, 0, 0}};
  CHECK(sample(channel, 0)[3].x == 2);
  CHECK(sample(channel, 1.5)[3].x == 3);
  CHECK(sample(channel, 9)[3].x == 6);
  channel.interpolation = Interpolation::kStep;
  CHECK(sample(channel, 2.99)[3].x == 2);
  CHECK(sample(channel, 3)[3].x == 6);
}

TEST_CASE("a cubic spline reproduces a cubic") {
  // t³ from 1 to 3, with slopes 3 and 27.
  const Channel channel{kRoot,
                        Property::kTranslation,
                        Interpolation::kCubicSpline,
                        {1, 3},
                        {9, 9, 9, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 9, 9, 9}};
  CHECK(sample(channel, 1.5)[3].x == Approx(3.375));
}

TEST_CASE("rotations turn at an even rate, the short way round") {
  const float sign = GENERATE(1.0F, -1.0F);
  const Channel channel{kRoot,
                        Property::kRotation,
                        Interpolation::kLinear,
                        {0, 1},
                        {0, 0, 0, 1, 0, 0, sign * std::sqrt(0.75F), sign * 0.5F}};
  const DVec4 x_axis = sample(channel, 0.25)[0];
  CHECK(std::atan2(x_axis.y, x_axis.x) == Approx(std::numbers::pi / 6));
}

TEST_CASE("a decomposed matrix composes to itself") {
  Random random(GENERATE(range(0U, 10U)));
  const Matrix matrix = local_matrix(
      {}, {random.vector(3), turn(random.vector(1), random.between(0, 6)), random.vector(2)});
  const Matrix again = local_matrix({}, decompose(matrix));
  for (int column = 0; column < 4; ++column) {
    CHECK(glm::distance(matrix[column], again[column]) < 1e-9);
  }
}

}  // namespace clothbake::test
