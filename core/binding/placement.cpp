#include "core/binding/placement.h"

#include "core/base/statistics.h"

namespace clothbake {
namespace {

constexpr std::size_t kPlacementSamples = 1000;

// Shares of the wearer's height.
constexpr float kWidestWornGap = 0.035F;
constexpr float kSmallestGarment = 0.08F;  ///< A smaller one would fit anywhere on the skin.
constexpr float kDeepInside = 0.025F;

constexpr float kFarShare = 0.05F;  ///< Of the garment's size: farther parts just hang free.

constexpr float kBurialCost = 4;  ///< What is deep inside counts as much as this many far parts.

Matrix placement_matrix(double units, UpAxis up, const DVec3& offset) {
  Matrix matrix = up == UpAxis::kY ? uniform_scale(units)
                                   : Matrix(glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0) * units);
  matrix[3] = DVec4(offset, 1);
  return matrix;
}

void measure_placement(std::span<const Vec3> points, bool may_be_small,
                       GarmentPlacement& placement) {
  const WearerBody& wearer = *placement.wearer;
  std::vector<Vec3> placed;
  for (std::size_t i = 0; i < points.size(); i += points.size() / kPlacementSamples + 1) {
    placed.emplace_back(transform_point(placement.to_metres, points[i]));
  }
  const float size = diagonal(bounds_of(placed));
  if (!std::isnormal(size) || (!may_be_small && size < kSmallestGarment * wearer.height)) return;
  const auto count = static_cast<float>(placed.size());
  std::vector<float> distances;
  placement.misfit = placement.buried_share = 0;
  for (const Vec3& place : placed) {
    const std::optional<SurfacePoint> nearest = nearest_skin(wearer, place, 0.2F * wearer.height);
    const float distance = distances.emplace_back(nearest ? nearest->distance : kInfinity);
    const float depth = nearest ? depth_in_body(wearer, *nearest, place) : 0;
    const float burial = std::clamp(depth / (kDeepInside * wearer.height), 0.0F, 1.0F);
    placement.misfit += (std::min(distance / std::min(size, wearer.height), kFarShare) +
                         kBurialCost * kFarShare * burial) /
                        count;
    if (burial == 1) placement.buried_share += 1 / count;
  }
  // A garment that is made too small may still fit somewhere, as a skirt does round the ankles.
  placement.misfit *= std::sqrt(std::sqrt(wearer.height / std::min(size, wearer.height)));
  placement.gap = quantile(distances, 0.1);
}

/// Returns whether the wearer faces -Z, as a VRM 0.x does.
bool faces_backward(const WearerBody& wearer) {
  return !wearer.human.empty() &&
         wearer.joints.at("leftUpperLeg").x < wearer.joints.at("rightUpperLeg").x;
}

/// Programs that import such a character turn it to +Z, so a garment made there faces the other
/// way.
void try_half_turn(std::span<const Vec3> points, bool may_be_small, GarmentPlacement placement,
                   GarmentPlacement& best) {
  for (int axis = 0; axis < 3; ++axis) placement.to_metres[axis] *= DVec4(-1, 1, -1, 1);
  placement.is_turned = true;
  measure_placement(points, may_be_small, placement);
  if (is_worn(placement) && placement.misfit < 0.9F * best.misfit) best = placement;
}

}  // namespace

GarmentPlacement find_placement(std::span<const WearerBody> wearers, std::span<const Vec3> points,
                                const GarmentFit& fit, double scene_units) {
  // Metres, centimetres, millimetres, inches, MakeHuman's decimetres, and a unit change done twice.
  std::vector<double> all_units{scene_units, 1.0, 0.01, 0.001, 0.0254, 0.1, 100.0};
  if (fit.metres_per_unit) all_units = {*fit.metres_per_unit};
  GarmentPlacement best;
  for (const WearerBody& wearer : wearers) {
    for (const UpAxis up : {UpAxis::kY, UpAxis::kZ}) {
      if (fit.up.value_or(up) != up) continue;
      for (const double units : all_units) {
        GarmentPlacement each{&wearer, units, up, placement_matrix(units, up, fit.offset)};
        const bool is_plain = fit.metres_per_unit || (units == scene_units && up == UpAxis::kY);
        measure_placement(points, is_plain, each);
        if (is_worn(each) && each.misfit < best.misfit) best = each;
        if (faces_backward(wearer)) try_half_turn(points, is_plain, each, best);
      }
    }
  }
  return best;
}

GarmentPlacement placement_on(const WearerBody& wearer, std::span<const Vec3> points,
                              GarmentPlacement placement) {
  placement.wearer = &wearer;
  measure_placement(points, true, placement);
  return placement;
}

bool is_worn(const GarmentPlacement& placement) {
  return placement.wearer != nullptr && placement.gap < kWidestWornGap * placement.wearer->height;
}

}  // namespace clothbake
