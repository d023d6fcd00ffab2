// How a garment from another file is to be put on the character. What is unset is worked out.
#pragma once

#include <optional>
#include <string>

#include "core/base/vectors.h"

namespace clothbake {

enum class UpAxis { kY, kZ };

/// The pose of the character that a garment was made on.
struct GarmentPose {
  enum class Kind { kBind, kStored, kClip };

  Kind kind = Kind::kBind;
  std::string clip;
  double time = 0.0;
};

struct GarmentFit {
  std::optional<double> metres_per_unit;
  std::optional<UpAxis> up;
  DVec3 offset{0.0};  ///< In metres, with Y up.
  std::optional<GarmentPose> pose;
  bool sews = true;  ///< Whether panels that lie edge to edge are sewn.
};

}  // namespace clothbake
