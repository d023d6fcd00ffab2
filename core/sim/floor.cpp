#include "core/sim/floor.h"

#include "core/base/cancellation.h"

namespace clothbake {
namespace {

constexpr double kPosesPerSecond = 30;
constexpr double kMostPoses = 10'000;

/// The body rests on the floor if it comes within this share of its size of its lowest point in
/// `kRestingSamples` samples.
constexpr double kRestingBand = 0.03;
constexpr std::size_t kRestingSamples = 3;

}  // namespace

std::optional<double> find_floor(const Scene& scene, const Garment& garment, const Take& take,
                                 double metres_per_unit) {
  if (garment.settings.floor) return *garment.settings.floor;
  if (!garment.outline) return std::nullopt;
  const BodyOutline& outline = *garment.outline;
  const double duration = take.clip == nullptr ? 0 : take.clip->duration;
  const auto steps = static_cast<std::size_t>(
      std::clamp(std::ceil(duration * kPosesPerSecond), 1.0 * kRestingSamples, kMostPoses));
  std::vector<double> heights;
  for (std::size_t step = 0; step <= steps; ++step) {
    throw_if_cancelled();
    const double time = duration * static_cast<double>(step) / static_cast<double>(steps);
    const double height = lowest_point(scene, outline, pose_at(scene, take.clip, time));
    if (!std::isfinite(height)) return std::nullopt;
    heights.push_back(height * metres_per_unit);
  }
  std::ranges::sort(heights);
  if (heights[kRestingSamples - 1] > heights[0] + kRestingBand * diagonal(outline.bounds)) {
    return std::nullopt;
  }
  // Cloth that was modelled lower than the body shows that the legs under it were deleted.
  const float missing = outline.bounds.min.y - bounds_of(garment.fabric.rest.points).min.y;
  return heights[0] - std::max(missing, 0.0F);
}

}  // namespace clothbake
