#include "io/fbx/placement.h"

#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "core/base/portable_math.h"

namespace clothbake::fbx {
namespace {

/// The axes in the order in which each of the file's rotation orders turns about them.
constexpr std::array<std::array<int, 3>, 6> kRotationOrders{
    {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};

double sine_of_degrees(double angle) {
  return portable::sin(std::remainder(angle, 360.0) * (std::numbers::pi / 180));
}

glm::dquat euler_rotation(const DVec3& degrees, std::size_t order = 0) {
  glm::dquat rotation(1, 0, 0, 0);
  for (const int axis : kRotationOrders[order]) {
    if (degrees[axis] == 0) continue;
    DVec3 vector(0.0);
    vector[axis] = sine_of_degrees(degrees[axis] / 2);
    rotation = glm::dquat(sine_of_degrees(degrees[axis] / 2 + 90), vector) * rotation;
  }
  return glm::normalize(rotation);
}

DVec4 as_four_numbers(const glm::dquat& turn) { return {turn.x, turn.y, turn.z, turn.w}; }

}  // namespace

Placement read_placement(const Object& model) {
  Placement placement;
  for (std::size_t part = 0; part < placement.parts.size(); ++part) {
    placement.parts[part] =
        vector_property(model, kPlacementProperties[part], DVec3(part == kScaling ? 1 : 0));
  }
  const auto order = static_cast<std::size_t>(whole_property(model, "RotationOrder", 0));
  placement.rotation_order = order < kRotationOrders.size() ? order : 0;
  placement.uses_rotation_space = whole_property(model, "RotationActive", 1) != 0 &&
                                  whole_property(model, "RotationSpaceForLimitOnly", 0) == 0;
  const std::int64_t type = whole_property(model, "InheritType", 1);
  if (type == 0 || type == 2) placement.inheritance = static_cast<Inheritance>(type);
  return placement;
}

Transform folded(const Placement& placement) {
  const auto& parts = placement.parts;
  const glm::dquat rotation = placement.uses_rotation_space
                                  ? euler_rotation(parts[kPreRotation]) *
                                        euler_rotation(parts[kRotation], placement.rotation_order) *
                                        glm::conjugate(euler_rotation(parts[kPostRotation]))
                                  : euler_rotation(parts[kRotation]);
  const DVec3 scaled_origin =
      parts[kScalingOffset] + parts[kScalingPivot] * (1.0 - parts[kScaling]);
  return {parts[kTranslation] + parts[kRotationOffset] + parts[kRotationPivot] +
              rotation * (scaled_origin - parts[kRotationPivot]),
          as_four_numbers(rotation), parts[kScaling]};
}

Transform geometric_transform(const Object& model) {
  return {vector_property(model, "GeometricTranslation", DVec3(0)),
          as_four_numbers(euler_rotation(vector_property(model, "GeometricRotation", DVec3(0)))),
          vector_property(model, "GeometricScaling", DVec3(1))};
}

Matrix to_world(const File& file) {
  const Object& settings = file.settings();
  const double metres = number_property(settings, "UnitScaleFactor", 1) / 100;
  Matrix matrix(glm::dmat3(0.0));
  int row = 0;
  for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const std::int64_t axis = whole_property(settings, name, row);
    const double sign = whole_property(settings, name + "Sign", 1) < 0 ? -1 : 1;
    if (axis >= 0 && axis < 3) matrix[static_cast<int>(axis)][row] = sign * metres;
    ++row;
  }
  if (metres <= 0 || glm::determinant(matrix) == 0) {
    fail(Fault::kInput, "the units or axes in its GlobalSettings make no sense; export it again");
  }
  return matrix;
}

}  // namespace clothbake::fbx
