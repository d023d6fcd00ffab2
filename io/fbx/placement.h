// Where an FBX model is, relative to its parent.
#pragma once

#include <array>

#include "core/scene/scene.h"
#include "io/fbx/objects.h"

namespace clothbake::fbx {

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

/// The name of the property that holds each part.
constexpr std::array<std::string_view, 9> kPlacementProperties{
    "Lcl Translation", "Lcl Rotation",  "Lcl Scaling",   "PreRotation", "PostRotation",
    "RotationOffset",  "RotationPivot", "ScalingOffset", "ScalingPivot"};

/// What a model takes of its parent's scale. The values are the file's.
enum class Inheritance {
  kAlongOwnAxes = 0,  ///< Each axis is scaled by the parent's axis of that name.
  kInFull = 1,        ///< As in glTF.
  kCompensated = 2    ///< Only its translation: Maya's segment scale compensation.
};

struct Placement {
  std::array<DVec3, kPlacementProperties.size()> parts{};  ///< Rotations are in degrees.
  std::size_t rotation_order = 0;
  bool uses_rotation_space = false;  ///< Whether that order, and the pre- and post-rotation, count.
  Inheritance inheritance = Inheritance::kInFull;
};

Placement read_placement(const Object& model);

/// The parts as one translation, rotation and scale.
Transform folded(const Placement& placement);

/// What moves the model's mesh, and not its children.
Transform geometric_transform(const Object& model);

/// From the file's axes and units to metres, with Y up.
Matrix to_world(const File& file);

}  // namespace clothbake::fbx
