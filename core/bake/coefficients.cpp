#include "core/bake/coefficients.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/names.h"

namespace clothbake {
namespace {

/// Sums of weights miss their range by this much through rounding alone.
constexpr float kRounding = 1e-5F;

void keep_in_range(const Coefficient& coefficient, const Canvas& canvas, WeightMap& values) {
  const std::vector<Primitive>& primitives = mesh_of(canvas).primitives;
  for (std::size_t primitive = 0; primitive < primitives.size(); ++primitive) {
    if (!canvas.chosen[primitive]) continue;
    const std::span<float> own = vertices_of(values, primitives[primitive]);
    for (std::size_t vertex = 0; vertex < own.size(); ++vertex) {
      if (!(own[vertex] >= coefficient.lowest - kRounding &&
            own[vertex] <= coefficient.highest + kRounding)) {
        fail(Fault::kUsage,
             "it is {:g} at vertex {} of primitive {} of mesh {}, but must be from {:g} to {:g}; "
             "give the map a range",
             own[vertex], vertex, primitive, in_quotes(name_of(canvas)), coefficient.lowest,
             coefficient.highest);
      }
      own[vertex] = std::clamp(own[vertex], coefficient.lowest, coefficient.highest);
    }
  }
}

}  // namespace

ForCoefficients<WeightMap> compute_coefficients(const ClothSettings& cloth, const Canvas& canvas,
                                                Maps& maps) {
  ForCoefficients<WeightMap> values;
  for (std::size_t i = 0; i < kCoefficients.size(); ++i) {
    const MapSpec map = cloth.coefficients[i].value_or(constant_map(kCoefficients[i].fallback));
    values[i] = maps.compute(map);
    within(map.place, [&] { keep_in_range(kCoefficients[i], canvas, values[i]); });
  }
  return values;
}

std::vector<Limits> point_limits(const Canvas& canvas, const ForCoefficients<WeightMap>& values) {
  std::vector<Limits> limits(canvas.surface.points.size(), kPinned);
  std::vector<bool> is_set = sewn_points(canvas);
  for (const Triangle& triangle : triangles_where(canvas, true)) {
    for (const Index vertex : triangle) {
      const Index point = canvas.weld.point_of[vertex];
      const Limits own =
          make_limits(values[kMaxDistance][vertex], values[kBias][vertex],
                      values[kSphereRadius][vertex], values[kSphereDistance][vertex]);
      limits[point] = is_set[point] ? stricter(limits[point], own) : own;
      is_set[point] = true;
    }
  }
  return limits;
}

}  // namespace clothbake
