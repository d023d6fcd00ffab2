#include "io/fbx/placement.h"

#include "core/base/portable_math.h"

namespace clothbake::fbx {
namespace {

/// The axes in the order in which each of the file's rotation orders turns about them.
constexpr std::array<std::array<int, 3>, 6> kRotationOrders{
    {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};

/// Returns the angle of the direction (x, y) in degrees, from -180 to 180.
double degrees_of(double y, double x) {
  if (x == 0 && y == 0) return 0;
  if (std::abs(y) > std::abs(x)) {
    return std::copysign(90.0, y) - glm::degrees(portable::atan(x / y));
  }
  return glm::degrees(portable::atan(y / x)) + (x < 0 ? std::copysign(180.0, y) : 0);
}

}  // namespace

Rotation euler_rotation(const DVec3& degrees, std::size_t order) {
  Rotation rotation = kNoRotation;
  for (const int axis : kRotationOrders[order]) {
    if (degrees[axis] != 0) rotation = axis_rotation(axis, degrees[axis]) * rotation;
  }
  return glm::normalize(rotation);
}

DVec3 euler_angles(const Rotation& rotation, std::size_t order) {
  const auto [first, second, third] = kRotationOrders[order];
  const double sign = second == (first + 1) % 3 ? 1 : -1;
  const glm::dmat3 turn = glm::mat3_cast(rotation);
  const DVec3 axis = turn[first];  // The first turn leaves it alone.
  DVec3 degrees(0.0);
  degrees[third] = degrees_of(sign * axis[second], axis[first]);
  degrees[second] = degrees_of(-sign * axis[third],
                               std::sqrt(axis[first] * axis[first] + axis[second] * axis[second]));
  const DVec3 rest = glm::conjugate(euler_rotation(degrees, order)) * turn[second];
  degrees[first] = degrees_of(sign * rest[third], rest[second]);
  return degrees;
}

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
          to_vector(rotation), parts[kScaling]};
}

Transform geometric_transform(const Object& model) {
  return {vector_property(model, "GeometricTranslation", DVec3(0)),
          to_vector(euler_rotation(vector_property(model, "GeometricRotation", DVec3(0)))),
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
