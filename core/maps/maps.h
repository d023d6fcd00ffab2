#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/warnings.h"
#include "core/maps/canvas.h"
#include "core/maps/map_spec.h"

namespace clothbake {

using WeightMap = std::vector<float>;

/// from + share × (to - from), in which 0 × infinity is 0.
float blend(float from, float to, float share);

/// Computes maps on one canvas, each named one at most once. Its arguments must outlive it.
class Maps {
 public:
  /// `named` must have passed `check_references`.
  Maps(const Canvas& canvas, const NamedMaps& named, Warnings& warnings)
      : canvas_(canvas), named_(named), warnings_(warnings) {}

  WeightMap compute(const MapSpec& map);

 private:
  [[nodiscard]] WeightMap from(const ConstantSource& source) const;
  WeightMap from(const NamedSource& source);
  [[nodiscard]] WeightMap from(const AttributeSource& source) const;
  [[nodiscard]] WeightMap from(const AttachedSource& source) const;
  WeightMap from(const DistanceSource& source);

  const Canvas& canvas_;
  const NamedMaps& named_;
  Warnings& warnings_;
  std::map<std::string, WeightMap> computed_;
};

}  // namespace clothbake
