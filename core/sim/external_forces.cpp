#include "core/sim/external_forces.h"

#include "core/base/noise.h"

namespace clothbake {
namespace {

// The rates of the noise functions, in new random values a second.
constexpr double kNoiseRate = 3.0;
constexpr double kGustRate = 1.0;
constexpr double kFlurryRate = 4.0;

DVec3 noise_vector(std::uint64_t seed, double time, double rate, double period) {
  return {noise_in_time(seed, time, rate, period), noise_in_time(seed + 1, time, rate, period),
          noise_in_time(seed + 2, time, rate, period)};
}

/// Slow gusts along the wind, and quicker flurries in every direction. All garments get the same.
Air air_at(const Wind& wind, std::uint64_t seed, double time, double period) {
  const double gust = noise_in_time(derive_seed(seed, "gusts"), time, kGustRate, period);
  const DVec3 flurry = noise_vector(derive_seed(seed, "flurries"), time, kFlurryRate, period);
  const DVec3 change = wind.velocity * gust + flurry * (glm::length(wind.velocity) / 2);
  return {wind.velocity + change * wind.gusts, static_cast<float>(wind.drag),
          static_cast<float>(wind.lift)};
}

}  // namespace

Forces forces_on(const ClothSettings& cloth, const BakeSettings& settings, double time,
                 double period, const DVec3& root_velocity) {
  DVec3 sum = cloth.external_acceleration;
  if (cloth.use_gravity) sum.y -= kGravity;
  sum += cloth.random_acceleration *
         noise_vector(derive_seed(settings.seed, cloth.name), time, kNoiseRate, period);
  const double friction = cloth.world_velocity_scale * air_friction(cloth.fabric.material);
  Forces forces{.acceleration = sum - (root_velocity + cloth.travel) * friction};
  if (settings.wind) forces.air = air_at(*settings.wind, settings.seed, time, period);
  return forces;
}

}  // namespace clothbake
