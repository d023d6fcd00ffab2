#include "core/base/noise.h"

#include <xxhash.h>

#include <algorithm>
#include <cmath>

namespace clothbake {
namespace {

double random_value(std::uint64_t seed, std::int64_t knot) {
  return std::ldexp(static_cast<double>(XXH64(&knot, sizeof knot, seed) >> 11U), -52) - 1.0;
}

}  // namespace

double smoothstep(double x) {
  const double bounded = std::clamp(x, 0.0, 1.0);
  return bounded * bounded * (3.0 - 2.0 * bounded);
}

std::uint64_t derive_seed(std::uint64_t seed, std::string_view name) {
  return XXH64(name.data(), name.size(), seed);
}

double smooth_noise(std::uint64_t seed, double x) {
  const double whole = std::floor(x);
  const auto knot = static_cast<std::int64_t>(whole);
  const double from = random_value(seed, knot);
  return from + (random_value(seed, knot + 1) - from) * smoothstep(x - whole);
}

double noise_in_time(std::uint64_t seed, double seconds, double rate, double period) {
  if (period == 0) return smooth_noise(seed, seconds * rate);
  const double knots = std::max(std::round(period * rate), 2.0);
  const double x = (seconds / period - std::floor(seconds / period)) * knots;
  const auto value = [&](double knot) {
    return random_value(seed, static_cast<std::int64_t>(std::fmod(knot, knots)));
  };
  const double whole = std::floor(x);
  return value(whole) + (value(whole + 1) - value(whole)) * smoothstep(x - whole);
}

}  // namespace clothbake
