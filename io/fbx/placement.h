// Computes an FBX model's local transform from its pivots, offsets and Euler rotations, and the
// conversion from the file's axes and units.
#pragma once

#include <array>

#include "core/base/rotations.h"
#include "core/scene/scene.h"
#include "io/fbx/objects.h"

namespace clothbake::fbx {

/// Indices into `Placement::parts` and `kPlacementProperties`.
enum PlacementPart : std::size_t {
  kTranslation,
  kRotation,
  kScaling,
  kPreRotation,
  kPostRotation,
  kRotationOffset,
  kRotationPivot,
  kScalingOffset,
  kScalingPivot
};

/// The name of the FBX property that holds each `PlacementPart`.
constexpr std::array<std::string_view, 9> kPlacementProperties{
    "Lcl Translation", "Lcl Rotation",  "Lcl Scaling",   "PreRotation", "PostRotation",
    "RotationOffset",  "RotationPivot", "ScalingOffset", "ScalingPivot"};

/// How a model inherits its parent's scale. The values are those of the InheritType property.
enum class Inheritance {
  kAlongOwnAxes = 0,  ///< Each axis is scaled by the parent's axis of that name.
  kInFull = 1,        ///< The parent's whole matrix applies, as in glTF.
  kCompensated = 2    ///< Only the translation is scaled: Maya's segment scale compensation.
};

/// The properties that position a model relative to its parent.
struct Placement {
  /// Indexed by `PlacementPart`. Rotations are Euler angles in degrees.
  std::array<DVec3, kPlacementProperties.size()> parts{};
  /// The RotationOrder property, from 0 (XYZ) to 5 (ZYX).
  std::size_t rotation_order = 0;
  /// Whether `rotation_order` and the pre- and post-rotation apply.
  bool uses_rotation_space = false;
  Inheritance inheritance = Inheritance::kInFull;
};

/// Convert between Euler angles in degrees, in one of the file's rotation orders, and a rotation.
Rotation euler_rotation(const DVec3& degrees, std::size_t order = 0);
DVec3 euler_angles(const Rotation& rotation, std::size_t order);

Placement read_placement(const Object& model);

/// Returns the placement combined into one translation, rotation and scale.
Transform folded(const Placement& placement);

/// Returns the transform that applies to the model's mesh but not to its children.
Transform geometric_transform(const Object& model);

/// Returns the matrix from the file's axes and units to metres, with Y up.
Matrix to_world(const File& file);

}  // namespace clothbake::fbx
